// What becomes of a partly known text when it is cut or escaped: how long it is, and whether it still breaks JSON.
import { breakersIn, concat, derived, excerptOf, fileIn, known, partsOf, placeOf, stringOf } from './values';
import type { Value } from './values';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const MAX_REPLACED_LENGTH = 200_000;

/** The one text that a regular expression stands for, if it is that simple. */
export function literalOf(pattern: string | undefined): string | undefined {
  if (!pattern || !/^(\\[nrt\\"'/.]|[^\\^$.*+?()[\]{}|])+$/.test(pattern)) return undefined;
  return pattern.replace(/\\(.)/g, (_, name: string) => ESCAPES[name] ?? name);
}

/** With every `from` replaced. Either is undefined when it is not known. */
export function replaced(value: Value, from: string | undefined, to: string | undefined): Value {
  if (!from || to === undefined) return derived(value);
  if (value.kind === 'text') return concat(value.parts.map((part) => replaced(part, from, to)));
  if (value.kind === 'json') return /^[\r\n\t]$/.test(from) ? value : derived(value);
  const text = stringOf(value);
  if (text !== undefined)
    return text.length * (to.length + 1) > MAX_REPLACED_LENGTH
      ? derived(value)
      : known(text.split(from).join(to), placeOf(value));
  const file = to.length >= from.length ? fileIn(value) : undefined;
  return { ...derived(value), breakers: breakersIn(value).replace(from, ''), file };
}

/** At most so many characters or lines of it. */
export function shortened(value: Value, count: number, unit: 'length' | 'lines'): Value {
  const [whole, excerpt] = [fileIn(value), excerptOf(value)];
  if (unit === 'lines' && count === 1) excerpt.breakers = excerpt.breakers?.replace('\n', '');
  if (!whole || !(count > 0)) return excerpt;
  const share = Math.min(1, count / whole[unit]);
  const file = { ...whole, length: Math.floor(whole.length * share), lines: Math.ceil(whole.lines * share) };
  return { ...excerpt, file };
}

/** Known when each part is a known text, or a file that is there now. */
export function textLength(value: Value): Value {
  const lengths = partsOf(value).map((part) =>
    part.kind === 'known' ? (stringOf(part)?.length ?? 0) : (fileIn(part)?.length ?? NaN),
  );
  const length = lengths.reduce((total, each) => total + each, 0);
  return Number.isNaN(length) ? derived(value) : known(length);
}
