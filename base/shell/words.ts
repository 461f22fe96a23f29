import type { HereDocBody, SyntaxNode, Word, WordPart as SyntaxPart } from 'unbash';
import type { Scope } from './scope';
import type { ShellCommand, ShellOptions, ShellWord, Span, WordPart } from './types';

const MAX_BRACE_WORDS = 64;
/** `A=$A$A`, repeated, doubles a value each time. */
const MAX_VARIABLE_LENGTH = 64 * 1024;

export interface WordContext {
  scope: Scope;
  span(node: { pos: number; end: number }): Span;
  /** Records the commands nested in a node, and returns them. */
  commandsIn(node: SyntaxNode): ShellCommand[];
  outputOf: ShellOptions['outputOf'];
}

/** A word with the same origin and another value. */
export function withValue(word: ShellWord, value: string | undefined): ShellWord {
  return { ...word, value, approximate: value ?? word.approximate };
}

/** A word without its first characters, such as the `--file=` of `--file=x`. */
export function sliceWord(word: ShellWord, length: number): ShellWord {
  return { ...word, value: word.value?.slice(length), approximate: word.approximate.slice(length) };
}

export function joinWords(words: ShellWord[]): ShellWord | undefined {
  const [first] = words;
  if (!first || words.length === 1) return first;
  const approximate = words.map((word) => word.approximate).join(' ');
  return {
    ...first,
    end: words.at(-1)?.end ?? first.end,
    text: words.map((word) => word.text).join(' '),
    value: words.every((word) => word.value !== undefined) ? approximate : undefined,
    approximate,
    parts: words.flatMap((word) => word.parts),
    substitutions: words.flatMap((word) => word.substitutions),
  };
}

/** What a command prints, where its text alone tells. */
export function printedBy(command: ShellCommand): ShellWord | undefined {
  const { name, args, program } = command;
  if (command.redirects.some(({ kind, descriptor }) => kind === 'write' && descriptor !== 2)) return undefined;
  if (name === 'echo') return joinWords(args.filter((arg, index) => index > 0 || !/^-[neE]+$/.test(arg.approximate)));
  if (name === 'cat' && args.length === 0) return command.input;
  if (name === 'pwd' && program && command.cwd !== undefined) return withValue(program, command.cwd);
  if (name !== 'printf') return undefined;
  const format = args[0]?.value;
  if (args[0] && format?.includes('%') === false) return withValue(args[0], format.replaceAll('\\n', '\n'));
  return args.length === 2 && (format === '%s' || format === '%s\\n') ? args[1] : undefined;
}

export function readWord(node: Word | HereDocBody, context: WordContext): ShellWord {
  const { scope } = context;
  const parts: WordPart[] = [];
  let substitutions: ShellCommand[] = [];
  let glob = false;

  const add = (part: SyntaxPart, quote: WordPart['quote']): void => {
    const push = (kind: WordPart['kind'], value: string | undefined, more?: Partial<WordPart>): void => {
      parts.push({ kind, value, quote, text: part.text, ...context.span(part), ...more });
    };
    if (part.type === 'DoubleQuoted' || part.type === 'LocaleString') {
      for (const inner of part.parts) add(inner, 'double');
    } else if (part.type === 'Literal') {
      push('literal', part.value);
    } else if (part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted') {
      push('literal', part.value, { quote: 'single' });
    } else if (part.type === 'SimpleExpansion' || part.type === 'ParameterExpansion') {
      const name = part.type === 'SimpleExpansion' ? part.text.slice(1) : part.parameter;
      const variable = scope.get(name);
      let value = variable.value;
      if (part.type === 'ParameterExpansion') {
        substitutions = substitutions.concat(context.commandsIn(part));
        const keepsValue = !part.operation || (/^:?[-=?]$/.test(part.operation.operator) && value);
        if (!keepsValue || part.prefix || part.index) value = undefined;
      }
      glob ||= variable.glob;
      if (variable.substitutions.length > 0)
        substitutions = [...new Set([...substitutions, ...variable.substitutions])];
      push('variable', value && value.length > MAX_VARIABLE_LENGTH ? undefined : value, { name });
    } else {
      const nested = context.commandsIn(part);
      if (nested.length > 0) substitutions = substitutions.concat(nested);
      if (part.type === 'CommandExpansion') {
        const only = nested.length === 1 ? nested[0] : undefined;
        push('substitution', only && (printedBy(only)?.value?.trimEnd() ?? context.outputOf?.(only)));
      } else if (part.type === 'ProcessSubstitution') push('substitution', undefined);
      else if (part.type === 'ArithmeticExpansion') push('arithmetic', undefined);
      else if (part.type === 'BraceExpansion') push('braces', nested.length > 0 ? undefined : part.text);
      else {
        glob = true;
        push('glob', part.text);
      }
    }
  };

  const { pos, end, text } = node;
  const whole: SyntaxPart = { type: 'Literal', pos, end, text, value: node.type === 'Word' ? node.value : text };
  for (const part of node.parts ?? [whole]) add(part, node.type === 'Word' ? 'none' : 'double');
  expandTilde(parts, scope);

  let approximate = '';
  for (const part of parts) approximate += part.value ?? part.text;
  const value = parts.every((part) => part.value !== undefined) ? approximate : undefined;
  return { ...context.span(node), text, value, approximate, glob, parts, substitutions };
}

function expandTilde(parts: WordPart[], scope: Scope): void {
  const [first] = parts;
  const prefix = first?.kind === 'literal' && first.quote === 'none' && /^~[^/]*/.exec(first.text)?.[0];
  if (!first || !prefix || (prefix === first.text && parts.length > 1)) return;
  const value = prefix === '~' ? scope.get('HOME').value : undefined;
  const middle = Math.min(first.start + prefix.length, first.end);
  const rest = { ...first, start: middle, text: first.text.slice(prefix.length) };
  parts.splice(0, 1, { ...first, kind: 'tilde', end: middle, text: prefix, value });
  if (rest.text) parts.splice(1, 0, { ...rest, value: first.value?.slice(prefix.length) });
}

/** The arguments that one written word becomes: `{a,b}.txt` is two, and so is `$FLAGS` after `FLAGS='-r -f'`. */
export function splitWord(word: ShellWord, scope: Scope): ShellWord[] {
  const [first] = word.parts;
  if (word.value === undefined) return [word];
  if (word.parts.length === 1 && first?.quote === 'none' && first.name && scope.assigned(first.name)) {
    const fields = word.value.split(/\s+/, MAX_BRACE_WORDS).filter(Boolean);
    return fields.map((field) => ({ ...withValue(word, field), glob: /[*?[]/.test(field) }));
  }
  if (!word.parts.some((part) => part.kind === 'braces')) return [word];
  let values = [''];
  for (const part of word.parts) {
    const isList = part.kind === 'braces' && /^\{[^{}'"$\\]*\}$/.test(part.text) && part.text.includes(',');
    const choices = isList ? part.text.slice(1, -1).split(',') : [part.value ?? ''];
    if (values.length * choices.length > MAX_BRACE_WORDS) return [withValue(word, undefined)];
    values = values.flatMap((value) => choices.map((choice) => value + choice));
  }
  return values.map((value) => ({ ...withValue(word, value), glob: word.glob || /[*?]/.test(value) }));
}
