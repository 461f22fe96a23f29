import * as z from 'zod/mini';
import { HOST_IDS, type HostId } from './places';
import type { StateStore } from './state-store';

export const SESSION_FILE = 'session.json';
export const SESSION_IDLE_LIMIT_MS = 24 * 60 * 60 * 1000;

/** Times are epoch milliseconds. `seenAt` moves with prompts and stops, not with tool calls. */
export interface SessionRecord {
  id: string;
  host: HostId;
  startedAt: number;
  seenAt: number;
  ended: boolean;
}

export function readSession(session: StateStore): SessionRecord | undefined {
  const shape = {
    id: z.string(),
    host: z.enum(HOST_IDS),
    startedAt: z.number(),
    seenAt: z.number(),
    ended: z.boolean(),
  };
  return session.read(SESSION_FILE, z.object(shape));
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
