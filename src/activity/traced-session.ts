import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Places } from '../../hooks-runtime/contract/places';
import { filesIn, newestFirst, RECENT_SESSIONS, traceFolder } from './records/locations';

/**
 * Makes room for a new trace, and returns the arguments that have Claude Code write it.
 * A debug file never names its session, so the id is chosen here and becomes the file's name.
 */
export function prepareTrace(places: Places): string[] {
  const folder = traceFolder(places);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const old of newestFirst(filesIn(folder, '.log')).slice(RECENT_SESSIONS - 1)) rmSync(old, { force: true });
  const session = randomUUID();
  return ['--debug-file', join(folder, `${session}.log`), '--session-id', session];
}
