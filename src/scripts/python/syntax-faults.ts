// The parser has gaps, so its errors alone prove nothing. These faults are certain from the tokens.
import type { SyntaxFault } from '../code/tree';
import type { Code } from '../source';

const TOKEN =
  /#.*|\\\r?\n|'''(?:\\[^]|[^\\])*?'''|"""(?:\\[^]|[^\\])*?"""|'''|"""|'(?:\\\r\n|\\[^]|[^\\'\n])*'|"(?:\\\r\n|\\[^]|[^\\"\n])*"|\n|[\p{L}\w]+|[=!<>:]=|&&|\|\||\S/gu;
const HEADERS = /^(if|elif|else|for|while|def|class|try|except|finally|with)$/;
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

function split(text: string, lines: Line[]): Fault | undefined {
  const open: Token[] = [];
  let line: Line | undefined;
  for (const { 0: written, index: start } of text.matchAll(TOKEN)) {
    const token = { text: written, start };
    if (written === '\n' && open.length === 0) line = undefined;
    if (/^(\n|#|\\\r?\n)/.test(written)) continue;
    if (/^('|"|'''|""")$/.test(written)) return ['a string is never closed', token];
    if (written === '&&' || written === '||') return [`${written} is no Python operator`, token];
    if (!line) lines.push((line = { tokens: [], indent: start - text.lastIndexOf('\n', start) - 1 }));
    if (Object.hasOwn(OPENERS, written) && open.pop()?.text !== OPENERS[written])
      return [`${written} closes nothing`, token];
    if (open.length === 0) line.tokens.push(token);
    if (/^[([{]$/.test(written)) open.push(token);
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

/** The parser lets wrong indentation pass, so that counts without its word. */
export function syntaxFaultIn(code: Code, isDoubted: boolean): SyntaxFault | undefined {
  const lines: Line[] = [];
  const inTokens = split(code.text, lines) ?? lines.map(statementFault).find(Boolean);
  const fault = inTokens
    ? isDoubted || inTokens[0].startsWith('print')
      ? inTokens
      : undefined
    : indentationFault(lines);
  if (!fault) return undefined;
  const [problem, first, last = first, insert] = fault;
  return { problem, insert, at: code.placeOf(first.start, last.start + last.text.length) };
}
