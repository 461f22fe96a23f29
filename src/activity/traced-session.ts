import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../../base/errors';
import type { HostId, Places } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import { MEGABYTE } from '../../base/text-file';
import { filesIn, newestFirst, RECENT_SESSIONS, tracesIn } from './records/locations';

/** For all projects together. */
export const MAX_TRACE_BYTES = 200 * MEGABYTE;

function oldSessionsIn(folder: string, endings: readonly string[]): string[] {
  const traces = tracesIn(folder, endings);
  const sessions = new Set(newestFirst(traces.keys()).map((file) => traces.get(file)));
  const kept = [...sessions].slice(0, RECENT_SESSIONS - 1);
  return [...traces].flatMap(([file, session]) => (kept.includes(session) ? [] : [file]));
}

function beyondSizeCap(allTraces: string, endings: readonly string[]): string[] {
  const files = filesIn(allTraces, '').flatMap((folder) => [...tracesIn(folder, endings).keys()]);
  let bytes = 0;
  return newestFirst(files).filter(
    (file) => (bytes += statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_TRACE_BYTES,
  );
}

/** Makes room for a new trace, and returns the arguments that have the host write it. */
export function prepareTrace(places: Places, host: HostId): string[] {
  const { name, records: { traces } = {} } = hosts[host];
  if (!traces) throw new UserError(`${name} cannot write a trace of its hooks.`);
  const folder = traces.folder(places);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of oldSessionsIn(folder, traces.endings)) rmSync(file, { force: true });
  for (const file of beyondSizeCap(dirname(folder), traces.endings)) rmSync(file, { force: true });
  return traces.start(folder, randomUUID());
}
