import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { isRecord } from '../../../base/json';
import {
  childIndex,
  itemsOf,
  membersOf,
  nodeAt,
  type JsonPath,
  type Range,
  type TreeNode,
} from '../../../base/syntax/tree';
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

const keyText = (key: string): string => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
const pairText = (key: string, value: unknown): string => `${keyText(key)} = ${inlineText(value)}`;

function inlineText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineText).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => pairText(key, inner));
  return `{ ${pairs.join(', ')} }`;
}

const isTableList = (value: unknown): value is Record<string, unknown>[] =>
  Array.isArray(value) && value.length > 0 && value.every(isRecord);

/** One `[[a.b]]` table and those under it, each after a blank line. */
function tableLines(path: JsonPath, table: Record<string, unknown>): string[] {
  const header = path.flatMap((step) => (typeof step === 'string' ? keyText(step) : [])).join('.');
  const entries = Object.entries(table);
  return [
    '',
    `[[${header}]]`,
    ...entries.flatMap(([key, value]) => (isTableList(value) ? [] : pairText(key, value))),
    ...entries.flatMap(([key, value]) =>
      isTableList(value) ? value.flatMap((inner) => tableLines([...path, key], inner)) : [],
    ),
  ];
}

/** Whether a node is written under `[…]` headers, rather than after an equals sign. */
function isHeaded(text: string, node: TreeNode | undefined): boolean {
  if (node?.type === 'array') return node.items[0]?.type === 'object' && isHeaded(text, node.items[0]);
  return node?.type === 'object' && text[node.range.start] === '[';
}

const isInline = (text: string, node: TreeNode): boolean =>
  node.type === 'array' ? !isHeaded(text, node) : text[node.range.start] === '{';

/** The tables that make up a node, last first. Other tables may stand between them. */
function tablesOf(text: string, node: TreeNode): Range[] {
  const collect = (inner: TreeNode): Range[] => {
    if (!isHeaded(text, inner)) return [];
    return [inner.range, ...[...itemsOf(inner), ...membersOf(inner).map(({ value }) => value)].flatMap(collect)];
  };
  return [...new Map(collect(node).map((range) => [range.start, range])).values()].sort((a, b) => b.start - a.start);
}

function appendTables(text: string, after: TreeNode, path: JsonPath, tables: Record<string, unknown>[]): string {
  const end = tablesOf(text, after)[0]?.end ?? text.trimEnd().length;
  return insertLinesAfter(
    text,
    end,
    tables.flatMap((table) => tableLines(path, table)),
  );
}

function removeTable(text: string, { start, end }: Range): string {
  const above = lineStart(text, Math.max(0, lineStart(text, start) - 1));
  return removeLines(text, { start: text.slice(above, start).trim() === '' ? above : start, end });
}

export const tomlSyntax: Syntax = {
  set(text, root, path, value) {
    const [node, parent] = [nodeAt(root, path), nodeAt(root, path.slice(0, -1))];
    if (!parent) return text;
    if (node) return splice(text, node.range, inlineText(value));
    const pair = pairText(String(path.at(-1)), value);
    if (isInline(text, parent)) return appendToCommaList(text, parent, pair);
    if (isTableList(value)) return appendTables(text, parent, path, value);
    return insertLinesAfter(text, parent.range.end, [pair]);
  },

  append(text, root, path, item) {
    const list = nodeAt(root, path);
    if (!list) return text;
    if (isHeaded(text, list) && isRecord(item)) return appendTables(text, list, path, [item]);
    return appendToCommaList(text, list, inlineText(item));
  },

  remove(text, root, path) {
    const [node, parent] = [nodeAt(root, path), nodeAt(root, path.slice(0, -1))];
    if (!node || !parent) return text;
    if (isHeaded(text, node)) return tablesOf(text, node).reduce(removeTable, text);
    const index = childIndex(parent, path.at(-1));
    if (parent !== root && isInline(text, parent)) return removeFromCommaList(text, parent, index);
    const pair = childRanges(parent)[index];
    return pair ? removeLines(text, pair) : text;
  },

  read: (text) => getStaticTOMLValue(parseTOML(text, { tomlVersion: '1.1' })),
};
