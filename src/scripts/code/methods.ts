// The methods of texts, lists and dictionaries, under their names in both languages.
import { basename, dirname } from 'node:path';
import { contains, memberAt } from '../operations';
import { escapedForRegex, regexOf } from '../path';
import { fileExists, namesInput, noteFile, readFile, type Process } from '../process';
import type { Place } from '../source';
import { literalOf, replaced, shortened, textLength } from '../texts';
import {
  concat,
  derived,
  excerptOf,
  isNothing,
  joined,
  known,
  library,
  list,
  merged,
  NOTHING,
  object,
  parsedJson,
  placeOf,
} from '../values';
import { scalarOf, stringOf, unknown, type Call, type ListValue, type ObjectValue, type Value } from '../values';
import { dataOf } from './classes';
import type { Evaluator } from './evaluator';

export const MAX_ROUNDS = 12;
const MAX_REPEATED_LENGTH = 100_000;
const UNCHANGING =
  /^(toString|decode|encode|resolve|absolute|expanduser|as_posix|bind|strip|rstrip|lstrip|trim(End|Start)?|read|text)$/;

export const NO_NAMES: ReadonlyMap<string, Value> = new Map();

/** How a value is printed. A dictionary comes out in its language's own notation, which is not JSON. */
export function shown(value: Value): Value {
  if (value.kind === 'list' || value.kind === 'function' || value.kind === 'library') return unknown();
  if (value.kind !== 'object') return value;
  const [[key, first] = []] = value.members;
  if (!key) return value.rest ? unknown() : known('{}');
  return first?.value.kind === 'function' ? unknown() : known(`{'${key}': …}`, first?.at);
}

/** The rounds of a loop. One unknown item stands for all that are not known. */
export function itemsOf(value: Value): { items: Value[]; isOpen: boolean } {
  if (isNothing(value)) return { items: [], isOpen: false };
  const keys = value.kind === 'object' && !value.rest ? [...value.members.keys()].map((key) => known(key)) : undefined;
  const items = value.kind === 'list' ? value.items : keys;
  const isOpen = !items || (value.kind === 'list' && value.isOpen === true);
  return { items: items?.length || !isOpen ? (items ?? []).slice(0, MAX_ROUNDS) : [derived(value)], isOpen };
}

export function lengthOf(value: Value): Value {
  if (value.kind === 'list' && !value.isOpen) return known(value.items.length);
  return value.kind === 'list' ? derived(...value.items.slice(0, 1)) : textLength(value);
}

/** Undefined for a member that is data. Python's paths are held as texts. */
export function propertyOf(holder: Value, name: string): Value | undefined {
  if (holder.kind === 'object') return name === '__dict__' ? dataOf(holder) : undefined;
  // A member of an enum stands for its value.
  if (name === 'value' && holder.kind === 'known') return holder;
  if (name === 'length') return lengthOf(holder);
  if (name === 'message' && holder.kind !== 'field') return holder;
  const path = typeof scalarOf(holder) === 'string' ? stringOf(holder) : undefined;
  if (path === undefined) return undefined;
  if (name === 'parents')
    return list(
      [1, 2, 3, 4, 5].map((levels) =>
        known(Array.from({ length: levels }).reduce<string>((folder) => dirname(folder), path)),
      ),
    );
  return name === 'parent' ? known(dirname(path)) : name === 'name' ? known(basename(path)) : undefined;
}

export function patternOf(value: Value | undefined): RegExp | undefined {
  const [source, flags] = value?.kind === 'library' ? (value.held ?? []) : [value];
  return regexOf(stringOf(source), stringOf(flags));
}

function dictionaryMethod(
  { process: { path } }: Evaluator,
  self: Value,
  name: string,
  { args, named, at }: Call,
): Value | undefined {
  const [key = NOTHING, fallback] = args;
  const remove = (): boolean => self.kind === 'object' && self.members.delete(stringOf(key) ?? '');
  if (name === 'delete' && self.kind !== 'list') return known(remove());
  if (name === 'get' || (name === 'pop' && args.length > 0)) {
    const value = memberAt(path, self, key, placeOf(key) ?? at);
    if (name === 'pop') remove();
    if (fallback) path.noteFallback(value, fallback);
    const cause = value.kind === 'known' ? value.cause : undefined;
    return !fallback || !isNothing(value) ? value : fallback.kind === 'known' ? { ...fallback, cause } : fallback;
  }
  if (name === 'copy' && self.kind !== 'list') return merged([self]);
  if (self.kind !== 'object') return undefined;
  const entries = [...self.members].map(([each, { value }]) => [known(each), value] as const);
  const listed = (items: Value[]): ListValue => list(items, self.rest !== undefined);
  switch (name) {
    case 'items':
      return listed(entries.map((entry) => list([...entry])));
    case 'keys':
    case 'values':
      return listed(entries.map((entry) => entry[name === 'keys' ? 0 : 1]));
    case 'update':
      for (const [each, value] of named) self.members.set(each, { value, at });
      return merged(args, self);
    case '_asdict':
      return dataOf(self);
    case 'set':
      return merged([stringOf(key) ? object([[stringOf(key) ?? '', fallback ?? NOTHING]]) : unknown()], self);
    case 'setdefault':
      return setDefault(self, key, fallback ?? NOTHING);
    default:
      return undefined;
  }
}

function setDefault({ members }: ObjectValue, key: Value, value: Value): Value {
  const member = members.get(stringOf(key) ?? '') ?? { value, at: placeOf(key) };
  members.set(stringOf(key) ?? '', member);
  return member.value;
}

function listMethod(evaluator: Evaluator, self: Value, name: string, { args, at }: Call): Value | undefined {
  const [first = NOTHING] = args;
  if (self.kind === 'list' && /^(append|push|add|unshift|insert|extend)$/.test(name)) {
    const added =
      name === 'extend' ? itemsOf(first) : { items: name === 'insert' ? args.slice(1) : args, isOpen: false };
    self.items.splice(/unshift|insert/.test(name) ? 0 : self.items.length, 0, ...added.items);
    self.isOpen ||= added.isOpen;
    return NOTHING;
  }
  if (first.kind !== 'function' && !(first.kind === 'library' && first.name === 'Boolean')) return undefined;
  const { items, isOpen } = itemsOf(self);
  const apply = (item: Value): Value => evaluator.callWith(first, [item, unknown()], at);
  const passes = (item: Value): boolean => evaluator.isTrue(apply(item));
  if (name === 'some' || name === 'every') return known(items[name](passes));
  if (name === 'find') return items.find(passes) ?? NOTHING;
  if (name === 'map' || name === 'forEach') return list(items.map(apply), isOpen);
  const kept = name === 'filter' ? items.filter(passes) : undefined;
  return kept && list(kept, isOpen && kept.length > 0);
}

function filledIn(text: string, self: Value, { args, named }: Call): Value {
  const rest = [...args];
  const pieces = text.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, index) => {
    if (index % 2 === 0 || /^(\{\{|\}\})$/.test(piece))
      return known(index % 2 ? piece.charAt(0) : piece, placeOf(self));
    const key = piece.slice(1, -1);
    return shown((key ? (named.get(key) ?? args[Number(key)]) : rest.shift()) ?? unknown());
  });
  return concat(pieces);
}

function textMethod({ process, language }: Evaluator, self: Value, name: string, call: Call): Value | undefined {
  const { path } = process;
  const [first = NOTHING, second] = call.args;
  const [text, given] = [stringOf(path.settled(self)), stringOf(first)];
  if (UNCHANGING.test(name))
    return text !== undefined && /strip|trim/.test(name) && !given ? known(text.trim(), placeOf(self)) : self;
  switch (name.toLowerCase()) {
    case 'includes':
    case 'has':
    case 'hasownproperty':
      return contains(path, self, first);
    case 'startswith':
    case 'endswith': {
      const options = (first.kind === 'list' ? first.items : [first]).map(stringOf);
      const choice = options.includes(undefined)
        ? undefined
        : `(?:${options.map((each) => escapedForRegex(each ?? '')).join('|')})`;
      return path.matches(self, regexOf(choice && (name.startsWith('s') ? `^${choice}` : `${choice}$`)));
    }
    case 'match':
      return first.kind === 'library' ? path.matches(self, patternOf(first)) : undefined;
    case 'lower':
    case 'tolowercase':
      return text === undefined ? excerptOf(self) : known(text.toLowerCase());
    case 'slice':
    case 'substring':
      if (self.kind !== 'list') return shortened(self, given === '0' ? Number(scalarOf(second)) : NaN, 'length');
      return given && (!second || second.kind === 'known')
        ? list(self.items.slice(Number(given), second && Number(scalarOf(second))), self.isOpen)
        : excerptOf(self);
    case 'replace':
    case 'replaceall': {
      const pattern = first.kind === 'library' ? first.held : undefined;
      const isForAll = pattern ? stringOf(pattern[1])?.includes('g') : name === 'replaceAll' || language === 'Python';
      return isForAll ? replaced(self, pattern ? literalOf(stringOf(pattern[0])) : given, stringOf(second)) : undefined;
    }
    case 'json':
      return parsedJson(self);
    case 'split':
      return text !== undefined && given && !second
        ? list(text.split(given).map((piece) => known(piece, placeOf(self))))
        : undefined;
    case 'join': {
      const [items, separator] = self.kind === 'list' ? [self, call.args[0] ?? known(',')] : [first, self];
      if (items.kind !== 'list') return undefined;
      return joined([...items.items.map(shown), ...(items.isOpen ? [unknown()] : [])], separator);
    }
    case 'repeat': {
      const count = Number(given);
      return text && count >= 0 && count * text.length < MAX_REPEATED_LENGTH
        ? known(text.repeat(count), placeOf(self))
        : undefined;
    }
    case 'format':
      return text === undefined ? undefined : filledIn(text, self, call);
    case 'joinpath':
      return joined([self, ...call.args], known('/'));
    case 'read_text':
      return readFile(process, self, call.at);
    case 'exists':
    case 'is_file':
    case 'is_dir':
      return fileExists(process, self);
    case 'open':
      return openFile(process, self, call.args[0] ?? call.named.get('mode'), call.at);
    case 'write_text':
    case 'touch':
      noteFile(process, 'write', self, call.at);
      return unknown();
    default:
      return undefined;
  }
}

/** Python's `open`. Standard input is taken at once, so that the place is that of its name. */
export function openFile(process: Process, name: Value, mode: Value | undefined, at: Place): Value {
  if (!/[wax]/.test(stringOf(mode) ?? ''))
    return library('file', namesInput(name) || stringOf(name) === '0' ? readFile(process, name, at) : name);
  noteFile(process, 'write', name, at);
  return unknown();
}

/** What a child process or a request reports when all goes well. */
const USUAL_EVENTS = /^(close|exit|end|finish|data|response|message)$/;

export function callMethod(evaluator: Evaluator, self: Value, name: string, call: Call): Value {
  if (name === 'then') return evaluator.callWith(call.args[0], [self], call.at);
  if (isNothing(self)) return self;
  const result =
    dictionaryMethod(evaluator, self, name, call) ??
    listMethod(evaluator, self, name, call) ??
    textMethod(evaluator, self, name, call);
  if (result) return result;
  const [event, listener] = call.args;
  if (/^(on|once)$/.test(name) && listener?.kind === 'function') {
    if (USUAL_EVENTS.test(stringOf(event) ?? '')) evaluator.later(listener, call.at);
    return self;
  }
  if (self.kind === 'list') self.isOpen = true;
  if (self.kind === 'object') self.rest ??= unknown();
  // A method of the script's own that was not found, or a callback that is never run here, may do anything.
  const runsCode =
    self.kind === 'object' ||
    self.kind === 'function' ||
    (!/^(sort|replace)/.test(name) && call.args.some(({ kind }) => kind === 'function'));
  if (runsCode) evaluator.process.path.circumstances.isOpaque = true;
  return derived(self, ...call.args);
}
