// What a shell makes of a word.
import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash';
import { escapedForRegex, regexOf } from '../path';
import { argumentOf, filesMatching, readFile, textOf, untilExit, variableOf } from '../process';
import { embeddedCode, type Place } from '../source';
import type { Print } from '../summary';
import { replaced, shortened, textLength } from '../texts';
import { sequence } from '../utilities';
import {
  chomped,
  concat,
  derived,
  excerptOf,
  HOLE,
  isNothing,
  joined,
  known,
  knownOr,
  list,
  stringOf,
  unknown,
} from '../values';
import type { Value } from '../values';
import { calculate } from './arithmetic';
import { assign, placeIn, subshellOf, type Shell } from './state';

const SPACE = known(' ');

/** `$?`, settled as far as a branch on it needs. */
export function statusCode({ status, process: { path } }: Shell): Value {
  const { code, at } = status;
  if (code.kind === 'known') return code;
  // A test fails with 1, and another program with any code.
  return !path.truth(code) ? known(0) : at ? code : known(1);
}

export function lookUp(name: string, shell: Shell, at: Place): Value {
  const { process } = shell;
  if (/^\d+$/.test(name)) return argumentOf(process, Number(name), at);
  if (name === '@' || name === '*') return list(process.args.slice(1));
  if (name === '?') return statusCode(shell);
  if (name === '#') return known(process.args.length - 1);
  if (name === 'PWD') return knownOr(process.cwd);
  if (name === 'BASH_SOURCE') return knownOr(shell.code.file);
  const value = shell.variables.get(name);
  return value ?? (/^(\W|BASH|RANDOM|OSTYPE|PIPESTATUS)/.test(name) ? unknown() : variableOf(process, name, at));
}

function asText(value: Value): Value {
  if (value.kind !== 'list') return isNothing(value) ? known('') : value;
  return value.isOpen ? derived(...value.items) : joined(value.items, SPACE);
}

function parameter(part: ParameterExpansionPart, shell: Shell): Value {
  const { parameter: name, prefix, index, operation } = part;
  const { path } = shell.process;
  const at = placeIn(shell, part);
  let value = lookUp(name, shell, at);
  if (prefix === '#' && value.kind === 'list' && !value.isOpen) return known(value.items.length);
  if (prefix) return prefix === '#' && value.kind !== 'list' ? textLength(value) : derived(value);
  if (index && value.kind === 'list' && !/^[@*]$/.test(index.text))
    value = value.items[Number(index.text)] ?? unknown();
  if (!operation) return value;
  if (operation.type === 'CaseModification') return excerptOf(value);
  if (operation.type === 'Slice')
    return shortened(value, operation.length ? Number(stringOf(expand(operation.length, shell))) : NaN, 'length');
  if (operation.type === 'Replace' && operation.operator === '//' && !/[*?[]/.test(operation.pattern.text)) {
    const [from, to] = [operation.pattern, operation.replacement].map((word) => stringOf(expand(word, shell)));
    return replaced(asText(value), from, to);
  }
  if (operation.type === 'Remove' && operation.operator === '%' && operation.operand.text === '/*') {
    return knownOr(stringOf(value)?.replace(/\/[^/]*$/, ''));
  }
  if (operation.type !== 'Default') return derived(value);
  const { operator, operand } = operation;
  path.markTested(value);
  // With an empty default there is nothing to tell apart.
  if (operator.endsWith('?') || (operator.endsWith('-') && operand.text === '')) return value;
  // A default for a field that is there changes nothing that matters, and needs no second path.
  const isSet = (operator.endsWith('-') && value.kind === 'field' && !operand.text.includes('$')) || path.truth(value);
  if (operator.endsWith('+')) return isSet ? expand(operand, shell) : known('');
  if (isSet) return value;
  const fallback = expand(operand, shell);
  path.noteFallback(value, fallback);
  if (operator.endsWith('=')) assign(shell, name, fallback, at);
  return fallback;
}

function substitute(script: ParsedScript | undefined, shell: Shell, at: Place): Value {
  const [only] = script?.commands ?? [];
  const redirect = only?.command.type === 'Command' && !only.command.name ? only.command.redirects[0] : undefined;
  if (redirect?.operator === '<' && redirect.target) return readFile(shell.process, expand(redirect.target, shell), at);
  if (!script) return unknown();
  const stdout: Print[] = [];
  const code = script.source === undefined ? shell.code : embeddedCode(script.source, at);
  const subshell = { ...subshellOf(shell, { stdout }), code, exitsOnFailure: false };
  shell.status = untilExit(() => shell.run(script, subshell));
  return chomped(textOf(stdout));
}

function expandPart(part: WordPart, shell: Shell): Value {
  const at = placeIn(shell, part);
  switch (part.type) {
    case 'Literal':
    case 'Glob':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return literal(part.value, at);
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, shell);
    case 'SimpleExpansion':
      return lookUp(part.text.slice(1), shell, at);
    case 'ParameterExpansion':
      return parameter(part, shell);
    case 'CommandExpansion':
      return substitute(part.script, shell, at);
    case 'ArithmeticExpansion':
      return calculate(part.expression, shell);
    case 'ProcessSubstitution':
      return part.operator === '<' ? excerptOf(substitute(part.script, shell, at)) : unknown();
    default:
      return unknown();
  }
}

/** Code that was put together at run time has holes. */
function literal(text: string, at: Place): Value {
  if (!text.includes(HOLE)) return known(text, at);
  return concat(
    text.split(HOLE).flatMap((piece, index) => (index > 0 ? [unknown(), known(piece, at)] : [known(piece, at)])),
  );
}

/** A lone array or unset variable stays what it is. */
export function expandParts(parts: readonly WordPart[], shell: Shell): Value {
  const values = parts.map((part) => expandPart(part, shell));
  return values.length === 1 && values[0] ? values[0] : concat(values.map(asText));
}

function expandWord(word: Word, shell: Shell): Value {
  const at = placeIn(shell, word);
  const value = word.parts ? expandParts(word.parts, shell) : literal(word.value, at);
  const text = word.text.startsWith('~/') ? stringOf(value) : undefined;
  return text === undefined ? value : concat([variableOf(shell.process, 'HOME', at), known(text.slice(1))]);
}

export function expand(word: Word, shell: Shell): Value {
  const value = expandWord(word, shell);
  return isNothing(value) ? { ...value, kind: 'known', value: '' } : asText(value);
}

/** The arguments that a word becomes. */
export function expandFields(word: Word, shell: Shell): Value[] {
  const [, first, last] = /^\{(\d+)\.\.(\d+)\}$/.exec(word.text) ?? [];
  if (first) return sequence(Number(first), Number(last)) ?? [unknown()];
  const value = expandWord(word, shell);
  if (value.kind === 'list') return value.isOpen ? [derived(...value.items)] : value.items;
  if (word.parts?.some(({ type }) => type === 'Glob') && word.text.includes('*'))
    return filesMatching(shell.process, value) ?? [unknown()];
  const text = value.kind === 'known' ? (stringOf(value) ?? '') : undefined;
  const isBare = word.parts?.length === 1 && word.text.startsWith('$') && word.text[1] !== "'";
  // A path with a space is another rule's business, and must not hide the script.
  if (text === undefined || !isBare || /^([A-Z]:)?[\\/]/.test(text))
    return [isNothing(value) ? { ...value, kind: 'known', value: '' } : value];
  return text.split(/\s+/).flatMap((piece) => (piece ? [{ ...value, kind: 'known' as const, value: piece }] : []));
}

/** Whether a value fits the pattern of a `case` or of `[[ … == … ]]`. */
export function fitsPattern(subject: Value, pattern: Word, shell: Shell): Value {
  const { path } = shell.process;
  const { parts = [] } = pattern;
  if (pattern.text === '*') return known(true);
  if (!parts.some(({ type }) => type === 'Glob' || type === 'ExtendedGlob'))
    return path.equals(subject, expand(pattern, shell));
  const pieces = parts.map((part) => {
    if (part.type === 'Glob') return { star: '.*', question: '.', bracket: part.text.replace('[!', '[^') }[part.kind];
    const text = stringOf(expandPart(part, shell));
    return text && escapedForRegex(text);
  });
  return path.matches(subject, pieces.includes(undefined) ? undefined : regexOf(`^${pieces.join('')}$`, 's'));
}
