import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, type Document } from 'yaml';
import { MAX_DEPTH, tooDeep, type Parsed, type Range, type SyntaxFault, type TreeNode } from './tree';

const MAX_ALIASED_NODES = 10_000;

function convertDocument(document: Document, text: string, offset: number): TreeNode {
  let aliasedNodes = 0;
  const rangeOf = (node: unknown, fallback: Range): Range => {
    if (!isNode(node) || !node.range) return fallback;
    const start = offset + node.range[0];
    let end = offset + node.range[1];
    while (end > start && /\s/.test(text.charAt(end - 1))) end--;
    return { start, end };
  };
  const convert = (node: unknown, near: Range, depth: number, aliased: boolean): TreeNode => {
    if (depth > MAX_DEPTH || (aliased && ++aliasedNodes > MAX_ALIASED_NODES)) throw new RangeError('Too deep');
    const range = rangeOf(node, near);
    if (isAlias(node)) return convert(node.resolve(document), range, depth + 1, true);
    if (isSeq(node))
      return { type: 'array', range, items: node.items.map((item) => convert(item, range, depth + 1, aliased)) };
    if (isMap(node)) {
      const members = node.items.map(({ key, value }) => {
        const keyRange = rangeOf(key, range);
        return {
          key: isScalar(key) ? String(key.value) : '',
          keyRange,
          value: convert(value, keyRange, depth + 1, aliased),
        };
      });
      return { type: 'object', range, members };
    }
    const value = isScalar(node) ? node.value : null;
    if (typeof value === 'string') return { type: 'string', range, value };
    if (typeof value === 'boolean') return { type: 'boolean', range, value };
    if (typeof value === 'number') return { type: 'number', range, value, isInteger: Number.isInteger(value) };
    return { type: 'null', range: range.end > range.start ? range : near };
  };
  return convert(document.contents, { start: offset, end: offset }, 0, false);
}

/** The YAML between the `---` lines at the top of a Markdown file. It is read only when it mentions hooks. */
export function parseFrontmatter(text: string): Parsed {
  const offset = /^---[ \t]*\r?\n/.exec(text)?.[0].length;
  if (offset === undefined) return { faults: [] };
  const length = text.slice(offset).search(/^---/m);
  const yaml = text.slice(offset, length < 0 ? undefined : offset + length);
  if (!/^["']?hooks["']?\s*:/m.test(yaml)) return { faults: [] };
  try {
    const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false });
    const faults: SyntaxFault[] = document.errors.slice(0, 1).map(({ pos, message }) => ({
      kind: 'malformed',
      range: { start: offset + pos[0], end: Math.min(offset + pos[1], text.length) },
      message,
    }));
    if (length < 0)
      faults.splice(0, 1, {
        kind: 'malformed',
        range: { start: 0, end: 3 },
        message: 'The frontmatter lacks its closing --- line',
      });
    return { root: convertDocument(document, text, offset), faults };
  } catch (error) {
    if (error instanceof RangeError) return tooDeep(offset);
    throw error;
  }
}
