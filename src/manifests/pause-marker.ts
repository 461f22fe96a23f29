import { asText, isRecord } from '../../base/json';
import { PAUSED_CONDITION } from '../../hosts/behaviour/matching';
import type { HookEntry } from './manifest';

/** The field, unknown to the host, that holds what a pause has replaced and when it ends. */
export const PAUSE_FIELD = 'hookwrightPause';

/** Whether a pause is written in the handler. A host that ignores `if` runs it all the same. */
export const isPaused = (hook: HookEntry): boolean => hook.fields.if === PAUSED_CONDITION;

/** When a pause ends, in milliseconds. Undefined: when it is resumed. */
export function endOf(marker: unknown): number | undefined {
  const time = Date.parse((isRecord(marker) && asText(marker.until)) || '');
  return Number.isNaN(time) ? undefined : time;
}

export const untilField = (until: number | undefined): { until?: string } =>
  until === undefined ? {} : { until: new Date(until).toISOString() };

/** "until 14:30", with the day when that is not today. */
export function describeEnd(until: number | undefined, now = Date.now()): string {
  if (until === undefined) return 'until resumed';
  const end = new Date(until);
  const day = end.toDateString() === new Date(now).toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const);
  const time = end.toLocaleString(undefined, { ...day, hour: 'numeric', minute: '2-digit' });
  return `until ${time}${until <= now ? ' (expired)' : ''}`;
}

/** A handler's fields as they will be once it is resumed. */
export function unpausedFields(hook: HookEntry): Record<string, unknown> {
  if (!isPaused(hook)) return hook.fields;
  const { if: _paused, [PAUSE_FIELD]: marker, ...fields } = hook.fields;
  return isRecord(marker) && marker.if !== undefined ? { ...fields, if: marker.if } : fields;
}
