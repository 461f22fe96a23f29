// Three-way merges: what two sides have each made of one base, put together.
import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import { isRecord } from './json';

/** Both sides changed the same thing, in different ways. */
export class Conflict extends Error {}

/** Past this the sides count as in conflict, which keeps the cost linear. */
const MAX_EDIT_LENGTH = 2000;

/** The base's items from `start` to `end` give way to `items`. */
interface Hunk<Item> {
  start: number;
  end: number;
  items: Item[];
}

interface SequenceOptions<Item> {
  /** Where one side's change and the other's insertion touch, either could come first. */
  swapsTouching?: boolean;
  /** For one item that both sides replaced. */
  mergeItem?: (base: Item, ours: Item, theirs: Item) => Item;
}

function hunksOf<Item>(base: Item[], changed: Item[]): Hunk<Item>[] {
  // Without their common ends, an edited twin could pass for one new item and one that is gone.
  const shorter = Math.min(base.length, changed.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isDeepStrictEqual(base[head], changed[head])) head++;
  while (head + tail < shorter && isDeepStrictEqual(base.at(-1 - tail), changed.at(-1 - tail))) tail++;
  const middleOf = (items: Item[]): Item[] => items.slice(head, items.length - tail);
  const parts = diffArrays(middleOf(base), middleOf(changed), {
    comparator: isDeepStrictEqual,
    maxEditLength: MAX_EDIT_LENGTH,
  });
  if (!parts) throw new Conflict();
  const hunks: Hunk<Item>[] = [];
  let position = head;
  for (const { added, removed, value } of parts) {
    const start = position;
    if (!added) position += value.length;
    if (!added && !removed) continue;
    const begun = hunks.at(-1)?.end === start ? hunks.pop() : undefined;
    hunks.push({ start: begun?.start ?? start, end: position, items: added ? value : (begun?.items ?? []) });
  }
  return hunks;
}

export function mergeSequences<Item>(
  base: Item[],
  ours: Item[],
  theirs: Item[],
  { swapsTouching, mergeItem }: SequenceOptions<Item> = {},
): Item[] {
  if (isDeepStrictEqual(ours, theirs)) return theirs;
  const joined = (first: Hunk<Item>, second: Hunk<Item>): Item[] => {
    // Of two equal items, each side may have meant to remove another.
    if (first.items.length > 0 && isDeepStrictEqual(first, second)) return first.items;
    if (first.end === second.start) {
      const hasInsertion = first.start === first.end || second.start === second.end;
      return swapsTouching && hasInsertion ? [...second.items, ...first.items] : [...first.items, ...second.items];
    }
    const sides = [base.slice(first.start, Math.max(first.end, second.end)), first.items, second.items];
    if (!mergeItem || sides.some(({ length }) => length !== 1)) throw new Conflict();
    return [mergeItem(...(sides.flat() as [Item, Item, Item]))];
  };
  const hunks: Hunk<Item>[] = [];
  const all = [...hunksOf(base, ours), ...hunksOf(base, theirs)].sort((a, b) => a.start - b.start || a.end - b.end);
  for (const hunk of all) {
    const last = hunks.at(-1);
    if (last && last.end >= hunk.start) Object.assign(last, { items: joined(last, hunk), end: hunk.end });
    else hunks.push(hunk);
  }
  const pieces = hunks.flatMap(({ start, items }, index) => [base.slice(hunks[index - 1]?.end, start), items]);
  return [...pieces, base.slice(hunks.at(-1)?.end)].flat();
}

/** Of JSON-like values, key by key and item by item. Undefined stands for an absent one. */
export function mergeValues(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (isDeepStrictEqual(base, ours) || isDeepStrictEqual(ours, theirs)) return theirs;
  if (isDeepStrictEqual(base, theirs)) return ours;
  const [baseList = [], ourList = []] = [base, ours];
  if (Array.isArray(baseList) && Array.isArray(ourList) && Array.isArray(theirs))
    return mergeSequences<unknown>(baseList, ourList, theirs, { mergeItem: mergeValues });
  const [baseRecord = {}, ourRecord = {}] = [base, ours];
  if (!isRecord(baseRecord) || !isRecord(ourRecord) || !isRecord(theirs)) throw new Conflict();
  const members = Object.keys({ ...theirs, ...ourRecord }).map(
    (key) => [key, mergeValues(baseRecord[key], ourRecord[key], theirs[key])] as const,
  );
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}
