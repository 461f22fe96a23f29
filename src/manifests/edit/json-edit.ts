// Edits JSON text, with or without comments, by cutting at node offsets: no other byte changes.
// jsonc-parser's own `modify` reformats neighbours and corrupts one-line arrays.
import { createScanner, getNodeValue, parseTree, type Node, type ParseError } from 'jsonc-parser';
import { isDeepStrictEqual } from 'node:util';
import { parseJson } from '../../../base/syntax/json';
import {
  childIndex,
  childRange,
  nodeAt as treeNodeAt,
  type JsonPath,
  type Range,
  type TreeNode,
} from '../../../base/syntax/tree';
import { indentAt, render, spaceBefore, spacingOf } from './json-spacing';
import { verifyEdit, type Intent } from './verify';

const end = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, insert = ''): string =>
  text.slice(0, from) + insert + text.slice(to);

function rootOf(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (!root || errors.length > 0) throw new Error('Text that is not valid JSON cannot be edited');
  return root;
}

/** Of duplicate keys the last, which is the one that the hosts read. */
function nodeAt(root: Node, path: JsonPath): Node | undefined {
  let node: Node | undefined = root;
  for (const step of path) {
    if (typeof step === 'number') node = node?.type === 'array' ? node.children?.[step] : undefined;
    else
      node =
        node?.type === 'object'
          ? node.children?.findLast((child) => child.children?.[0]?.value === step)?.children?.[1]
          : undefined;
  }
  return node;
}

function verified(root: Node, edited: string, path: JsonPath, intent: Intent): string {
  verifyEdit(getNodeValue(root), getNodeValue(rootOf(edited)), path, intent);
  return edited;
}

function appendChildren(
  text: string,
  root: Node,
  parent: Node,
  key: string | undefined,
  values: readonly unknown[],
): string {
  const spacing = spacingOf(text, root);
  const last = parent.children?.at(-1);
  const close = end(parent) - 1;
  const items = (lead: string, inline: boolean, margin = ''): string =>
    values.map((value) => lead + render(value, key, { ...spacing, inline }, margin)).join(',');
  const onLines = (margin: string): string => items(spacing.eol + margin, spacing.inline, margin);
  if (!last) {
    const outer = indentAt(text, parent.offset);
    const inside = spacing.inline ? items('', true) : onLines(outer + spacing.indent) + spacing.eol + outer;
    return splice(text, close - spaceBefore(text, close).length, close, inside);
  }
  const gap = spaceBefore(text, last.offset);
  if (!gap.includes('\n')) return splice(text, end(last), end(last), `,${items(spacing.inline ? gap : ' ', true)}`);
  // A comment after the last entry stays with that entry.
  const [remark = '', comma] = /^(,?)[ \t]*\/\/[^\r\n]*/.exec(text.slice(end(last), close)) ?? [];
  const added = onLines(indentAt(text, last.offset));
  return splice(text, end(last), end(last) + remark.length, `${comma ? '' : ','}${remark}${added}`);
}

function commaAfter(text: string, { end }: Range): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(end);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** What to cut, first to last, to delete an item or a key together with its comma. Nothing if it is not there. */
export function cutsToRemove(text: string, root: TreeNode | undefined, path: JsonPath): Range[] {
  const parent = treeNodeAt(root, path.slice(0, -1));
  const index = parent ? childIndex(parent, path.at(-1)) : -1;
  const [previous, own, next] = [-1, 0, 1].map((step) => parent && childRange(parent, index + step));
  if (!parent || !own) return [];
  const inside = { start: parent.range.start + 1, end: parent.range.end - 1 };
  const start = own.start - spaceBefore(text, own.start).length;
  const comma = commaAfter(text, own);
  if (!next && start === inside.start && /^[\s,]*$/.test(text.slice(own.end, inside.end))) return [inside];
  const end = comma === undefined ? own.end : comma + 1;
  if (next) return [{ start: own.start, end: end + text.slice(end, next.start + 1).search(/\S/) }];
  // After a line comment, the line break has to stay unless another follows.
  const afterComment = text.slice(previous?.end ?? inside.start, start).includes('//');
  const cut = { start: afterComment && !/^[ \t]*\r?\n/.test(text.slice(end)) ? own.start : start, end };
  const before = comma === undefined && previous ? commaAfter(text, previous) : undefined;
  return before === undefined ? [cut] : [{ start: before, end: before + 1 }, cut];
}

export function valueAt(text: string, path: JsonPath): unknown {
  const node = nodeAt(rootOf(text), path);
  return node && JSON.parse(JSON.stringify(getNodeValue(node)));
}

/** A value exactly as it is written. */
export function sourceAt(text: string, path: JsonPath): string | undefined {
  const node = nodeAt(rootOf(text), path);
  return node && text.slice(node.offset, end(node));
}

/** What to put around the value at an offset, to make it the one member of a file that is laid out like this one. */
export function framesLike(text: string, key: string): (offset: number) => [opening: string, closing: string] {
  const { eol, indent, inline } = spacingOf(text, rootOf(text));
  const label = `${JSON.stringify(key)}:`;
  return (offset) =>
    inline ? [`{${label}`, '}'] : [`{${eol}${indent}${label}${eol}${indentAt(text, offset)}`, `${eol}}`];
}

/** Replaces an existing value with JSON text, such as one that `sourceAt` gave earlier. */
export function setSource(text: string, path: JsonPath, source: string): string {
  const root = rootOf(text);
  const node = nodeAt(root, path);
  if (!node) throw new Error(`There is nothing at ${path.join('.')}`);
  return verified(root, splice(text, node.offset, end(node), source), path, { set: valueAt(source, []) });
}

/** Sets a value, making the objects on the way. Blank text counts as an empty object. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  if (text.trim() === '') return setValue(`{}${text.includes('\r\n') ? '\r\n' : '\n'}`, path, value);
  const root = rootOf(text);
  const node = nodeAt(root, path);
  if (node) {
    if (isDeepStrictEqual(valueAt(text, path), value)) return text;
    return setSource(text, path, render(value, undefined, spacingOf(text, root), indentAt(text, node.offset)));
  }
  const key = path.at(-1);
  const parent = nodeAt(root, path.slice(0, -1));
  if (typeof key !== 'string') throw new Error(`There is no item ${path.join('.')}`);
  if (!parent || parent.type === 'null') return setValue(text, path.slice(0, -1), { [key]: value });
  if (parent.type !== 'object') throw new Error(`${path.slice(0, -1).join('.')} is not an object`);
  return verified(root, appendChildren(text, root, parent, key, [value]), path, { set: value });
}

/** Adds one or more items at the end of an array, making the array if it is missing or null. */
export function appendItems(text: string, path: JsonPath, items: readonly unknown[]): string {
  const root = text.trim() === '' ? undefined : rootOf(text);
  const list = root && nodeAt(root, path);
  if (!root || !list || list.type === 'null') return setValue(text, path, items);
  if (list.type !== 'array') throw new Error(`${path.join('.')} is not an array`);
  return verified(root, appendChildren(text, root, list, undefined, items), path, { append: items });
}

export const appendItem = (text: string, path: JsonPath, item: unknown): string => appendItems(text, path, [item]);

/** Removes an item, or a key with all its duplicates. It undoes `setValue` and `appendItem` byte for byte, unless the container was empty. */
export function removeValue(text: string, path: JsonPath): string {
  const original = rootOf(text);
  const node = nodeAt(original, path);
  if (!node?.parent) return text;
  let edited = text;
  do {
    const cuts = cutsToRemove(edited, parseJson(edited).root, path);
    if (cuts.length === 0) break;
    edited = cuts.reduceRight((rest, { start, end }) => splice(rest, start, end), edited);
  } while (node.parent.type === 'property' && nodeAt(rootOf(edited), path));
  return verified(original, edited, path, 'remove');
}
