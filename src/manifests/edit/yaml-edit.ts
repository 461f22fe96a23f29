import { parse, stringify } from 'yaml';
import {
  childIndex,
  childRange,
  nodeAt,
  type JsonPath,
  type Replacement,
  type TreeNode,
} from '../../../base/syntax/tree';
import {
  appendToCommaList,
  breakTo,
  cut,
  insertLinesAfter,
  isStructure,
  lineEnd,
  lineStart,
  lostComments,
  membersUnder,
  prependToCommaList,
  removeFromCommaList,
  removeLines,
  type DocumentEdits,
} from './spans';

const STYLE = { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, singleQuote: false } as const;

const isFlow = (text: string, node: TreeNode): boolean => /[[{]/.test(text.charAt(node.range.start));
const isAlias = (text: string, node: TreeNode | undefined): boolean => !!node && text[node.range.start] === '*';
const columnAt = (text: string, offset: number): number => offset - lineStart(text, offset);
const linesOf = (value: unknown): string[] => stringify(value, STYLE).trimEnd().split('\n');
const flowPair = (key: unknown, value: unknown): string => `${JSON.stringify(key)}: ${JSON.stringify(value)}`;

/** The end of a node's last value. A block's own range may take in the comments after it. */
function contentEnd(text: string, node: TreeNode): number {
  if (isFlow(text, node) || isAlias(text, node)) return node.range.end;
  if (node.type === 'array') return Math.max(...node.items.map((item) => contentEnd(text, item)));
  if (node.type !== 'object') return node.range.end;
  return Math.max(...node.members.map(({ keyRange, value }) => Math.max(keyRange.end, contentEnd(text, value))));
}

/** Where a child of a block begins: at its key, or at its dash. */
function childStart(text: string, block: TreeNode, index: number): number | undefined {
  const start = childRange(block, index)?.start;
  return start !== undefined && block.type === 'array' ? text.lastIndexOf('-', start - 1) : start;
}

function appendToBlock(text: string, block: TreeNode, value: unknown): Replacement {
  const margin = ' '.repeat(columnAt(text, childStart(text, block, 0) ?? 0));
  return insertLinesAfter(
    text,
    contentEnd(text, block),
    linesOf(value).map((line) => margin + line),
  );
}

/** A value as block lines. What `old` holds too is written as it was there. */
function blockLines(text: string, old: TreeNode, value: object): string[] {
  const written = membersUnder(old);
  const indented = (lines: string[], lead: string): string[] =>
    lines.map((line, index) => (index > 0 ? '  ' : lead) + line);
  const memberLines = ([key, inner]: [string, unknown]): string[] => {
    if (isStructure(inner)) return [`${linesOf(key).join('')}:`, ...indented(lines(inner), '  ')];
    const member = written(key, inner);
    const start = member?.keyRange.start ?? 0;
    const margin = member && breakTo(text, start);
    if (!margin) return linesOf({ [key]: inner });
    const source = text.slice(start, lineEnd(text, contentEnd(text, member.value)));
    // In a flow collection a line may hold more than its member.
    return /^[^#]*[,}\]]\s*$/.test(source.slice(contentEnd(text, member.value) - start))
      ? linesOf({ [key]: inner })
      : source.replaceAll(margin, '\n').split(/\r?\n/);
  };
  const lines = (inner: object): string[] =>
    Array.isArray(inner)
      ? inner.flatMap((item) => indented(isStructure(item) ? lines(item) : linesOf(item), '- '))
      : Object.entries(inner).flatMap(memberLines);
  return lines(value);
}

/** Through an alias an edit would reach a second place, and without its anchor an alias is an error. */
function unlessShared(text: string, root: TreeNode | undefined, path: JsonPath, edits: Replacement[]): Replacement[] {
  const isShared =
    path.some((_, depth) => isAlias(text, nodeAt(root, path.slice(0, depth)))) ||
    edits.some(({ range }) => /[:-]\s+&\w/.test(text.slice(range.start, range.end)));
  return isShared ? [] : edits;
}

function removal(text: string, node: TreeNode, parent: TreeNode, index: number): Replacement[] {
  if (isFlow(text, parent)) return removeFromCommaList(text, parent, index);
  const [start = 0, next] = [index, index + 1].map((each) => childStart(text, parent, each));
  const sharesLineWithDash = text.slice(lineStart(text, start), start).trim() !== '';
  if (sharesLineWithDash && next !== undefined) return [cut(start, next)];
  return [removeLines(text, { start, end: Math.max(start, contentEnd(text, node)) })];
}

export const yamlEdits: DocumentEdits = {
  set(text, root, path, value) {
    const [node, parent] = [nodeAt(root, path), nodeAt(root, path.slice(0, -1))];
    const key = String(path.at(-1));
    if (!parent) return [];
    if (node) return [cut(node.range.start, contentEnd(text, node), JSON.stringify(value))];
    if (isFlow(text, parent)) return [appendToCommaList(parent, flowPair(key, value))];
    return [appendToBlock(text, parent, { [key]: value })];
  },

  append(text, root, path, item) {
    const list = nodeAt(root, path);
    if (!list) return [];
    return [isFlow(text, list) ? appendToCommaList(list, JSON.stringify(item)) : appendToBlock(text, list, [item])];
  },

  insert(text, root, path, value) {
    const parent = nodeAt(root, path.slice(0, -1));
    const key = String(path.at(-1));
    if (!parent) return [];
    const { start } = parent.range;
    const gap = breakTo(text, start) ?? '';
    const edit = isFlow(text, parent)
      ? prependToCommaList(text, parent, flowPair(key, value))
      : cut(start, start, [...linesOf({ [key]: value }), ''].join(gap));
    return unlessShared(text, root, path, [edit]);
  },

  replace(text, root, path, values) {
    const [node, parent] = [nodeAt(root, path), nodeAt(root, path.slice(0, -1))];
    const step = path.at(-1);
    if (!node || !parent || step === undefined) return [];
    const end = contentEnd(text, node);
    const inline = cut(node.range.start, end, values.map((value) => JSON.stringify(value)).join(', '));
    if (isFlow(text, parent)) return unlessShared(text, root, path, [inline]);
    const start = childStart(text, parent, childIndex(parent, step)) ?? 0;
    const old = text.slice(start, lineEnd(text, end));
    const lines = blockLines(text, node, typeof step === 'number' ? values : { [step]: values[0] });
    const written = [...lostComments(old, lines), ...lines].join(breakTo(text, start));
    return unlessShared(text, root, path, [cut(start, start + old.length, written)]);
  },

  remove(text, root, path) {
    const [node, parent] = [nodeAt(root, path), nodeAt(root, path.slice(0, -1))];
    if (!node || !parent) return [];
    return unlessShared(text, root, path, removal(text, node, parent, childIndex(parent, path.at(-1))));
  },

  read: (text) => parse(text.split(/^---.*$/m)[1] ?? '', { logLevel: 'error' }) ?? {},
};
