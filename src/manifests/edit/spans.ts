// Cutting and inserting in the line-based and the comma-separated parts of a file.
import { isRecord } from '../../../base/json';
import {
  childRange,
  itemsOf,
  membersOf,
  valueOf,
  type JsonPath,
  type Member,
  type Range,
  type Replacement,
  type TreeNode,
} from '../../../base/syntax/tree';

type Edit<Rest extends unknown[]> = (
  text: string,
  root: TreeNode | undefined,
  path: JsonPath,
  ...rest: Rest
) => Replacement[];

/** What a quick fix can do in one format. Each costs no more than the piece that it changes. No edits: it cannot. */
export interface Edits {
  /** Puts a value in the place of the one that is there. An item of a list may give way to several. */
  replace: Edit<[values: readonly unknown[]]>;
  /** Gives an existing object a new key, as near its start as reads well. */
  insert: Edit<[value: unknown]>;
  remove: Edit<[]>;
}

/** A format whose whole documents are edited in this way too. */
export interface DocumentEdits extends Edits {
  /** Sets a key of an existing object. */
  set: Edit<[value: unknown]>;
  /** Adds to an existing list. */
  append: Edit<[item: unknown]>;
  /** The value of the whole text, read apart from the tree, to check an edit against. Throws on bad syntax. */
  read(text: string): unknown;
}

export const cut = (start: number, end: number, text = ''): Replacement => ({ range: { start, end }, text });

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

/** Where the line's break begins, so that a trailing comment stays with its line. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf('\n', offset);
  if (feed === -1) return text.length;
  return text[feed - 1] === '\r' ? feed - 1 : feed;
}

export const lineBreakOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

/** The break and the blanks that start a new line at an offset's column. Undefined when more than dashes stand before it. */
export function breakTo(text: string, offset: number): string | undefined {
  let start = offset;
  while (/[ \t-]/.test(text.charAt(start - 1))) start--;
  if (start > 0 && text[start - 1] !== '\n') return undefined;
  return lineBreakOf(text) + text.slice(start, offset).replaceAll('-', ' ');
}

export function insertLinesAfter(text: string, offset: number, lines: readonly string[]): Replacement {
  const end = lineEnd(text, offset);
  return cut(end, end, ['', ...lines].join(lineBreakOf(text)));
}

/** The inverse of `insertLinesAfter`: each line goes with the break before it. */
export function removeLines(text: string, { start, end }: Range): Replacement {
  const [first, last] = [lineStart(text, start), lineEnd(text, end)];
  if (first > 0) return cut(lineEnd(text, first - 1), last);
  return cut(0, Math.min(text.length, last + lineBreakOf(text).length));
}

function childRanges(node: TreeNode): Range[] {
  return (node.type === 'object' ? node.members : itemsOf(node)).flatMap((_, index) => childRange(node, index) ?? []);
}

export function appendToCommaList(list: TreeNode, item: string): Replacement {
  const last = childRanges(list).at(-1);
  const end = last?.end ?? list.range.start + 1;
  return cut(end, end, last ? `, ${item}` : item);
}

export function prependToCommaList(text: string, list: TreeNode, item: string): Replacement {
  const first = childRange(list, 0)?.start;
  if (first === undefined) return appendToCommaList(list, item);
  return cut(first, first, `${item},${breakTo(text, first) ?? (item.includes('": ') ? ' ' : '')}`);
}

export function removeFromCommaList(text: string, list: TreeNode, index: number): Replacement[] {
  const [previous, item, next] = [-1, 0, 1].map((step) => childRange(list, index + step));
  if (!item) return [];
  const comma = /^\s*,\s*/.exec(text.slice(item.end, list.range.end))?.[0] ?? '';
  if (next || !previous) return [cut(item.start, item.end + comma.length)];
  // A comment after the previous item stays, and so does its comma, which YAML and TOML allow in a list.
  if (text.slice(previous.end, item.start).includes('#')) return [cut(item.start, item.end + comma.trimEnd().length)];
  return [cut(previous.end, item.end)];
}

/** A value with members of its own, which takes lines of its own in YAML and a header in TOML. */
export const isStructure = (value: unknown): value is object =>
  Array.isArray(value) ? value.length > 0 && value.every(isRecord) : isRecord(value) && Object.keys(value).length > 0;

/** Finds the members under a node by key and value, so that a rewritten block keeps their quotes and remarks. */
export function membersUnder(node: TreeNode): (key: string, value: unknown) => Member | undefined {
  const all = (inner: TreeNode): Member[] => [
    ...membersOf(inner).flatMap((member) => [member, ...all(member.value)]),
    ...itemsOf(inner).flatMap(all),
  ];
  const byContent = new Map(all(node).map((member) => [JSON.stringify([member.key, valueOf(member.value)]), member]));
  return (key, value) => byContent.get(JSON.stringify([key, value]));
}

/** The comments of some old lines that the new ones lack. */
export function lostComments(old: string, lines: readonly string[]): string[] {
  const kept = lines.join('\n');
  return (old.match(/(?<=^|\s)#.*/gm) ?? []).filter((comment) => !kept.includes(comment));
}

/** Leaves the comments of removed lines standing, on lines of their own. */
export function sparingComments(text: string, { range }: Replacement): Replacement {
  const old = text.slice(range.start, range.end);
  const [before] = /^\r?\n[ \t]*/.exec(old) ?? [];
  const [after = ''] = /\r?\n[ \t]*$/.exec(old) ?? [];
  const comments = before || after ? lostComments(old, []) : [];
  return { range, text: comments.map((comment) => (before ? before + comment : comment + after)).join('') };
}
