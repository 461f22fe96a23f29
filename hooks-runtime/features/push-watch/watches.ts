import * as z from 'zod/mini';
import { safeName, type StateStore } from '../../../contract/state-store';

const STATUSES = ['pending', 'passed', 'failed', 'gave up'] as const;

/** One a branch. A newer push replaces it, which ends the older poller. */
export interface Watch {
  /** Tells one poller from the next. */
  id: string;
  branch: string;
  head: string;
  session: string;
  until: number;
  status: (typeof STATUSES)[number];
  /** The end of the status command's output. */
  output?: string;
}

/** The poller's one argument. Its command never comes from the state folder, which a repository could supply. */
export interface PollOrder {
  project: string;
  trusted: boolean;
  root: string;
  watch: Watch;
  /** A shell command, or the path of gh. */
  status: { command: string } | { gh: string };
  intervalMs: number;
}

const watchStore = (state: StateStore): StateStore => state.child('push_watch');

export function readWatches(state: StateStore): Watch[] {
  const store = watchStore(state);
  const text = z.string();
  const schema = z.object({
    id: text,
    branch: text,
    head: text,
    session: text,
    until: z.number(),
    status: z.enum(STATUSES),
    output: z.optional(text),
  });
  return store
    .names()
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => store.read(name, schema) ?? []);
}

export const saveWatch = (state: StateStore, watch: Watch): void =>
  watchStore(state).write(`${safeName(watch.branch)}.json`, watch);

export function describeWatch({ branch, head, status }: Watch): string {
  const what = status === 'gave up' ? 'gave no result' : status === 'pending' ? 'is running' : status;
  return `CI ${what} for ${branch} at ${head.slice(0, 7)}.`;
}
