// Cutting and inserting in the line-based and the comma-separated parts of YAML and TOML.
import { childRange, itemsOf, type Range, type TreeNode } from '../../../base/syntax/tree';

export const splice = (text: string, { start, end }: Range, inserted = ''): string =>
  text.slice(0, start) + inserted + text.slice(end);

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

/** Where the line's break begins, so that a trailing comment stays with its line. */
function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf('\n', offset);
  if (feed === -1) return text.length;
  return text[feed - 1] === '\r' ? feed - 1 : feed;
}

export function insertLinesAfter(text: string, offset: number, lines: readonly string[]): string {
  const lineBreak = /\r?\n/.exec(text)?.[0] ?? '\n';
  const end = lineEnd(text, offset);
  return splice(text, { start: end, end }, lines.map((line) => lineBreak + line).join(''));
}

/** The inverse of `insertLinesAfter`: each line goes with the break before it. */
export function removeLines(text: string, { start, end }: Range): string {
  const first = lineStart(text, start);
  if (first > 0) return splice(text, { start: lineEnd(text, first - 1), end: lineEnd(text, end) });
  return text.slice(lineEnd(text, end)).replace(/^\r?\n/, '');
}

export function childRanges(node: TreeNode): Range[] {
  return (node.type === 'object' ? node.members : itemsOf(node)).flatMap((_, index) => childRange(node, index) ?? []);
}

export function appendToCommaList(text: string, list: TreeNode, item: string): string {
  const last = childRanges(list).at(-1);
  const end = last?.end ?? list.range.start + 1;
  return splice(text, { start: end, end }, last ? `, ${item}` : item);
}

export function removeFromCommaList(text: string, list: TreeNode, index: number): string {
  const ranges = childRanges(list);
  const [previous, item, next] = [ranges[index - 1], ranges[index], ranges[index + 1]];
  if (!item) return text;
  const comma = /^\s*,\s*/.exec(text.slice(item.end, list.range.end))?.[0] ?? '';
  if (next || !previous) return splice(text, { start: item.start, end: item.end + comma.length });
  const gap = text.slice(previous.end, item.start);
  // A comment after the previous item stays, and so does its comma, which both formats allow in a list.
  if (gap.includes('#')) return splice(text, { start: item.start, end: item.end + comma.trimEnd().length });
  return splice(text, { start: previous.end, end: item.end });
}
