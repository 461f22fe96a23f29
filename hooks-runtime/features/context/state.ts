import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import type { Places } from '../../../contract/places';
import type { StateStore } from '../../../contract/state-store';

export const COUNTER_FILE = 'context_prompts.json';

/** The prompts since the file was last given. */
export function promptsSince(session: StateStore): number {
  return session.read(COUNTER_FILE, z.object({ prompts: z.number().check(z.minimum(0)) }))?.prompts ?? 0;
}

export function contextFile(file: string, { home, project }: Places): string {
  return file.startsWith('~/') ? join(home, file.slice(2)) : resolve(project, file);
}
