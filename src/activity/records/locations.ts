import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { unlessMissing } from '../../../base/errors';
import { userDataFolder, type Places } from '../../../contract/places';
import { realPath } from '../../../base/paths';

/** How many of a project's latest transcripts, and of its traces, are used. */
export const RECENT_SESSIONS = 10;
const MAX_FOLDER_NAME = 200;

const allTranscripts = (places: Places): string => join(places.claudeHome, 'projects');

/** Claude Code's name for a project's folder of transcripts. */
function folderName({ project }: Places): string {
  const real = realPath(project);
  return real
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9]/g, '-')
    .slice(0, MAX_FOLDER_NAME);
}

export const transcriptFolder = (places: Places): string => join(allTranscripts(places), folderName(places));

/** Outside the project: a debug file says much about a session, and no repository should supply or commit one. */
export const traceFolder = (places: Places): string => join(userDataFolder(places), 'traces', folderName(places));

export const subagentFolder = (transcript: string): string =>
  join(dirname(transcript), basename(transcript, '.jsonl'), 'subagents');

/** A repository may ship a log, so the path in it counts only if it is that session's file in the host's own folder. */
export function vettedTranscript(places: Places, session: string, claimed: string): string | undefined {
  const path = resolve(claimed);
  const inPlace = dirname(dirname(path)) === allTranscripts(places) && basename(path) === `${session}.jsonl`;
  return inPlace && !path.includes('\0') ? path : undefined;
}

export function filesIn(folder: string, extension: string): string[] {
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  return names.filter((name) => name.endsWith(extension)).map((name) => join(folder, name));
}

/** A folder's debug files, each with its session. Claude Code renames a full one to `.log.1`, and starts it again. */
export function tracesIn(folder: string): Map<string, string> {
  return new Map(['.log.1', '.log'].flatMap((end) => filesIn(folder, end).map((file) => [file, basename(file, end)])));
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
