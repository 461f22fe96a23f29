// A pause gives a handler a condition that no call meets, and keeps the original beside it.
import { UserError } from '../../base/errors';
import { asText, isRecord } from '../../base/json';
import { groupBy } from '../../base/group-by';
import { hosts } from '../../hosts/hosts';
import type { Pausing } from '../../hosts/host';
import { isEditable, type HookEntry, type Source } from '../manifests/manifest';
import { Draft } from '../editing/documents/draft';
import { planOf, type Plan } from '../editing/plan';
import { isPaused, PAUSE_FIELD, untilField } from '../manifests/pause-marker';

export const canPause = ({ source }: HookEntry): boolean =>
  hosts[source.host].pausing !== undefined && isEditable(source);

/** Refuses a file whose host cannot pause. */
export function pausingOf({ host, file }: Source): Pausing {
  const { name, pausing, howToSwitchOff = 'Remove it instead.' } = hosts[host];
  if (pausing) return pausing;
  throw new UserError(`${name} has no way to pause a hook in ${file}. ${howToSwitchOff}`);
}

/** Edits hooks, each in the one draft of its file. */
export function draftsWith(hooks: readonly HookEntry[], edit: (draft: Draft, hook: HookEntry) => void): Draft[] {
  return groupBy(hooks, ({ source }) => source.file).map(([, ofFile]) => {
    const draft = Draft.open(ofFile[0].source);
    draft.editHandlers(ofFile, edit);
    return draft;
  });
}

function pauseHook(draft: Draft, hook: HookEntry, until: number | undefined): void {
  const { field, never } = pausingOf(hook.source);
  const [condition, marker] = [
    [...hook.path, field],
    [...hook.path, PAUSE_FIELD],
  ];
  if (isPaused(hook)) {
    const { until: _earlier, ...kept } = isRecord(hook.fields[PAUSE_FIELD]) ? hook.fields[PAUSE_FIELD] : {};
    return draft.set(marker, { ...kept, ...untilField(until) });
  }
  const original = hook.fields[field];
  const spelling = draft.spellingAt(condition);
  draft.set(condition, never);
  draft.set(marker, {
    ...(original === undefined ? {} : { if: original }),
    ...(spelling === JSON.stringify(original) ? {} : { spelling }),
    ...untilField(until),
  });
}

export function resumeHook(draft: Draft, hook: HookEntry): void {
  if (!isPaused(hook)) return;
  const marker = isRecord(hook.fields[PAUSE_FIELD]) ? hook.fields[PAUSE_FIELD] : {};
  const condition = [...hook.path, pausingOf(hook.source).field];
  draft.remove([...hook.path, PAUSE_FIELD]);
  if (marker.if === undefined) draft.remove(condition);
  else draft.setSpelled(condition, marker.if, asText(marker.spelling) ?? JSON.stringify(marker.if));
}

/** Pausing a paused hook sets its new end. */
export function planPause(hooks: readonly HookEntry[], until: number | undefined): Plan {
  return planOf(draftsWith(hooks, (draft, hook) => pauseHook(draft, hook, until)));
}
