import { isAlias, isMap, isNode, isScalar, isSeq, Lexer, parseDocument, Parser, visit, type Document } from 'yaml';
import { MAX_DEPTH, tooDeep, type Parsed, type Range, type SyntaxFault, type TreeNode } from './tree';
import { unquotedValueAt, type UnquotedValue } from './yaml-quoting';

const MAX_ALIASED_NODES = 10_000;
/** Each costs another parse. */
const MAX_UNQUOTED_VALUES = 20;

/** YAML to parse, and the way from an offset in it back to the file. */
interface Excerpt {
  yaml: string;
  inFile: (offset: number) => number;
}

/** Claude Code gives broken YAML a second try, with tabs as indentation and any text as a top-level value. */
function forgiving({ yaml, inFile }: Excerpt): Excerpt {
  const origins: number[] = [];
  const quiet = yaml.replace(
    /^((?!hooks:)[\w-]+: +)([^|>\s].*)/gm,
    (_, key: string, value: string) => key + 'x'.repeat(value.length),
  );
  const spaced = quiet.replace(/^\t+|[^\n]+|\n/gm, (piece, at: number) => {
    const width = piece.startsWith('\t') ? 2 : 1;
    for (let index = 0; index < piece.length * width; index++) origins.push(at + Math.floor(index / width));
    return width === 2 ? '  '.repeat(piece.length) : piece;
  });
  return { yaml: spaced, inFile: (offset) => inFile(origins[offset] ?? yaml.length) };
}

function convertDocument(document: Document, text: string, { inFile }: Excerpt, meant: UnquotedValue[]): TreeNode {
  let aliasedNodes = 0;
  const rangeOf = (node: unknown, fallback: Range): Range => {
    if (!isNode(node) || !node.range) return fallback;
    const start = inFile(node.range[0]);
    let end = inFile(node.range[1]);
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
    // Claude Code reads a lone tag, such as !Edit, as null, where this parser gives an empty text.
    if (isScalar(node) && node.tag?.startsWith('!') && range.start === range.end) {
      const start = text.lastIndexOf(node.tag, range.start);
      if (start >= near.start) return { type: 'null', range: { start, end: start + node.tag.length } };
    }
    const value = isScalar(node) ? (meant.find((one) => one.range.start === range.start)?.value ?? node.value) : null;
    if (typeof value === 'string') return { type: 'string', range, value };
    if (typeof value === 'boolean') return { type: 'boolean', range, value };
    if (typeof value === 'number') return { type: 'number', range, value, isInteger: Number.isInteger(value) };
    return { type: 'null', range: range.end > range.start ? range : near };
  };
  return convert(document.contents, { start: inFile(0), end: inFile(0) }, 0, false);
}

/** parseDocument would build a whole tree first, at some hundred bytes a level. */
function refuseDeepNesting(yaml: string): void {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme));
    // The stack also holds the document and the value being read.
    if (parser.stack.length > MAX_DEPTH + 2) throw new RangeError('Too deep');
  }
}

/** The parser takes `*.py` for an alias, and minds only when the value is asked for. */
function firstError(document: Document): { pos: readonly number[]; message: string } | undefined {
  const anchors = new Set<string | undefined>();
  const errors: { pos: readonly number[]; message: string }[] = document.errors.slice(0, 1);
  visit(document, {
    Value: (_, { anchor }) => void anchors.add(anchor),
    Alias(_, { source, range }) {
      if (!anchors.has(source)) errors.push({ pos: range ?? [], message: 'This alias has no anchor' });
    },
  });
  return errors.toSorted((a, b) => (a.pos[0] ?? 0) - (b.pos[0] ?? 0))[0];
}

/** A value that only lacks quotes is blanked, and the rest is read again, so that it costs one fault and no more. */
function parseExcerpt(text: string, excerpt: Excerpt, repairsLeft = 0, meant: UnquotedValue[] = []): Parsed {
  const { yaml, inFile } = excerpt;
  refuseDeepNesting(yaml);
  const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false });
  const error = firstError(document);
  const faults: SyntaxFault[] = meant.map(({ fault }) => fault);
  if (error) {
    const [start = 0, end = 0] = error.pos;
    const unquoted = repairsLeft > 0 ? unquotedValueAt(yaml, start, inFile) : undefined;
    if (unquoted) return parseExcerpt(text, { yaml: unquoted.blanked, inFile }, repairsLeft - 1, [...meant, unquoted]);
    const range = { start: inFile(start), end: Math.min(inFile(end), text.length) };
    faults.push({ kind: 'malformed', range, message: error.message });
  }
  return { root: convertDocument(document, text, excerpt, meant), faults };
}

/** The YAML between the `---` lines at the top of a Markdown file. It is read only when it mentions hooks. */
export function parseFrontmatter(text: string): Parsed {
  const [opening, blank] = /^(\s*)---[ \t]*\r?\n/.exec(text) ?? [];
  if (opening === undefined) return { faults: [] };
  const offset = opening.length;
  const length = text.slice(offset).search(/^---/m);
  const yaml = text.slice(offset, length < 0 ? undefined : offset + length);
  if (!/^["']?hooks["']?[ \t]*:/m.test(yaml)) return { faults: [] };
  try {
    const excerpt: Excerpt = { yaml, inFile: (inner) => offset + inner };
    const strict = parseExcerpt(text, excerpt);
    const parsed = strict.faults.length > 0 ? parseExcerpt(text, forgiving(excerpt), MAX_UNQUOTED_VALUES) : strict;
    if (blank) {
      const message = 'Blank space before the first --- makes the frontmatter plain text';
      parsed.faults.unshift({ kind: 'leading-blank', range: { start: 0, end: blank.length }, message });
    }
    if (length >= 0) return parsed;
    const message = 'The frontmatter lacks its closing --- line';
    return { ...parsed, faults: [{ kind: 'malformed', range: { start: 0, end: 3 }, message }] };
  } catch (error) {
    if (error instanceof RangeError) return tooDeep(offset);
    throw error;
  }
}
