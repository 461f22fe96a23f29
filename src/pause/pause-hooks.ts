// A pause gives a handler an `if` that no call meets, and keeps the original beside it.
import { UserError } from '../../base/errors';
import { asText, isRecord } from '../../base/json';
import { groupBy } from '../../base/group-by';
import { PAUSED_CONDITION } from '../../hosts/condition';
import { isEditable, type HookEntry } from '../manifests/manifest';
import { Draft } from '../editing/documents/draft';
import { planOf, type Plan } from '../editing/plan';
import { isPaused, PAUSE_FIELD, untilField } from '../manifests/pause-marker';

export const canPause = ({ source }: HookEntry): boolean => source.host === 'claude' && isEditable(source);

/** Edits hooks, each in the one draft of its file. */
export function draftsWith(hooks: readonly HookEntry[], edit: (draft: Draft, hook: HookEntry) => void): Draft[] {
  return groupBy(hooks, ({ source }) => source.file).map(([, ofFile]) => {
    const draft = Draft.open(ofFile[0].source);
    draft.editHandlers(ofFile, edit);
    return draft;
  });
}

function pauseHook(draft: Draft, hook: HookEntry, until: number | undefined): void {
  const [condition, marker] = [
    [...hook.path, 'if'],
    [...hook.path, PAUSE_FIELD],
  ];
  if (isPaused(hook)) {
    const { until: _earlier, ...kept } = isRecord(hook.fields[PAUSE_FIELD]) ? hook.fields[PAUSE_FIELD] : {};
    return draft.set(marker, { ...kept, ...untilField(until) });
  }
  const original = hook.fields.if;
  const spelling = draft.spellingAt(condition);
  draft.set(condition, PAUSED_CONDITION);
  draft.set(marker, {
    ...(original === undefined ? {} : { if: original }),
    ...(spelling === JSON.stringify(original) ? {} : { spelling }),
    ...untilField(until),
  });
}

export function resumeHook(draft: Draft, hook: HookEntry): void {
  if (!isPaused(hook)) return;
  const marker = isRecord(hook.fields[PAUSE_FIELD]) ? hook.fields[PAUSE_FIELD] : {};
  const condition = [...hook.path, 'if'];
  draft.remove([...hook.path, PAUSE_FIELD]);
  if (marker.if === undefined) draft.remove(condition);
  else draft.setSpelled(condition, marker.if, asText(marker.spelling) ?? JSON.stringify(marker.if));
}

/** Pausing a paused hook sets its new end. */
export function planPause(hooks: readonly HookEntry[], until: number | undefined): Plan {
  const codexHook = hooks.find(({ source }) => source.host === 'codex');
  if (codexHook) {
    throw new UserError(`Codex has no way to pause a hook in ${codexHook.source.file}. Turn it off in Codex's /hooks.`);
  }
  return planOf(draftsWith(hooks, (draft, hook) => pauseHook(draft, hook, until)));
}
