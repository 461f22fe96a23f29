// The parser has gaps, so its errors alone prove nothing. These faults are certain from the tokens.
import type { SyntaxFault } from '../code/tree';
import type { Code } from '../source';

const TOKEN =
  /#.*|\\\r?\n|'''(?:\\[^]|[^\\])*?'''|"""(?:\\[^]|[^\\])*?"""|'''|"""|'(?:\\\r\n|\\[^]|[^\\'\n])*'|"(?:\\\r\n|\\[^]|[^\\"\n])*"|\n|[\p{L}\w]+|[=!]==|[=!<>:]=|^(?:<{7}|>{7})|&&|\|\||\S/gmu;
const HEADERS = /^(if|elif|else|for|while|def|class|try|except|finally|with)$/;
const KEYWORDS =
  /^(and|as|assert|async|await|break|case|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|match|nonlocal|not|or|pass|raise|return|try|type|while|with|yield)$/;
/** What each clause must follow. */
const FOLLOWS: Record<string, RegExp> = {
  elif: /^(if|elif)$/,
  else: /^(if|elif|for|while|except|async)$/,
  except: /^(try|except)$/,
  finally: /^(try|except|else)$/,
};
const MAX_ERRORS = 20;
const NEAR = 60;
const QUOTES = new Set([`'`, `"`, `'''`, `"""`]);
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

interface Token {
  text: string;
  start: number;
}

/** A statement's tokens outside brackets, and how far it is indented. */
interface Line {
  tokens: Token[];
  indent: number;
}

type Fault = [problem: string, first: Token, last?: Token, insert?: string];

const isOperand = ({ text }: Token): boolean => /^["'\p{L}\w]/u.test(text) && !KEYWORDS.test(text);

/** A token that cannot follow the one before it. */
function tokenFault(before: Token | undefined, token: Token): Fault | undefined {
  const { text } = token;
  if (/^(&&|\|\||[=!]==|!|\?)$/.test(text)) return [`${text} is no Python operator`, token];
  if (/^[<>]{7}$/.test(text)) return ['a merge conflict is left in it', token];
  if (before?.text === ';' && HEADERS.test(text)) return [`${text} must start a line`, token];
  if (!before || !isOperand(before) || !isOperand(token) || before.text === 'print') return undefined;
  // Strings are joined, and may have a prefix.
  const isJoined = /^["']/.test(text) ? /^(["']|[bfrtu]{1,2}$)/i.test(before.text) : /^[bfrtu]{1,2}$/i.test(text);
  return isJoined ? undefined : ['a comma or an operator is missing', before, token];
}

/** `suspects` gets what is a fault only where the parser stumbles too, since a nested f-string misleads the tokens. */
function split(text: string, lines: Line[], suspects: Fault[] | undefined): Fault | undefined {
  const open: (Token & { hasColon?: boolean })[] = [];
  let before: Token | undefined;
  let line: Line | undefined;
  for (const { 0: written, index: start } of text.matchAll(TOKEN)) {
    const token = { text: written, start };
    if (written === '\n' && open.length === 0) line = undefined;
    if (written[0] === '#' || written.endsWith('\n')) continue;
    if (QUOTES.has(written)) return ['a string is never closed', token];
    const suspect = suspects && tokenFault(line && before, token);
    const bracket = open.at(-1);
    if (suspect) suspects?.push(suspect);
    if (bracket?.hasColon && written === ':' && before) suspects?.push(['a comma is missing before this key', before]);
    if (bracket?.text === '{' && (written === ':' || written === ',')) bracket.hasColon = written === ':';
    before = token;
    if (!line) lines.push((line = { tokens: [], indent: start - text.lastIndexOf('\n', start) - 1 }));
    const isMark = written.length === 1;
    if (isMark && Object.hasOwn(OPENERS, written) && open.pop()?.text !== OPENERS[written])
      return [`${written} closes nothing`, token];
    if (open.length === 0) line.tokens.push(token);
    if (isMark && '([{'.includes(written)) open.push(token);
  }
  const unclosed = open.at(-1);
  return unclosed && [`${unclosed.text} is never closed`, unclosed];
}

function statementFault({ tokens }: Line): Fault | undefined {
  const [first, second] = tokens;
  const colon = tokens.findIndex(({ text }) => text === ':');
  if (first?.text === 'print' && second && /^["'\w]/.test(second.text))
    return ['print needs parentheses', first, second];
  if (!first || !HEADERS.test(first.text)) return undefined;
  if (colon < 0) return ['a colon is missing', first, tokens.at(-1), ':'];
  if (first.text === 'else' && second?.text === 'if') return ['"else if" is written "elif"', first, second];
  const assignment = /^(if|elif|while)$/.test(first.text) && tokens.slice(0, colon).find(({ text }) => text === '=');
  return assignment ? ['a comparison is written ==', assignment, assignment, '='] : undefined;
}

function indentationFault(lines: Line[]): Fault | undefined {
  const levels = [0];
  let opensBlock = false;
  for (const { tokens, indent } of lines) {
    const first = tokens[0] as Token;
    const isDeeper = indent > (levels.at(-1) ?? 0);
    if (isDeeper !== opensBlock)
      return [isDeeper ? 'this line is indented too far' : 'an indented block is missing', first];
    if (isDeeper) levels.push(indent);
    while (indent < (levels.at(-1) ?? 0)) levels.pop();
    if (indent !== levels.at(-1)) return ['this indentation matches no outer block', first];
    opensBlock = tokens.at(-1)?.text === ':';
  }
  return undefined;
}

/** A clause without its statement, a `try` without its handler, or a `return` outside any function. */
function structureFault(lines: Line[]): Fault | undefined {
  const outer: { first: Token; indent: number }[] = [];
  for (const { tokens, indent } of [...lines, { tokens: [{ text: '', start: 0 }], indent: 0 }]) {
    const first = tokens[0] as Token;
    let previous: Token | undefined;
    while (indent <= (outer.at(-1)?.indent ?? -1)) {
      const closed = outer.pop();
      previous = closed?.first;
      const isHandled = closed?.indent === indent && /^(except|finally)$/.test(first.text);
      if (previous?.text === 'try' && !isHandled) return ['try needs an except or a finally', previous];
    }
    if (Object.hasOwn(FOLLOWS, first.text) && !FOLLOWS[first.text]?.test(previous?.text ?? ''))
      return [`this ${first.text} belongs to no statement`, first];
    if (first.text === 'return' && !outer.some((each) => /^(def|async)$/.test(each.first.text)))
      return ['return stands outside a function', first];
    outer.push({ first, indent });
  }
  return undefined;
}

/** `errors` are the offsets at which the parser stumbled. It lets wrong structure pass, so that counts without them. */
export function syntaxFaultIn(code: Code, errors: readonly number[]): SyntaxFault | undefined {
  const [lines, suspects]: [Line[], Fault[]] = [[], []];
  const inTokens =
    split(code.text, lines, errors.length > 0 ? suspects : undefined) ?? lines.map(statementFault).find(Boolean);
  const isConfirmed = ([, { start }]: Fault): boolean =>
    errors
      .slice(0, MAX_ERRORS)
      .some(
        (error) =>
          Math.abs(error - start) < NEAR && !/\bf["']/i.test(code.text.slice(Math.max(0, start - NEAR), start + 2)),
      );
  const fault = inTokens
    ? errors.length > 0 || inTokens[0].startsWith('print')
      ? inTokens
      : undefined
    : (suspects.find(isConfirmed) ?? indentationFault(lines) ?? structureFault(lines));
  if (!fault) return undefined;
  const [problem, first, last = first, insert] = fault;
  return { problem, insert, at: code.placeOf(first.start, last.start + last.text.length) };
}
