import { createScanner, printParseErrorCode, visit, type JSONVisitor, type ParseErrorCode } from 'jsonc-parser';
import { MAX_DEPTH, tooDeep, withReplacements, type Parsed, type Range, type SyntaxFault, type TreeNode } from './tree';

const NO_COMMENTS = 'JSON has no comments';
const MISSING_COMMA = 'A comma is missing before this';
const MESSAGES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'This is not a JSON value; keys and texts need double quotes',
  InvalidNumberFormat: 'This is not a JSON number',
  PropertyNameExpected: 'A key in double quotes is missing here',
  ValueExpected: 'A value is missing here',
  ColonExpected: 'A colon is missing here',
  CommaExpected: MISSING_COMMA,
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

const INNER_QUOTE = 'The quote before this ends the text; a quote inside a text is written \\"';

const JSON_TOKEN = /^(?:[[\]{},:"\d-]|(?:true|false|null)$)/;

const rangeOf = (offset: number, length: number): Range => ({ start: offset, end: offset + length });

function malformed(text: string, code: ParseErrorCode, range: Range): SyntaxFault {
  const end = text.trimEnd().length;
  const ahead = text.slice(range.start, range.start + 7);
  const endedEarly = text.charAt(range.start - 1) === '"' && /^[^\s,:\]}]/.test(ahead);
  const intruder = INTRUDERS.find(([start]) => start.test(ahead))?.[1] ?? (endedEarly ? INNER_QUOTE : undefined);
  return {
    kind: 'malformed',
    range: range.start < end ? range : { start: Math.max(0, end - 1), end },
    message: intruder ?? MESSAGES[printParseErrorCode(code)] ?? 'This is not JSON',
  };
}

function literal(value: unknown, range: Range, text: string): TreeNode {
  if (typeof value === 'string') return { type: 'string', range, value };
  if (typeof value === 'boolean') return { type: 'boolean', range, value };
  if (typeof value !== 'number') return { type: 'null', range };
  return { type: 'number', range, value, isInteger: !/[.e]/i.test(text.slice(range.start, range.end)) };
}

function parseWithSlashComments(text: string): Parsed {
  const faults: SyntaxFault[] = [];
  const open: TreeNode[] = [];
  let root: TreeNode | undefined;
  let firstError: SyntaxFault | undefined;
  /** The last thing read, if it is a comma. */
  let comma: Range | undefined;
  let tooDeepAt: number | undefined;
  /** They explain a file only when nothing else is wrong with it. */
  let missingCommas: SyntaxFault[] | undefined = [];
  let valueEnd = 0;

  const add = (node: TreeNode): void => {
    comma = undefined;
    valueEnd = node.range.end;
    const parent = open.at(-1);
    const member = parent?.type === 'object' ? parent.members.at(-1) : undefined;
    if (member) member.value = node;
    else if (parent?.type === 'array') parent.items.push(node);
    else root = node;
  };
  const begin = (node: TreeNode): void => {
    add(node);
    if (open.push(node) <= MAX_DEPTH) return;
    tooDeepAt = node.range.start;
    throw new RangeError('The parser recurses, and only an exception stops it.');
  };
  const end = (offset: number, length: number): void => {
    const node = open.pop();
    valueEnd = offset + length;
    if (node) node.range.end = valueEnd;
    if (comma)
      faults.push({ kind: 'trailing-comma', range: comma, message: 'JSON allows no comma after the last item' });
    comma = undefined;
  };
  const visitor: JSONVisitor = {
    onObjectBegin: (offset) => begin({ type: 'object', range: rangeOf(offset, 1), members: [] }),
    onArrayBegin: (offset) => begin({ type: 'array', range: rangeOf(offset, 1), items: [] }),
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(key, offset, length) {
      comma = undefined;
      const parent = open.at(-1);
      const keyRange = rangeOf(offset, length);
      if (parent?.type === 'object')
        parent.members.push({ key, keyRange, value: { type: 'missing', range: keyRange } });
    },
    onLiteralValue: (value, offset, length) => add(literal(value, rangeOf(offset, length), text)),
    onSeparator(separator, offset) {
      if (separator === ',') comma = rangeOf(offset, 1);
    },
    onComment(offset, length) {
      faults.push({ kind: 'comment', range: rangeOf(offset, length), message: NO_COMMENTS });
    },
    onError(code, offset, length) {
      comma = undefined;
      // Later errors are mostly echoes of the first.
      firstError ??= malformed(text, code, rangeOf(offset, length));
      const isInText = offset === valueEnd && text[offset - 1] === '"';
      if (printParseErrorCode(code) !== 'CommaExpected' || isInText) missingCommas = undefined;
      const repair = { range: rangeOf(valueEnd, 0), text: ',' };
      missingCommas?.push({ kind: 'missing-comma', range: rangeOf(offset, length), message: MISSING_COMMA, repair });
    },
  };
  try {
    visit(text, visitor, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    if (tooDeepAt === undefined) throw error;
    return tooDeep(tooDeepAt);
  }
  return { root, faults: faults.concat(missingCommas ?? firstError ?? []) };
}

/** Up to the first other stray word: from there on, it is not known what lies within a text. */
function hashComments(text: string): SyntaxFault[] {
  const comments: SyntaxFault[] = [];
  const scanner = createScanner(text, true);
  let stringEnd: number | undefined;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const token = text.slice(start, scanner.getPosition());
    if (token.startsWith('#') && start !== stringEnd) {
      const comment = /^[^\r\n]*/.exec(text.slice(start))?.[0] ?? '';
      // In "grep " #" file", it is the rest of a text whose inner quotes lack their backslashes.
      const isGuess = stringEnd !== undefined && comment.includes('"') && !text.slice(stringEnd, start).includes('\n');
      comments.push({ kind: 'hash-comment', range: rangeOf(start, comment.length), message: NO_COMMENTS, isGuess });
      scanner.setPosition(start + comment.length);
    } else if (!JSON_TOKEN.test(token)) break;
    stringEnd = token.startsWith('"') ? scanner.getPosition() : undefined;
  }
  return comments;
}

/** The parser knows only JavaScript's comments, so a shell's are blanked and the rest is read again. */
export function parseJson(text: string): Parsed {
  const parsed = parseWithSlashComments(text);
  const comments = parsed.faults.some(({ kind }) => kind === 'malformed') ? hashComments(text) : [];
  if (comments.length === 0) return parsed;
  const blanks = comments.map(({ range }) => ({ range, text: ' '.repeat(range.end - range.start) }));
  const { root, faults } = parseWithSlashComments(withReplacements(text, blanks));
  return { root, faults: [...comments, ...faults] };
}
