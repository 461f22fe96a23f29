// Hooks with their rows, and what a group says of them.
import type { Places } from '../../contract/places';
import type { Hook } from '../manifests/inventory';
import { hookRow, obstacleOf, willRun } from './hook-row';
import type { Row, StatusOf } from './row';

export interface Entry {
  hook: Hook;
  row: Row;
  /** Why it will not run, in two or three words. */
  obstacle: string | undefined;
}

export function entriesOf(hooks: readonly Hook[], statusOf: StatusOf, places: Places): Entry[] {
  const copies = new Map<string, number>();
  return hooks.map((hook) => {
    const status = statusOf(hook);
    const row = hookRow(hook, status, places);
    const copy = copies.get(row.key) ?? 0;
    copies.set(row.key, copy + 1);
    return { hook, row: { ...row, key: `${row.key} ${copy}` }, obstacle: obstacleOf(hook, status) };
  });
}

/** A group takes the colour of its worst hook, so that a fault can be found in a long or folded tree. */
export const worstTone = (entries: readonly Entry[]): Row['tone'] =>
  (['error', 'warning'] as const).find((tone) => entries.some(({ row }) => row.tone === tone));

export function faultCount(entries: readonly Entry[]): string | undefined {
  const tone = worstTone(entries);
  return tone && `${entries.filter(({ row }) => row.tone === tone).length} with ${tone}s`;
}

export function tally(entries: readonly Entry[]): string {
  const running = entries.filter(({ hook, row }) => willRun(hook, row)).length;
  const faults = faultCount(entries);
  if (running === entries.length) return faults ?? String(running);
  return [`${running} of ${entries.length} active`, faults].filter(Boolean).join(' · ');
}
