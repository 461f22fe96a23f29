const row = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '-'), ...rows].map(row).join('\n');
}
