import { parse, stringify } from 'yaml';
import { childIndex, nodeAt, type TreeNode } from '../../../base/syntax/tree';
import {
  appendToCommaList,
  childRanges,
  insertLinesAfter,
  lineStart,
  removeFromCommaList,
  removeLines,
  splice,
} from './spans';
import type { Syntax } from './syntax';

const STYLE = { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, singleQuote: false } as const;

const isFlow = (text: string, node: TreeNode): boolean => /[[{]/.test(text.charAt(node.range.start));
const columnAt = (text: string, offset: number): number => offset - lineStart(text, offset);
const dashBefore = (text: string, offset: number): number => text.lastIndexOf('-', offset - 1);

/** The end of a node's last value. A block's own range may take in the comments after it. */
function contentEnd(text: string, node: TreeNode): number {
  if (node.type === 'string' || isFlow(text, node)) return node.range.end;
  if (node.type === 'array') return Math.max(...node.items.map((item) => contentEnd(text, item)));
  if (node.type !== 'object') return node.range.end;
  return Math.max(...node.members.map(({ keyRange, value }) => Math.max(keyRange.end, contentEnd(text, value))));
}

/** Where each child of a block begins: at its key, or at its dash. */
function childStarts(text: string, block: TreeNode): number[] {
  return childRanges(block).map(({ start }) => (block.type === 'array' ? dashBefore(text, start) : start));
}

function appendToBlock(text: string, block: TreeNode, value: unknown): string {
  const margin = ' '.repeat(columnAt(text, childStarts(text, block)[0] ?? 0));
  const lines = stringify(value, STYLE).trimEnd().split('\n');
  return insertLinesAfter(
    text,
    contentEnd(text, block),
    lines.map((line) => margin + line),
  );
}

export const yamlSyntax: Syntax = {
  set(text, root, path, value) {
    const [node, parent] = [nodeAt(root, path), nodeAt(root, path.slice(0, -1))];
    const key = String(path.at(-1));
    if (!parent) return text;
    const inline = JSON.stringify(value);
    if (node) return splice(text, { start: node.range.start, end: contentEnd(text, node) }, inline);
    if (isFlow(text, parent)) return appendToCommaList(text, parent, `${JSON.stringify(key)}: ${inline}`);
    return appendToBlock(text, parent, { [key]: value });
  },

  append(text, root, path, item) {
    const list = nodeAt(root, path);
    if (!list) return text;
    return isFlow(text, list) ? appendToCommaList(text, list, JSON.stringify(item)) : appendToBlock(text, list, [item]);
  },

  remove(text, root, path) {
    const [node, parent] = [nodeAt(root, path), nodeAt(root, path.slice(0, -1))];
    if (!node || !parent) return text;
    const index = childIndex(parent, path.at(-1));
    if (isFlow(text, parent)) return removeFromCommaList(text, parent, index);
    const [start = 0, next] = childStarts(text, parent).slice(index);
    const sharesLineWithDash = text.slice(lineStart(text, start), start).trim() !== '';
    if (sharesLineWithDash && next !== undefined) return splice(text, { start, end: next });
    return removeLines(text, { start, end: Math.max(start, contentEnd(text, node)) });
  },

  read: (text) => parse(text.split(/^---.*$/m)[1] ?? '', { logLevel: 'error' }) ?? {},
};
