import type { Fix } from '../rule';

/** Applies the fixes that don't touch an earlier one. The others wait for a run on the new text. */
export function applyFixes(text: string, fixes: readonly Fix[]): { text: string; applied: Fix[] } {
  const ordered = fixes
    .filter(({ edits }) => edits.length > 0)
    .map((fix) => ({ fix, edits: fix.edits.toSorted((a, b) => a.range.start - b.range.start) }))
    .sort((a, b) => (a.edits[0]?.range.start ?? 0) - (b.edits[0]?.range.start ?? 0));
  const applied: Fix[] = [];
  let result = '';
  let position = 0;
  for (const { fix, edits } of ordered) {
    if (applied.length > 0 && (edits[0]?.range.start ?? 0) <= position) continue;
    for (const { range, text: replacement } of edits) {
      result += text.slice(position, range.start) + replacement;
      position = range.end;
    }
    applied.push(fix);
  }
  return { text: result + text.slice(position), applied };
}
