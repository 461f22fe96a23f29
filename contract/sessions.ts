import { flatRecord } from '../base/flat-record';
import { HOST_IDS, type HostId } from './places';
import type { StateStore } from './state-store';

export const SESSION_FILE = 'session.json';
export const SESSION_IDLE_LIMIT_MS = 24 * 60 * 60 * 1000;

/** `startedAt` is in epoch milliseconds. */
interface SessionRecord {
  id: string;
  host: HostId;
  startedAt: number;
  ended: boolean;
}

export function readSession(session: StateStore): SessionRecord | undefined {
  const schema = flatRecord<SessionRecord>({
    id: ['string'],
    host: ['string'],
    startedAt: ['number'],
    ended: ['boolean'],
  });
  const record = session.read(SESSION_FILE, schema);
  return record && HOST_IDS.includes(record.host) ? record : undefined;
}

/** Every session's folder, with the time of its last change, newest first. */
export function listSessions(state: StateStore): { name: string; store: StateStore; changedAt: number }[] {
  const sessions = state.child('sessions');
  return sessions
    .names()
    .filter((name) => !name.startsWith('.'))
    .map((name) => {
      const store = sessions.child(name);
      const times = store.names().map((file) => store.stat(file)?.mtimeMs ?? 0);
      return { name, store, changedAt: times.reduce((a, b) => Math.max(a, b), sessions.stat(name)?.mtimeMs ?? 0) };
    })
    .sort((a, b) => b.changedAt - a.changedAt);
}
