// Edits JSON text, with or without comments, by cutting at node offsets: no other byte changes.
// jsonc-parser's own `modify` reformats neighbours and corrupts one-line arrays.
import { createScanner, getNodeValue, parseTree, type Node, type ParseError } from 'jsonc-parser';
import { isDeepStrictEqual } from 'node:util';
import { indentAt, layoutOf, render, spaceBefore } from './json-layout';

export type JsonPath = readonly (string | number)[];

type Container = Record<string | number, unknown>;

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

/** Returns the edited text only if it parses to the original value with exactly the intended change. */
function verified(
  root: Node,
  edited: string,
  path: JsonPath,
  change: (parent: Container, key: string | number) => void,
): string {
  const intended: Container = { root: getNodeValue(root) };
  const steps = ['root', ...path];
  const parent = steps.slice(0, -1).reduce((container, step) => container[step] as Container, intended);
  change(parent, steps.at(-1) ?? 'root');
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
  if (!isDeepStrictEqual(plain(getNodeValue(rootOf(edited))), plain(intended.root))) {
    throw new Error(`The edit of ${path.join('.')} would not give the intended value, so it was not made`);
  }
  return edited;
}

function appendChildren(
  text: string,
  root: Node,
  parent: Node,
  key: string | undefined,
  values: readonly unknown[],
): string {
  const layout = layoutOf(text, root);
  const last = parent.children?.at(-1);
  const close = end(parent) - 1;
  const items = (lead: string, inline: boolean, margin = ''): string =>
    values.map((value) => lead + render(value, key, { ...layout, inline }, margin)).join(',');
  const onLines = (margin: string): string => items(layout.eol + margin, layout.inline, margin);
  if (!last) {
    const outer = indentAt(text, parent.offset);
    const inside = layout.inline ? items('', true) : onLines(outer + layout.indent) + layout.eol + outer;
    return splice(text, close - spaceBefore(text, close).length, close, inside);
  }
  const gap = spaceBefore(text, last.offset);
  if (!gap.includes('\n')) return splice(text, end(last), end(last), `,${items(layout.inline ? gap : ' ', true)}`);
  // A comment after the last entry stays with that entry.
  const [remark = '', comma] = /^(,?)[ \t]*\/\/[^\r\n]*/.exec(text.slice(end(last), close)) ?? [];
  const added = onLines(indentAt(text, last.offset));
  return splice(text, end(last), end(last) + remark.length, `${comma ? '' : ','}${remark}${added}`);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(end(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function removeChild(text: string, parent: Node, child: Node): string {
  const siblings = parent.children ?? [];
  const previous = siblings[siblings.indexOf(child) - 1];
  const start = child.offset - spaceBefore(text, child.offset).length;
  const comma = commaAfter(text, child);
  if (
    siblings.length === 1 &&
    start === parent.offset + 1 &&
    /^[\s,]*$/.test(text.slice(end(child), end(parent) - 1))
  ) {
    return splice(text, start, end(parent) - 1);
  }
  if (comma !== undefined && siblings.at(-1) !== child) {
    return splice(text, child.offset, comma + 1 + (/^\s*/.exec(text.slice(comma + 1, end(parent)))?.[0].length ?? 0));
  }
  // After a line comment, the line break has to stay unless another follows.
  const rest = text.slice(comma === undefined ? end(child) : comma + 1);
  const afterComment = text.slice(previous ? end(previous) : parent.offset, start).includes('//');
  const cut = text.slice(0, afterComment && !/^[ \t]*\r?\n/.test(rest) ? child.offset : start) + rest;
  const before = comma === undefined && previous ? commaAfter(text, previous) : undefined;
  return before === undefined ? cut : splice(cut, before, before + 1);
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
  const { eol, indent, inline } = layoutOf(text, rootOf(text));
  const label = `${JSON.stringify(key)}:`;
  return (offset) =>
    inline ? [`{${label}`, '}'] : [`{${eol}${indent}${label}${eol}${indentAt(text, offset)}`, `${eol}}`];
}

/** Replaces an existing value with JSON text, such as one that `sourceAt` gave earlier. */
export function setSource(text: string, path: JsonPath, source: string): string {
  const root = rootOf(text);
  const node = nodeAt(root, path);
  if (!node) throw new Error(`There is nothing at ${path.join('.')}`);
  return verified(
    root,
    splice(text, node.offset, end(node), source),
    path,
    (parent, key) => (parent[key] = valueAt(source, [])),
  );
}

/** Sets a value, making the objects on the way. Blank text counts as an empty object. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  if (text.trim() === '') return setValue(`{}${text.includes('\r\n') ? '\r\n' : '\n'}`, path, value);
  const root = rootOf(text);
  const node = nodeAt(root, path);
  if (node) {
    if (isDeepStrictEqual(valueAt(text, path), value)) return text;
    return setSource(text, path, render(value, undefined, layoutOf(text, root), indentAt(text, node.offset)));
  }
  const key = path.at(-1);
  const parent = nodeAt(root, path.slice(0, -1));
  if (typeof key !== 'string') throw new Error(`There is no item ${path.join('.')}`);
  if (!parent || parent.type === 'null') return setValue(text, path.slice(0, -1), { [key]: value });
  if (parent.type !== 'object') throw new Error(`${path.slice(0, -1).join('.')} is not an object`);
  return verified(
    root,
    appendChildren(text, root, parent, key, [value]),
    path,
    (container) => (container[key] = value),
  );
}

/** Adds one or more items at the end of an array, making the array if it is missing or null. */
export function appendItems(text: string, path: JsonPath, items: readonly unknown[]): string {
  const root = text.trim() === '' ? undefined : rootOf(text);
  const list = root && nodeAt(root, path);
  if (!root || !list || list.type === 'null') return setValue(text, path, items);
  if (list.type !== 'array') throw new Error(`${path.join('.')} is not an array`);
  return verified(root, appendChildren(text, root, list, undefined, items), path, (parent, key) => {
    parent[key] = [...(parent[key] as unknown[]), ...items];
  });
}

export const appendItem = (text: string, path: JsonPath, item: unknown): string => appendItems(text, path, [item]);

/** Removes an item, or a key with all its duplicates. It undoes `setValue` and `appendItem` byte for byte, unless the container was empty. */
export function removeValue(text: string, path: JsonPath): string {
  const original = rootOf(text);
  let edited = text;
  for (let node = nodeAt(original, path); node?.parent; node = nodeAt(rootOf(edited), path)) {
    const child = node.parent.type === 'property' ? node.parent : node;
    edited = removeChild(edited, child.parent ?? original, child);
    if (child === node) break;
  }
  if (edited === text) return text;
  return verified(original, edited, path, (parent, key) =>
    Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key],
  );
}
