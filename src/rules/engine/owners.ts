import type { HookEntry } from '../../manifests/manifest';
import type { Range } from '../../../base/syntax/tree';

const contains = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** Finds the hooks that a range is about: the handler around it, else its group's, else its event's. */
export function ownersAmong(hooks: readonly HookEntry[]): (range: Range) => string[] {
  const sorted = hooks.toSorted((a, b) => a.range.start - b.range.start);
  const idsUnder = new Map<Range, string[]>();
  for (const { id, group, eventRange } of sorted) {
    for (const place of group ? [group.range, eventRange] : [eventRange]) {
      if (!idsUnder.has(place)) idsUnder.set(place, []);
      idsUnder.get(place)?.push(id);
    }
  }
  return (range) => {
    let low = 0;
    for (let high = sorted.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((sorted[middle]?.range.end ?? 0) <= range.start) low = middle + 1;
      else high = middle;
    }
    const near = sorted.slice(Math.max(0, low - 1), low + 1);
    const handler = near.find((hook) => contains(hook.range, range));
    if (handler) return [handler.id];
    const around = near
      .flatMap(({ group, eventRange }) => (group ? [group.range, eventRange] : [eventRange]))
      .find((place) => contains(place, range));
    return (around && idsUnder.get(around)) ?? [];
  };
}
