import { createScanner, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { MAX_DEPTH, tooDeep, type Member, type Parsed, type Range, type SyntaxFault, type TreeNode } from './tree';

const MESSAGES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'This is not a JSON value; keys and texts need double quotes',
  InvalidNumberFormat: 'This is not a JSON number',
  PropertyNameExpected: 'A key in double quotes is missing here',
  ValueExpected: 'A value is missing here',
  ColonExpected: 'A colon is missing here',
  CommaExpected: 'A comma is missing before this',
  CloseBraceExpected: 'A closing } is missing',
  CloseBracketExpected: 'A closing ] is missing',
  EndOfFileExpected: 'There is text after the end of the JSON value',
  UnexpectedEndOfComment: 'This comment is never closed',
  UnexpectedEndOfString: 'This text lacks its closing quote',
  InvalidEscapeCharacter: 'This text has a backslash that is not doubled',
  InvalidCharacter: 'This text has a raw tab or control character',
};

/** What pasting and merging leave in a file, and the parser's own words would not explain. */
const INTRUDERS: [start: RegExp, message: string][] = [
  [/^[“”„‘’]/, 'This is a curly quote, where JSON needs a straight one (")'],
  [/^(?:<{7}|={7}|>{7})/, 'This is the marker of an unresolved merge conflict'],
  [/^```/, 'This is a Markdown code fence'],
  [
    /^[\u00a0\u2000-\u200d\u202f\u3000\ufeff]/,
    'This is a no-break or other special space, where JSON allows only a plain one',
  ],
];

const rangeOf = ({ offset, length }: { offset: number; length: number }): Range => ({
  start: offset,
  end: offset + length,
});

function convert(node: Node, text: string): TreeNode {
  const range = rangeOf(node);
  const children = node.children ?? [];
  switch (node.type) {
    case 'object':
      return { type: 'object', range, members: children.flatMap((property) => convertMember(property, text)) };
    case 'array':
      return { type: 'array', range, items: children.map((item) => convert(item, text)) };
    case 'number':
      return { type: 'number', range, value: node.value, isInteger: !/[.e]/i.test(text.slice(range.start, range.end)) };
    case 'string':
    case 'boolean':
      return { type: node.type, range, value: node.value };
    default:
      return { type: 'null', range };
  }
}

function convertMember({ children: [key, value] = [] }: Node, text: string): Member[] {
  if (!key) return [];
  const keyRange = rangeOf(key);
  return [{ key: key.value, keyRange, value: value ? convert(value, text) : { type: 'missing', range: keyRange } }];
}

/** Comments and trailing commas, which the parser is told to accept. It recurses, so nesting is measured here too. */
function scan(text: string): { faults: SyntaxFault[]; tooDeepAt?: number } {
  const scanner = createScanner(text);
  const faults: SyntaxFault[] = [];
  const closers: string[] = [];
  let comma: number | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const first = text.charAt(start);
    if (first.trim() === '') continue;
    if (text.startsWith('//', start) || text.startsWith('/*', start)) {
      faults.push({ kind: 'comment', range: { start, end: scanner.getPosition() }, message: 'JSON has no comments' });
      continue;
    }
    if (first === '{' || first === '[') closers.push(first === '{' ? '}' : ']');
    if (closers.length > MAX_DEPTH) return { faults, tooDeepAt: start };
    if (first === closers.at(-1)) {
      closers.pop();
      if (comma !== undefined) {
        faults.push({
          kind: 'trailing-comma',
          range: { start: comma, end: comma + 1 },
          message: 'JSON allows no comma after the last item',
        });
      }
    }
    comma = first === ',' ? start : undefined;
  }
  return { faults };
}

export function parseJson(text: string): Parsed {
  const { faults, tooDeepAt } = scan(text);
  if (tooDeepAt !== undefined) return tooDeep(tooDeepAt);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  // Later errors are mostly echoes of the first.
  const [error] = errors;
  if (error) {
    const end = text.trimEnd().length;
    const range = error.offset < end ? rangeOf(error) : { start: Math.max(0, end - 1), end };
    const intruder = INTRUDERS.find(([start]) => start.test(text.slice(error.offset, error.offset + 7)))?.[1];
    faults.push({
      kind: 'malformed',
      range,
      message: intruder ?? MESSAGES[printParseErrorCode(error.error)] ?? 'This is not JSON',
    });
  }
  return { root: root && convert(root, text), faults };
}
