import { flatRecord, listField } from '../base/flat-record';
import type { StateStore } from './state-store';

export const TURN_FILE = 'turn.json';
export const DURATIONS_FILE = 'turn_durations.json';
export const DURATIONS_KEPT = 10;

/** A session's latest turn. Times are epoch milliseconds; a running turn has no end. */
interface Turn {
  number: number;
  startedAt: number;
  endedAt?: number;
}

export function readTurn(session: StateStore): Turn | undefined {
  return session.read(
    TURN_FILE,
    flatRecord<Turn>({ number: ['number'], startedAt: ['number'], endedAt: ['number', 'undefined'] }),
  );
}

/** The project's latest turn durations in seconds, oldest first. */
export function readDurations(state: StateStore): number[] {
  return (
    state
      .read(
        DURATIONS_FILE,
        listField('durations', (item) => typeof item === 'number'),
      )
      ?.slice(-DURATIONS_KEPT) ?? []
  );
}

/** `45s`, `2m`, `1m 23s`, `2h` or `2h 5m`, rounded down. */
export function formatDuration(seconds: number): string {
  const whole = Math.floor(seconds);
  if (whole < 60) return `${whole}s`;
  const [large, small, units] =
    whole < 3600 ? [whole / 60, whole % 60, 'ms'] : [whole / 3600, Math.floor((whole % 3600) / 60), 'hm'];
  return `${Math.floor(large)}${units[0]}${small ? ` ${small}${units[1]}` : ''}`;
}

/** The local time of day, as `20:17:31`. */
export const formatClock = (time: number): string => new Date(time).toTimeString().slice(0, 8);
