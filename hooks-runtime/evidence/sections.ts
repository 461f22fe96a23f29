/** The wanted headings that a Markdown text lacks, without regard to case or level. */
export function missingHeadings(markdown: string, wanted: string[]): string[] {
  const plain = (heading: string): string =>
    heading
      .replace(/[#*_:]/g, '')
      .trim()
      .toLowerCase();
  const headings = markdown
    .split('\n')
    .filter((line, index, lines) => /^ {0,3}#{1,6}\s/.test(line) || /^ {0,3}(=+|-+)\s*$/.test(lines[index + 1] ?? ''))
    .map(plain);
  return wanted.filter((heading) => !headings.some((found) => found.startsWith(plain(heading))));
}
