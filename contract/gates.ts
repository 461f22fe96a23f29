// What the gates keep for one prompt of a session. The next prompt that a person types clears it.
import * as z from 'zod/mini';
import { maskSecrets } from '../base/secrets';
import type { StateStore } from './state-store';

export const OVERRIDE_PREFIX = 'override-gates:';
const OVERRIDE_MS = 60 * 60 * 1000;

export const promptStore = (session: StateStore): StateStore => session.child('prompt');

/** Names the session's current prompt. */
export function epochOf(session: StateStore): string {
  return promptStore(session).read('epoch.json', z.object({ epoch: z.string() }))?.epoch ?? '';
}

export function grantOverride(session: StateStore, reason: string): void {
  promptStore(session).write('override.json', {
    reason: maskSecrets(reason, process.env),
    until: Date.now() + OVERRIDE_MS,
  });
}

/** The user's reason, while the gates are open. */
export function activeOverride(session: StateStore): string | undefined {
  const grant = promptStore(session).read('override.json', z.object({ reason: z.string(), until: z.number() }));
  return grant && Date.now() < grant.until ? grant.reason : undefined;
}

/** The reasons that a gate has given since it last let something through, oldest first. */
export function refusalsOf(session: StateStore, gate: string): string[] {
  return promptStore(session)
    .readLines(`${gate}.jsonl`, z.object({ reason: z.string() }))
    .map(({ reason }) => reason);
}
