import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Places } from '../../contract/places';
import { MEGABYTE } from '../../base/text-file';
import { filesIn, newestFirst, RECENT_SESSIONS, traceFolder, tracesIn } from './records/locations';

/** For all projects together. Claude Code itself holds a running session to two files of about 10 MB. */
export const MAX_TRACE_BYTES = 200 * MEGABYTE;

function oldSessionsIn(folder: string): string[] {
  const traces = tracesIn(folder);
  const sessions = new Set(newestFirst(traces.keys()).map((file) => traces.get(file)));
  const kept = [...sessions].slice(0, RECENT_SESSIONS - 1);
  return [...traces].flatMap(([file, session]) => (kept.includes(session) ? [] : [file]));
}

function beyondSizeCap(allTraces: string): string[] {
  const files = filesIn(allTraces, '').flatMap((folder) => [...tracesIn(folder).keys()]);
  let bytes = 0;
  return newestFirst(files).filter(
    (file) => (bytes += statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_TRACE_BYTES,
  );
}

/**
 * Makes room for a new trace, and returns the arguments that have Claude Code write it.
 * A debug file never names its session, so the id is chosen here and becomes the file's name.
 */
export function prepareTrace(places: Places): string[] {
  const folder = traceFolder(places);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of oldSessionsIn(folder)) rmSync(file, { force: true });
  for (const file of beyondSizeCap(dirname(folder))) rmSync(file, { force: true });
  const session = randomUUID();
  return ['--debug-file', join(folder, `${session}.log`), '--session-id', session];
}
