import { withReplacements } from '../../../base/syntax/tree';
import type { Fix } from '../rule';

/** Applies the fixes that don't touch an earlier one. The others wait for a run on the new text. */
export function applyFixes(text: string, fixes: readonly Fix[]): { text: string; applied: Fix[] } {
  const ordered = fixes
    .filter(({ edits }) => edits.length > 0)
    .map((fix) => ({ fix, edits: fix.edits.toSorted((a, b) => a.range.start - b.range.start) }))
    .sort((a, b) => (a.edits[0]?.range.start ?? 0) - (b.edits[0]?.range.start ?? 0));
  const applied: Fix[] = [];
  let position = -1;
  for (const { fix, edits } of ordered) {
    if ((edits[0]?.range.start ?? 0) <= position) continue;
    position = edits.at(-1)?.range.end ?? position;
    applied.push(fix);
  }
  const edits = applied.flatMap((fix) => fix.edits);
  return { text: withReplacements(text, edits), applied };
}
