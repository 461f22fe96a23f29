import * as z from 'zod/mini';
import type { StateStore } from '../../../contract/state-store';

export const FAILURES_FILE = 'api_failure.json';

interface Failures {
  /** The latest one. */
  error: string;
  at: number;
  resumedAt: number[];
}

export function readFailures(session: StateStore): Failures | undefined {
  return session.read(FAILURES_FILE, z.object({ error: z.string(), at: z.number(), resumedAt: z.array(z.number()) }));
}
