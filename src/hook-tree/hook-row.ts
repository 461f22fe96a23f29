import { isFailure, type HookProfile, type TriedRun } from '../activity/profile';
import { formatMoment, formatMs } from '../activity/wording';
import { canTryOnHistory } from '../debug/history/find-calls';
import { hosts, hostTitle } from '../../hosts/hosts';
import { isSkipped } from '../../hosts/behaviour/trust';
import type { Hook } from '../manifests/inventory';
import { isEditable, isRunnable } from '../manifests/manifest';
import { isInside } from '../../base/paths';
import type { Places } from '../../contract/places';
import { hookName, hookTarget, isOurs } from '../manifests/hook-name';
import { inactivityLabel, matcherLabel, scopeLabel, sourcePath, typeLabel } from '../manifests/labels';
import { counted } from '../wording';
import { isPaused, unpausedFields } from '../manifests/pause-marker';
import { canPause } from '../pause/pause-hooks';
import type { HookStatus, Row } from './row';

const TYPE_ICONS = new Map([
  ['command', 'terminal'],
  ['http', 'globe'],
  ['prompt', 'comment'],
  ['agent', 'hubot'],
  ['mcp_tool', 'plug'],
  ['module', 'symbol-method'],
]);

function contextOf(hook: Hook): string[] {
  const editable = isEditable(hook.source);
  const words = {
    hook: true,
    editable,
    runnable: isRunnable(hook),
    replayable: canTryOnHistory(hook),
    pausable: canPause(hook) && !isPaused(hook),
    paused: editable && isPaused(hook),
    ours: isOurs(hook),
  };
  return Object.entries(words).flatMap(([word, holds]) => (holds ? word : []));
}

/** A plugin that is being written is seldom enabled in its own repository, and its author still wants its faults. */
const isDraft = ({ inactivity, source }: Hook, { project }: Places): boolean =>
  inactivity === 'plugin-disabled' && isInside(project, source.file);

const skippedBy = ({ trust }: HookStatus): HookStatus['trust'] => (trust && isSkipped(trust) ? trust : undefined);

/** Why a hook will not run, in two or three words. */
export const obstacleOf = (hook: Hook, status: HookStatus): string | undefined =>
  inactivityLabel(hook) ?? skippedBy(status)?.label;

/** Someone has chosen that these do not run. */
const SWITCHED_OFF: readonly Hook['inactivity'][] = ['paused', 'disabled', 'policy', 'plugin-disabled'];

function attentionOf(hook: Hook, status: HookStatus, places: Places): Row['attention'] {
  const isOff = SWITCHED_OFF.includes(hook.inactivity) || status.trust?.status === 'disabled';
  if (isOff && !isDraft(hook, places)) return undefined;
  if (status.findings[0]?.severity === 'error' || status.timing?.failed) return 'error';
  const isHindered = !isOff && obstacleOf(hook, status) !== undefined;
  return isHindered || status.findings[0]?.severity === 'warning' ? 'warning' : undefined;
}

/** A hook's health in a few words, with the icon and tone that go with them. */
function healthOf(
  hook: Hook,
  status: HookStatus,
  places: Places,
): Pick<Row, 'icon' | 'tone'> & { words: (string | undefined)[] } {
  const { findings } = status;
  const inactive = obstacleOf(hook, status);
  const tone = findings[0]?.severity;
  if (tone && tone !== 'hint' && (!inactive || isDraft(hook, places))) {
    const count = findings.filter(({ severity }) => severity === tone).length;
    return { words: [counted(count, tone), inactive], icon: tone, tone };
  }
  if (inactive) return { words: [inactive], icon: isPaused(hook) ? 'debug-pause' : 'circle-slash', tone: 'inactive' };
  if (status.timing?.failed) return { words: [], icon: 'error', tone: 'error' };
  return { words: [], icon: TYPE_ICONS.get(hook.type ?? '') ?? 'question' };
}

export const willRun = (hook: Hook, { tone }: Row): boolean => hook.active && tone !== 'inactive';

function triedTiming({ at, ms, tone, summary }: TriedRun): HookStatus['timing'] {
  return {
    failed: tone === 'error',
    brief: `tried: ${tone === 'error' ? 'failed' : formatMs(ms)}`,
    full: `Tried on a sample at ${formatMoment(at)}, which took ${formatMs(ms)}. ${summary}`,
  };
}

export function timingOf(profile: HookProfile | undefined, tried: TriedRun | undefined): HookStatus['timing'] {
  if (tried && profile?.medianMs === undefined) return triedTiming(tried);
  if (!profile) return undefined;
  const { runs, failures, last, medianMs } = profile;
  const when = formatMoment(last.start);
  const usual = medianMs === undefined ? [] : [`median ${formatMs(medianMs)}`];
  const failed = isFailure(last.outcome);
  const took = last.ms === undefined ? 'ran' : `${formatMs(last.ms)} at`;
  return {
    failed,
    brief: `${failed ? 'failed at' : took} ${when}`,
    full: `Last run ${when}: ${last.outcome}. ${[counted(runs, 'run'), `${failures} failed`, ...usual].join(', ')}.`,
  };
}

/** What a hook is, wherever in its file it stands. */
export function hookKeyOf(hook: Hook): string {
  const { source, event, matcher, type } = hook;
  return JSON.stringify([source.host, source.file, event, matcher, type, hookTarget(hook), unpausedFields(hook).if]);
}

export function hookRow(hook: Hook, status: HookStatus, places: Places): Row {
  const { words, icon, tone } = healthOf(hook, status, places);
  const { source } = hook;
  const obstacle = hook.reason ?? skippedBy(status)?.advice;
  const doubt = status.trust?.status === 'unconfirmed' ? status.trust : undefined;
  const brief = [...words, doubt?.label, status.timing?.brief].filter(Boolean).join(' · ');
  const hookKey = hookKeyOf(hook);
  const condition = hook.condition && !isPaused(hook) && `if ${hook.condition}`;
  return {
    key: hookKey,
    project: places.project,
    hookId: hook.id,
    hookKey,
    label: hookName(hook),
    status: brief,
    description: [
      brief,
      source.owner && `from ${hosts[source.owner].name}`,
      scopeLabel(source),
      typeLabel(hook),
      condition,
    ]
      .filter(Boolean)
      .join(' · '),
    details: [
      obstacle && `Will not run. ${obstacle}`,
      doubt?.advice,
      isDraft(hook, places) ? 'Test Hook runs it as if the plugin were enabled.' : undefined,
      ...status.findings.slice(0, 5).map(({ message }) => message),
      status.timing?.full,
      `${hostTitle(source.host)} · ${sourcePath(source.file, places)}:${hook.line}${isEditable(source) ? '' : ' · read-only'}`,
    ].filter((paragraph) => paragraph !== undefined),
    icon,
    tone,
    attention: attentionOf(hook, status, places),
    context: contextOf(hook),
    open: { file: source.file, line: hook.line },
  };
}

/** Whether every word of a filter occurs in what a hook's row shows or runs. */
export function passesFilter(hook: Hook, row: Row, filter: string): boolean {
  const state = willRun(hook, row) ? '' : 'inactive';
  const { host, file } = hook.source;
  const parts = [row.label, row.description, state, hook.event, matcherLabel(hook), hookTarget(hook), hosts[host].name];
  const text = [...parts, file.split(/[\\/]/).at(-1)].join('\n').toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
