// Operations that jq, Python and JavaScript have in common.
import { escapedForRegex, regexOf, type Path } from './path';
import { isWithin, type Place } from './source';
import {
  causeOf,
  concat,
  derived,
  isNothing,
  known,
  list,
  merged,
  NOTHING,
  placeOf,
  scalarOf,
  stringOf,
  type Value,
} from './values';

const MAX_DISPATCH = 16;

/** `holder[key]`. A read of the payload is placed where its key is spelled out, which may be a helper's caller. */
export function memberAt(path: Path, holder: Value, given: Value, at: Place): Value {
  const key = path.settled(given);
  const name = stringOf(key);
  if (isNothing(holder)) return holder;
  if (holder.kind === 'field' && typeof scalarOf(key) === 'string' && name) {
    const written = placeOf(key);
    return path.read(holder.path, name, !written || isWithin(written, at) ? at : written);
  }
  if (holder.kind === 'list' && !holder.isOpen && name)
    return holder.itemAt?.(Number(name), at) ?? holder.items.at(Number(name)) ?? NOTHING;
  if (holder.kind !== 'object') return derived(holder, key);
  const { members, rest } = holder;
  if (key.kind === 'known') return members.get(name ?? '')?.value ?? (rest ? memberAt(path, rest, key, at) : NOTHING);
  // A table of handlers: each may be the one.
  const isTable = members.size <= MAX_DISPATCH && [...members.values()].some(({ value }) => value.kind === 'function');
  if (!isTable) return derived(key);
  return [...members].find(([each]) => path.truth(path.equals(key, known(each))))?.[1].value ?? NOTHING;
}

/** Notes that a script asks for a value's type or presence, and so knows that it may be missing. */
export function probe(value: Value | undefined): void {
  const cause = value && causeOf(value);
  if (cause?.kind === 'read') cause.isProbe = true;
}

/** Whether a text, a list or an object holds something. */
export function contains(path: Path, holder: Value, item: Value): Value {
  const text = stringOf(path.settled(item));
  const { fields } = path.setting;
  if (holder.kind === 'field' && holder.path.length === 0 && fields && text) {
    probe(path.read([], text, placeOf(item) ?? path.at));
    return known(fields.includes(text));
  }
  if (holder.kind !== 'list' && holder.kind !== 'object') {
    if (text === undefined && holder.kind === 'known') return path.matches(item, undefined);
    return path.matches(holder, text === undefined ? undefined : regexOf(escapedForRegex(text)));
  }
  const items = holder.kind === 'list' ? holder.items : [...holder.members.keys()].map((key) => known(key));
  const isOpen = holder.kind === 'list' ? holder.isOpen : holder.rest;
  if (items.length > MAX_DISPATCH && text === undefined) return path.matches(item, undefined);
  return path.lazily(
    () => items.some((each) => path.truth(path.equals(item, each))) || (Boolean(isOpen) && path.truth(derived(item))),
  );
}

export function sum(left: Value, right: Value): Value {
  const [first, second] = [scalarOf(left), scalarOf(right)];
  if (typeof first === 'number' && typeof second === 'number') return known(first + second);
  if (left.kind === 'object' || right.kind === 'object') return merged([left, right]);
  if (left.kind === 'list' || right.kind === 'list') {
    const items = [left, right].flatMap((side) => (side.kind === 'list' ? side.items : [])).slice(0, 500);
    return list(items, items.length === 500 || [left, right].some((side) => side.kind !== 'list' || side.isOpen));
  }
  if (isNothing(left) || isNothing(right)) return isNothing(left) ? right : left;
  const isText = (side: Value): boolean =>
    side.kind === 'text' || side.kind === 'json' || typeof scalarOf(side) === 'string';
  return isText(left) || isText(right) ? concat([left, right]) : derived(left, right);
}

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
};

export function calculated(operator: string, left: Value, right: Value): Value {
  const result = ARITHMETIC[operator]?.(Number(scalarOf(left) ?? NaN), Number(scalarOf(right) ?? NaN));
  return Number.isFinite(result) ? known(result) : derived(left, right);
}

const ORDERS: Record<string, (left: number, right: number) => boolean> = {
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

/** `<`, `<=`, `>` or `>=`. */
export function ordered(path: Path, operator: string, left: Value, right: Value): Value {
  const [first, second] = [left, right].map((side) => Number(scalarOf(path.settled(side)) ?? NaN)) as [number, number];
  path.markTested(left, right);
  if (Number.isNaN(first + second)) return path.matches(derived(left, right), undefined);
  return known(ORDERS[operator]?.(first, second));
}
