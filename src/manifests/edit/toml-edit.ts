import { isDeepStrictEqual } from 'node:util';
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { isRecord } from '../../../base/json';
import {
  childIndex,
  childRange,
  itemsOf,
  membersOf,
  nodeAt,
  valueOf,
  type JsonPath,
  type Range,
  type Replacement,
  type TreeNode,
} from '../../../base/syntax/tree';
import {
  appendToCommaList,
  breakTo,
  cut,
  insertLinesAfter,
  isStructure,
  lineBreakOf,
  lineEnd,
  lineStart,
  lostComments,
  membersUnder,
  removeFromCommaList,
  removeLines,
  type DocumentEdits,
} from './spans';

type Table = Record<string, unknown>;

const keyText = (key: string): string => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
const pairText = (key: string, value: unknown): string => `${keyText(key)} = ${inlineToml(value)}`;
const headerOf = (path: JsonPath): string =>
  `[[${path.flatMap((step) => (typeof step === 'string' ? keyText(step) : [])).join('.')}]]`;

export function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).flatMap(([key, inner]) => (inner === undefined ? [] : pairText(key, inner)));
  return `{ ${pairs.join(', ')} }`;
}

const isTableList = (value: unknown): value is Table[] => Array.isArray(value) && isStructure(value);

/** One `[[a.b]]` table and those under it, each after a blank line. */
function tableLines(path: JsonPath, table: Table, spell = pairText): string[] {
  const entries = Object.entries(table);
  return [
    '',
    headerOf(path),
    ...entries.flatMap(([key, value]) => (isTableList(value) ? [] : spell(key, value))),
    ...entries.flatMap(([key, value]) =>
      isTableList(value) ? value.flatMap((inner) => tableLines([...path, key], inner, spell)) : [],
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

/** Whether a table exists only because a header or a dotted key names something inside it. */
function isImplied(text: string, node: TreeNode): boolean {
  if (node.type !== 'object' || isInline(text, node)) return false;
  return !isHeaded(text, node) || node.members.some(({ value }) => value.range.start === node.range.start);
}

/** The tables that make up a node, first to last. Other tables may stand between them. */
function tablesOf(text: string, node: TreeNode): Range[] {
  const collect = (inner: TreeNode): Range[] => {
    if (!isHeaded(text, inner)) return [];
    return [inner.range, ...[...itemsOf(inner), ...membersOf(inner).map(({ value }) => value)].flatMap(collect)];
  };
  return [...new Map(collect(node).map((range) => [range.start, range])).values()].sort((a, b) => a.start - b.start);
}

function appendTables(text: string, after: TreeNode, path: JsonPath, tables: Table[]): Replacement {
  const end = tablesOf(text, after).at(-1)?.end ?? text.trimEnd().length;
  return insertLinesAfter(
    text,
    end,
    tables.flatMap((table) => tableLines(path, table)),
  );
}

function removeTable(text: string, { start, end }: Range): Replacement {
  const above = lineStart(text, Math.max(0, lineStart(text, start) - 1));
  return removeLines(text, { start: text.slice(above, start).trim() === '' ? above : start, end });
}

/** Makes a table the one item of a list, by its header alone. */
function listTable(text: string, node: TreeNode, path: JsonPath): Replacement {
  const { start } = node.range;
  if (isImplied(text, node)) return cut(start, start, headerOf(path) + lineBreakOf(text).repeat(2));
  return cut(start, text.indexOf(']', start) + 1, headerOf(path));
}

function replaceTables(text: string, node: TreeNode, path: JsonPath, tables: readonly Table[]): Replacement[] {
  const [first, ...others] = tablesOf(text, node).map(({ start, end }) => ({ start, end: lineEnd(text, end) }));
  if (!first) return [];
  const written = membersUnder(node);
  const spell = (key: string, value: unknown): string => {
    const member = written(key, value);
    const source = member && text.slice(member.keyRange.start, lineEnd(text, member.value.range.end));
    const isOwnLine = member && member.value.type !== 'object' && breakTo(text, member.keyRange.start);
    return source && isOwnLine ? source : pairText(key, value);
  };
  const lines = tables.flatMap((table) => tableLines(path, table, spell)).slice(1);
  const old = [first, ...others].map(({ start, end }) => text.slice(start, end)).join('\n');
  return [
    cut(first.start, first.end, [...lostComments(old, lines), ...lines].join(lineBreakOf(text))),
    ...others.map((table) => removeTable(text, table)),
  ];
}

const set: DocumentEdits['set'] = (text, root, path, value) => {
  const [node, parent] = [nodeAt(root, path), nodeAt(root, path.slice(0, -1))];
  if (!parent) return [];
  if (node) return [{ range: node.range, text: inlineToml(value) }];
  const pair = pairText(String(path.at(-1)), value);
  if (isInline(text, parent)) return [appendToCommaList(parent, pair)];
  if (isTableList(value)) return [appendTables(text, parent, path, value)];
  return [insertLinesAfter(text, parent.range.end, [pair])];
};

export const tomlEdits: DocumentEdits = {
  set,

  append(text, root, path, item) {
    const list = nodeAt(root, path);
    if (!list) return [];
    if (isHeaded(text, list) && isRecord(item)) return [appendTables(text, list, path, [item])];
    return [appendToCommaList(list, inlineToml(item))];
  },

  insert(text, root, path, value) {
    const parent = nodeAt(root, path.slice(0, -1));
    if (!parent || isImplied(text, parent)) return [];
    if (isInline(text, parent) || isTableList(value)) return set(text, root, path, value);
    return [insertLinesAfter(text, parent.range.start, [pairText(String(path.at(-1)), value)])];
  },

  replace(text, root, path, values) {
    const node = nodeAt(root, path);
    if (!node || path.length === 0) return [];
    if (!isHeaded(text, node))
      return isImplied(text, node) ? [] : [{ range: node.range, text: values.map(inlineToml).join(', ') }];
    const isItem = typeof path.at(-1) === 'number';
    const tables = isItem ? values : values[0];
    if (!isTableList(tables)) return [];
    if (!isItem && isDeepStrictEqual(tables, [valueOf(node)])) return [listTable(text, node, path)];
    return replaceTables(text, node, path, tables);
  },

  remove(text, root, path) {
    const [node, parent] = [nodeAt(root, path), nodeAt(root, path.slice(0, -1))];
    if (!node || !parent) return [];
    if (isHeaded(text, node)) return tablesOf(text, node).map((table) => removeTable(text, table));
    const index = childIndex(parent, path.at(-1));
    if (parent !== root && isInline(text, parent)) return removeFromCommaList(text, parent, index);
    const pair = childRange(parent, index);
    return pair ? [removeLines(text, pair)] : [];
  },

  read: (text) => getStaticTOMLValue(parseTOML(text, { tomlVersion: '1.1' })),
};
