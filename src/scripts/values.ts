// The values of all languages: known, partly known, a field of the payload, or unknown.
import { isRecord } from '../../base/json';
import { placeOfText, type Place } from './source';
import type { Effect } from './summary';

export type Scalar = string | number | boolean | null | undefined;

export interface Unknown {
  kind: 'unknown';
  /** The read, search or download that it comes from. */
  cause?: Effect;
  isFromPayload?: boolean;
  /** Which of `BREAKERS` it is likely to hold. */
  breakers?: string;
  /** What another program prints, which may be nothing. */
  isOutput?: boolean;
  /** It is the text of a file that is there now. The text itself is not kept, so that no message can quote it. */
  file?: { length: number; lines: number; isProse: boolean; at: Place };
  /** Settles a comparison, once a branch needs it. */
  test?: () => boolean;
}

interface Member {
  value: Value;
  at?: Place;
}

export interface ObjectValue {
  kind: 'object';
  members: Map<string, Member>;
  /** Where further members come from. */
  rest?: Value;
  /** A class: calling it makes an instance. */
  isClass?: boolean;
  /** The annotated names of a Python class, which a dataclass takes as arguments. */
  fields?: string[];
}

export interface ListValue {
  kind: 'list';
  items: Value[];
  /** It may have further items. */
  isOpen?: boolean;
  /** Stands in for indexing, where a missing item is worth noting. */
  itemAt?: (index: number, at: Place) => Value;
}

export interface Call {
  args: Value[];
  named: ReadonlyMap<string, Value>;
  self?: Value;
  at: Place;
}

/** Something that a language or a package provides, by its dotted name, with what it was made from. */
export interface LibraryValue {
  kind: 'library';
  name: string;
  held?: Value[];
}

export type Value =
  | { kind: 'known'; value: Scalar; at?: Place; cause?: Effect }
  | { kind: 'text'; parts: Value[] }
  | { kind: 'json'; of: Value }
  | { kind: 'field'; path: string[]; cause?: Effect }
  | { kind: 'function'; call: (call: Call) => Value; role?: 'method' | 'getter' }
  | ObjectValue
  | ListValue
  | LibraryValue
  | Unknown;

/** Stands for an unknown piece in a text that has to be parsed. Every language takes it for a letter. */
export const HOLE = 'ᐧᐧ';
const MAX_PARTS = 400;
const MAX_TEXT_LENGTH = 200_000;
/** What makes a JSON string invalid when it is pasted in. */
export const BREAKERS = '"\n';
/** Payload fields that people or programs write freely, and those of them that are one line. */
const FREE_TEXT = /command|prompt|content|message|_string|error|response|stdout|stderr|description|summary/;
const ONE_LINE = /^(message|description)$/;

export const known = (value: Scalar, at?: Place): Value => ({ kind: 'known', value, at });
export const NOTHING = known(undefined);
export const PAYLOAD: Value = { kind: 'field', path: [] };
export const unknown = (): Unknown => ({ kind: 'unknown' });
export const list = (items: Value[], isOpen = false): ListValue => ({ kind: 'list', items, isOpen });
export const library = (name: string, ...held: Value[]): LibraryValue => ({ kind: 'library', name, held });
export const knownOr = (value: Scalar): Value => (value === undefined ? unknown() : known(value));

export function object(members: Iterable<readonly [string, Value]> = [], rest?: Value): ObjectValue {
  const made: ObjectValue = { kind: 'object', members: new Map(), rest };
  for (const [key, value] of members) made.members.set(key, { value });
  return made;
}

export const scalarOf = (value: Value | undefined): Scalar => (value?.kind === 'known' ? value.value : undefined);
export const isNothing = (value: Value): boolean => value.kind === 'known' && (value.value ?? null) === null;
export const placeOf = (value: Value | undefined): Place | undefined =>
  value?.kind === 'known' ? value.at : undefined;
export const partsOf = (value: Value): Value[] => (value.kind === 'text' ? value.parts : [value]);
export const fileIn = (value: Value): Unknown['file'] => (value.kind === 'unknown' ? value.file : undefined);
export const causeOf = (value: Value): Effect | undefined => ('cause' in value ? value.cause : undefined);

export function stringOf(value: Value | undefined): string | undefined {
  return scalarOf(value)?.toString();
}

export const memberOf = (value: Value | undefined, key: string): Value | undefined =>
  value?.kind === 'object' ? value.members.get(key)?.value : undefined;

/** A text with `HOLE` for each unknown part. */
export const sketchOf = (value: Value): string =>
  partsOf(value)
    .map((part) => stringOf(part) ?? HOLE)
    .join('');

export function isFromPayload(value: Value): boolean {
  if (value.kind === 'json') return value.of.kind === 'field';
  if (value.kind === 'text') return value.parts.some(isFromPayload);
  return value.kind === 'field' || (value.kind === 'unknown' && value.isFromPayload === true);
}

export function breakersIn(value: Value): string {
  if (value.kind === 'text') return [...new Set(value.parts.map(breakersIn).join(''))].join('');
  if (value.kind !== 'field') return (value.kind === 'unknown' && value.breakers) || '';
  const name = value.path.at(-1) ?? '';
  return ONE_LINE.test(name) ? '"' : FREE_TEXT.test(name) ? BREAKERS : '';
}

/** Something computed from other values. */
export function derived(...inputs: Value[]): Unknown {
  const result: Unknown = { kind: 'unknown', cause: undefined, isFromPayload: inputs.some(isFromPayload) };
  for (const input of inputs) for (const part of partsOf(input)) result.cause = causeOf(part) ?? result.cause;
  return result;
}

/** A part of a text, or the same in another case: what needed escaping still may. */
export const excerptOf = (value: Value): Unknown => ({ ...derived(value), breakers: breakersIn(value) });

export function concat(values: readonly Value[]): Value {
  const parts: Value[] = [];
  for (const part of values.some(({ kind }) => kind === 'text') ? values.flatMap(partsOf) : values) {
    const last = parts.at(-1);
    if (part.kind !== 'known') parts.push(part);
    else if (part.value === '') continue;
    else if (last?.kind !== 'known')
      parts.push(typeof part.value === 'string' ? part : known(`${part.value}`, part.at));
    else {
      const text = `${last.value}${part.value}`;
      if (text.length > MAX_TEXT_LENGTH) return unknown();
      parts[parts.length - 1] = known(text, spanning(last.at, part.at));
    }
  }
  if (parts.length > MAX_PARTS) return derived(...parts);
  return parts.length > 1 ? { kind: 'text', parts } : (parts[0] ?? known(''));
}

function spanning(first: Place | undefined, second: Place | undefined): Place | undefined {
  const isNext = first && second?.source === first.source && second.start >= first.end && second.start < first.end + 4;
  return isNext ? { ...first, end: second.end } : (first ?? second);
}

export const joined = (values: readonly Value[], separator: Value): Value =>
  concat(values.flatMap((value, index) => (index > 0 ? [separator, value] : [value])));

/** Without the line ends that a shell's `$(…)` removes. */
export function chomped(value: Value): Value {
  const parts = partsOf(value);
  const last = parts.at(-1);
  let text = stringOf(last);
  if (text === undefined) return value;
  while (text.endsWith('\n')) text = text.slice(0, -1);
  return concat([...parts.slice(0, -1), known(text, placeOf(last))]);
}

/** Fills `%s` and its like, as printf and Python's `%` do. */
export function formatted(format: string, args: Value[], at?: Place): Value {
  const rest = [...args];
  const pieces = format.split(/(%[-+ #\d.]{0,9}[a-zA-Z%])/);
  return concat(
    pieces.map((piece, index) => {
      if (index % 2 === 0 || piece === '%%') return known(index % 2 ? '%' : piece, at);
      const value = rest.shift() ?? known('');
      return /^%[sbd]$/.test(piece) ? value : derived(value);
    }),
  );
}

function fromJson(json: unknown, at: Place | undefined): Value {
  if (Array.isArray(json)) return list(json.map((item) => fromJson(item, at)));
  if (!isRecord(json)) return typeof json === 'string' && json.includes(HOLE) ? unknown() : known(json as Scalar);
  const members = Object.entries(json).map(([key, value]): [string, Member] => [
    key,
    { value: fromJson(value, at), at: at && placeOfText(at, key) },
  ]);
  return { kind: 'object', members: new Map(members) };
}

export function parsedJson(text: Value): Value {
  const value = chomped(text);
  if (value.kind === 'json') return value.of;
  if (!/^\s*[[{"\dtfn]/.test(sketchOf(value))) return derived(value);
  try {
    return fromJson(JSON.parse(sketchOf(value)), placeOf(partsOf(value)[0]));
  } catch {
    return derived(value);
  }
}

/** The value as JSON. An object is copied, since the script may change it afterwards. */
export const jsonOf = (value: Value): Value => ({
  kind: 'json',
  of: value.kind === 'object' ? merged([value]) : value,
});

/** Later members win. What a value that is no known object brings is unknown. */
export function merged(values: readonly Value[], into: ObjectValue = object()): ObjectValue {
  for (const value of values) {
    if (value.kind === 'object') for (const [key, member] of value.members) into.members.set(key, member);
    if (value.kind !== 'known') into.rest = (value.kind === 'object' ? value.rest : value) ?? into.rest;
  }
  return into;
}
