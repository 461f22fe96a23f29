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

const ENTRY = /^([ \t-]*)[\w-]+:[ \t]+(?=\S)/;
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

/** Quotes at both ends were meant for YAML, unless the first pair holds a path, as in `"$DIR"/run.sh "$1"`. */
const isWrapped = (written: string): boolean => /^(["'])(?![$~./][^"']*\1.).*\1$/.test(written);

/** The value on the line of a syntax error, if quotes around it are all that the line lacks. */
export function unquotedValueAt(
  yaml: string,
  offset: number,
  inFile: (offset: number) => number,
): UnquotedValue | undefined {
  const lineStart = yaml.lastIndexOf('\n', offset - 1) + 1;
  const [, line = '', nextMargin = ''] =
    /^(.*)(?:\r?\n(?:[ \t]*(?:#.*)?\r?\n)*( *))?/.exec(yaml.slice(lineStart)) ?? [];
  const [lead, margin = ''] = ENTRY.exec(line) ?? [];
  // A line that is indented further would go on with the value.
  if (!lead || nextMargin.length > margin.length || offset < lineStart + lead.length) return undefined;
  const written = beforeComment(line.slice(lead.length));
  const cause = causeOf(written);
  if (!cause) return undefined;
  const [start, end] = [lineStart + lead.length, lineStart + lead.length + written.length];
  const range = { start: inFile(start), end: inFile(end) };
  const isGuess = isWrapped(written);
  const value = isGuess ? written.slice(1, -1) : written;
  return {
    range,
    value,
    fault: { kind: 'unquoted', range, message: cause, repair: { range, text: inYamlQuotes(value) }, isGuess },
    blanked: yaml.slice(0, start) + 'x'.repeat(written.length) + yaml.slice(end),
  };
}
