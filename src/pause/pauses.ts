// The pauses in force in a project, of single hooks and of all, and how they end.
import type { Hook, Inventory } from '../manifests/inventory';
import { Draft } from '../editing/documents/draft';
import type { Plan } from '../editing/plan';
import { endOf, isPaused, PAUSE_FIELD } from '../manifests/pause-marker';
import { resumeAll, switchesOff, type Switch } from './pause-all';
import { canPause, draftsWith, resumeHook } from './pause-hooks';

export interface Pauses {
  hooks: Hook[];
  switches: Switch[];
}

const pauseEndOf = (hook: Hook): number | undefined => endOf(hook.fields[PAUSE_FIELD]);

/** With `endedBy`, only those whose time is up by then. */
export function pausesIn(inventory: Inventory, endedBy?: number): Pauses {
  const counts = (until: number | undefined): boolean => endedBy === undefined || (until ?? Infinity) <= endedBy;
  return {
    hooks: inventory.hooks.filter((hook) => isPaused(hook) && canPause(hook) && counts(pauseEndOf(hook))),
    switches: switchesOff(inventory).filter(({ ours, until }) => ours && counts(until)),
  };
}

/** Infinity when no pause has an end. */
export function nextEnd({ hooks, switches }: Pauses): number {
  const ends = [...hooks.map(pauseEndOf), ...switches.map(({ until }) => until)];
  return ends.reduce<number>((soonest, end) => Math.min(soonest, end ?? Infinity), Infinity);
}

export function planResume({ hooks, switches }: Pauses): Plan {
  const drafts = draftsWith(hooks, resumeHook);
  const switched = switches.map(
    ({ source }) => drafts.find((draft) => draft.source.file === source.file) ?? Draft.open(source),
  );
  const others = drafts.filter((draft) => !switched.includes(draft));
  return { changes: [...others.map((draft) => draft.toChange()), ...switched.map(resumeAll)], warnings: [], notes: [] };
}
