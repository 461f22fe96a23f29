// Messages from the runtime to an open editor, and its answers.
import * as z from 'zod/mini';
import { isRunning } from '../base/processes';
import type { StateStore } from './state-store';

export const NOTICES_FOLDER = 'notices';
const EDITORS_FOLDER = 'editors';

export interface Notice {
  severity: 'info' | 'warning';
  text: string;
  /** Epoch milliseconds between which it may be shown. */
  from: number;
  until: number;
  /** It offers Wait, Cancel and Override for this audit. */
  audit?: { session: string; agentId: string };
  /** It offers Approve and Decline. */
  question?: boolean;
}

const STALE_AFTER_MS = 60_000;

/** Each window that has the project open keeps a marker named after its process. */
export function editorIsOpen(state: StateStore): boolean {
  return state.child(EDITORS_FOLDER).names().map(Number).some(isRunning);
}

export function announceEditor(state: StateStore): void {
  const editors = state.child(EDITORS_FOLDER);
  editors.remove(...editors.names().filter((name) => !isRunning(Number(name))));
  editors.claim(String(process.pid));
}

/** Returns the notice's name, or undefined when no editor is open to show it. */
export function postNotice(
  state: StateStore,
  notice: Omit<Notice, 'from' | 'until'> & Partial<Notice>,
  name?: string,
): string | undefined {
  if (!editorIsOpen(state)) return undefined;
  const from = notice.from ?? Date.now();
  const notices = state.child(NOTICES_FOLDER);
  const file = `${name ?? `${Date.now()}-${process.pid}-${notices.names().length}`}.json`;
  notices.write(file, { until: from + STALE_AFTER_MS, ...notice, from });
  return file;
}

export function readNotice(state: StateStore, file: string): Notice | undefined {
  const shape = {
    severity: z.enum(['info', 'warning']),
    text: z.string(),
    from: z.number(),
    until: z.number(),
    audit: z.optional(z.object({ session: z.string(), agentId: z.string() })),
    question: z.optional(z.boolean()),
  };
  return state.child(NOTICES_FOLDER).read(file, z.object(shape));
}

export function answerNotice(state: StateStore, file: string, approved: boolean): void {
  state.child('answers').write(file, { approved });
}

/** An answer counts once. */
export function takeAnswer(state: StateStore, file: string): boolean | undefined {
  const answers = state.child('answers');
  const answer = answers.read(file, z.object({ approved: z.boolean() }));
  if (answer) answers.remove(file);
  return answer?.approved;
}
