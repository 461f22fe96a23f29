// Shared by the extension, the command line and the pages, so it must not import Node.
import { formatClock, formatDuration } from '../../contract/turns';
import { counted } from '../wording';

/** `38 ms`, `1.2 s` or `2m 5s`. */
export function formatMs(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  return ms < 59_950 ? `${(ms / 1000).toFixed(1)} s` : formatDuration(ms / 1000);
}

/** How long the agent waited for an event's hooks. */
export interface Wait {
  /** The longest that any of them was seen to take. Absent when none was timed. */
  ms?: number;
  /** Hooks may have run that were not timed, so the wait may have been longer. */
  untimed: boolean;
}

export const formatWait = (ms: number, untimed: boolean): string => `${untimed ? '≥' : ''}${formatMs(ms)}`;

export const describeWait = (ms: number, untimed: boolean): string =>
  untimed ? `at least ${formatMs(ms)}, as hooks may have run that were not timed` : formatMs(ms);

/** An event's firings. Its wait is the median of those that have a time, which one without hooks has not. */
export interface Firings extends Wait {
  count: number;
  timed: number;
}

const briefCount = (count: number): string => (count < 1000 ? String(count) : `${Math.floor(count / 1000)}k`);

/** `3×`, `3× 48 ms`, or `1 of 3× 48 ms` when the time is that of some firings only. */
export function formatFirings({ count, timed, ms, untimed }: Firings): string {
  if (ms === undefined) return `${briefCount(count)}×`;
  return `${timed < count ? `${briefCount(timed)} of ` : ''}${briefCount(count)}× ${formatWait(ms, untimed)}`;
}

export function describeFirings({ count, timed, ms, untimed }: Firings): string[] {
  if (count === 0) return [];
  const fired = `fired ${counted(count, 'time')}`;
  if (ms === undefined) return [fired];
  return [timed < count ? `${fired}, ${timed} of them timed` : fired, `median wait ${describeWait(ms, untimed)}`];
}

export const formatShare = (share: number): string =>
  share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`;

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** The time of day, with the date unless that is today. */
export function formatMoment(time: number): string {
  const date = new Date(time);
  if (date.toDateString() === new Date().toDateString()) return formatClock(time);
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())} ${formatClock(time)}`;
}

export const shortId = (session: string): string => (session.length > 24 ? session.slice(-8) : session);
