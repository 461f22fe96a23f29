// People write a command or a pattern after a YAML key as they would in a shell, and YAML reads some of it as syntax.
import type { Range, SyntaxFault } from './tree';

export interface UnquotedValue {
  /** In the file. */
  range: Range;
  /** The text that was meant. */
  value: string;
  fault: SyntaxFault;
  /** The YAML with a harmless word of the same length in the value's place. */
  blanked: string;
}

const ENTRY = /^([ \t-]*)([\w-]+):[ \t]+(?=\S)/;
/** Escapes, quoted texts and a rule's brackets keep their #. The apostrophe of "don't" opens no quote. */
const UP_TO_COMMENT = /^(?:\\.|\w'(?:[dmst]|ll|re|ve)\b|"(?:\\.|[^"\\])*"|'[^']*'|\w\([^()"']*\)|(?!\s#)[^])*/;

/** A value as its author sees it: up to a # that a shell too would take for a comment. */
export const beforeComment = (rest: string): string => UP_TO_COMMENT.exec(rest)?.[0].trimEnd() ?? '';

export const inYamlQuotes = (value: string): string => `'${value.replaceAll("'", "''")}'`;

function causeOf(written: string): string | undefined {
  const first = written.charAt(0);
  if (/["']/.test(first)) {
    if (!written.includes(first, 1)) return undefined;
    return written.indexOf(first, 1) === written.length - 1
      ? 'In double quotes YAML reads a backslash as an escape'
      : 'YAML ends a value that starts with a quote at the next one';
  }
  // A list or a map may go on in the next line.
  if (/^[[{]/.test(first) && !/[\]}].*[^\]},]$|^\[\[? .* \]\]?$/.test(written)) return undefined;
  if (/[*&!%@`|>[{]/.test(first)) return `YAML reads the ${first} at the start of this value as syntax`;
  return /:(?: |$)/.test(written) ? 'YAML reads the colon in this value as the start of a map' : undefined;
}

/** The first pair of quotes holds a path, as in `"$DIR"/run.sh "$1"`. */
const QUOTED_PATH = /^(["'])[$~./][^"']*\1./;
/** The second quote follows a blank and starts a word, so it opens a text within the first, as in `'echo 'hi''`. */
const NESTED = /^(["'])(?:(?!\1).)*\s\1\S/;
/** Each pair holds a word of a command, as in `"jq" . | "tee"` and `"my tool" "a b"`. */
const QUOTED_WORDS = /^(["'])(?:[\w-]+\1\s|[^"']*[^\s"']\1\s+\1[^\s"'])/;
const NAME = /^(?:"([\w.*-]+)"|'([\w.*-]+)'|([\w.*-]+))$/;

/** What a value was meant to be, and how to write that. */
interface Reading {
  value: string;
  remedy: string;
  isGuess: boolean;
}

const inSingleQuotes = (advice: string, value: string): string =>
  value.includes("'") ? `${advice}, and write each ' inside it twice.` : `${advice}.`;

export const quotingAdvice = (value: string): string => inSingleQuotes('Put the whole value in single quotes', value);

/** `"Edit"|"Write"`. In a command the same text would be a pipe. */
function asNames(written: string): Reading | undefined {
  const names = written.split(/[|,]/).map((part) => NAME.exec(part.trim())?.slice(1).join(''));
  if (!/^["']/.test(written) || !names.every(Boolean)) return undefined;
  const value = names.join('|');
  return { value, remedy: `Write ${inYamlQuotes(value)}.`, isGuess: false };
}

/** Quotes at both ends were meant for YAML, unless the first pair is the shell's. */
const isWrapped = (written: string): boolean =>
  /^(["']).*\1$/.test(written) && !QUOTED_PATH.test(written) && !QUOTED_WORDS.test(written);

function asText(written: string): Reading {
  const quote = written.charAt(0);
  const isPaired = (text: string): boolean => text.split(quote).length % 2 === 1;
  if (!isWrapped(written)) {
    const isNested = NESTED.test(written) && !QUOTED_PATH.test(written);
    if (isNested && !isPaired(written)) {
      const value = written.slice(1);
      return { value, remedy: inSingleQuotes('Start and end the value with a single quote', value), isGuess: true };
    }
    return {
      value: written,
      remedy: quotingAdvice(written),
      isGuess: isNested || (QUOTED_WORDS.test(written) && written.endsWith(quote)),
    };
  }
  const value = written.slice(1, -1);
  // An escape shows that some of the text was written for YAML already.
  const isLiteral = !value.includes(quote === '"' ? '\\' : "''");
  const remedy =
    quote === '"'
      ? inSingleQuotes('Use single quotes around the value instead', value)
      : "Write each ' inside the value twice.";
  return { value, remedy, isGuess: !(NESTED.test(written) && isPaired(value) && isLiteral) };
}

/** Nested quotes turn the pairs inside out, so that a # within the inner ones looks like a comment. */
function writtenIn(rest: string): string {
  const [cut, whole] = [beforeComment(rest), rest.trimEnd()];
  return NESTED.test(whole) && isWrapped(whole) && !isWrapped(cut) ? whole : cut;
}

/** The value on the line of a syntax error, if quotes around it are all that the line lacks. */
export function unquotedValueAt(
  yaml: string,
  offset: number,
  inFile: (offset: number) => number,
): UnquotedValue | undefined {
  const lineStart = yaml.lastIndexOf('\n', offset - 1) + 1;
  const [, line = '', nextMargin = ''] =
    /^(.*)(?:\r?\n(?:[ \t]*(?:#.*)?\r?\n)*( *))?/.exec(yaml.slice(lineStart)) ?? [];
  const [lead, margin = '', key] = ENTRY.exec(line) ?? [];
  // A line that is indented further would go on with the value.
  if (!lead || nextMargin.length > margin.length || offset < lineStart + lead.length) return undefined;
  const written = writtenIn(line.slice(lead.length));
  const cause = causeOf(written);
  if (!cause) return undefined;
  const [start, end] = [lineStart + lead.length, lineStart + lead.length + written.length];
  const range = { start: inFile(start), end: inFile(end) };
  const { value, remedy, isGuess } = (key === 'matcher' ? asNames(written) : undefined) ?? asText(written);
  return {
    range,
    value,
    fault: { kind: 'unquoted', range, message: cause, remedy, repair: { range, text: inYamlQuotes(value) }, isGuess },
    blanked: yaml.slice(0, start) + 'x'.repeat(written.length) + yaml.slice(end),
  };
}
