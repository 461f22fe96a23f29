import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { unlessMissing } from '../../../base/errors';

/** How many of a project's latest transcripts, and of its traces, are used. */
export const RECENT_SESSIONS = 10;

/** A repository may ship a log, so the path in it counts only if it is that session's file in the host's own folder. */
export function vettedTranscript(transcriptFolder: string, session: string, claimed: string): string | undefined {
  const path = resolve(claimed);
  const inPlace = dirname(dirname(path)) === dirname(transcriptFolder) && basename(path) === `${session}.jsonl`;
  return inPlace && !path.includes('\0') ? path : undefined;
}

export function filesIn(folder: string, extension: string): string[] {
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  return names.filter((name) => name.endsWith(extension)).map((name) => join(folder, name));
}

/** A folder's debug files, each with its session. */
export function tracesIn(folder: string, endings: readonly string[]): Map<string, string> {
  return new Map(endings.flatMap((end) => filesIn(folder, end).map((file) => [file, basename(file, end)])));
}

export function newestFirst(files: Iterable<string>): string[] {
  return [...new Set(files)]
    .flatMap((file) => {
      const stats = unlessMissing(() => statSync(file));
      return stats ? [{ file, changedAt: stats.mtimeMs }] : [];
    })
    .sort((a, b) => b.changedAt - a.changedAt)
    .map(({ file }) => file);
}
