// Which of a host's own records are read, and which of its folders are followed.
import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Places } from '../../../contract/places';
import { transcriptsBelow } from '../../../hosts/behaviour/past-calls';
import { UNNAMED_SESSION, type LineReader, type Records, type Summariser } from '../../../hosts/behaviour/records';
import { filesIn, newestFirst, RECENT_SESSIONS, tracesIn } from './locations';

export interface HostFile {
  path: string;
  /** The one that its name gives. */
  session: string;
  kind: 'transcript' | 'trace';
  newReader: () => LineReader;
  /** Takes what it holds of a session that no record names. */
  likelySession?: string;
}

/** A session that has been silent for this long is looked at again only when something else is written. */
const LIVE_MS = 60 * 60 * 1000;

/** A session's transcript, and those of its subagents. */
export function transcriptFiles(transcript: string, records: Records, summarise: Summariser): HostFile[] {
  const session = basename(transcript, '.jsonl');
  const newReader = (): LineReader => records.transcriptReader(session, summarise);
  const paths = [transcript, ...transcriptsBelow(records.subagentFolder(transcript))];
  return paths.map((path) => ({ path, session, kind: 'transcript', newReader }));
}

function traceFiles(folder: string, { endings, reader }: NonNullable<Records['traces']>): HostFile[] {
  const traces = [...tracesIn(folder, endings)];
  return traces.map(([path, session]) => {
    // Once a file has been started again, it may begin in any of the sessions that its process went through.
    const isPart = traces.some(([other, its]) => its === session && other !== path);
    const newReader = (): LineReader => reader(isPart ? UNNAMED_SESSION : session);
    return { path, session, kind: 'trace', newReader, likelySession: isPart ? session : undefined };
  });
}

/** The files of the latest sessions. `logged` are transcripts that may lie outside the project's own folder. */
export function recentFiles(
  places: Places,
  records: Records,
  logged: string[],
  summarise: Summariser,
): { files: HostFile[]; folders: string[] } {
  const { traces } = records;
  const folder = records.transcriptFolder(places);
  const transcripts = newestFirst([...filesIn(folder, '.jsonl'), ...logged]).slice(0, RECENT_SESSIONS);
  const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const live = transcripts.filter((path, age) => age === 0 || Date.now() - changedAt(path) < LIVE_MS);
  const files = transcripts.flatMap((path) => transcriptFiles(path, records, summarise));
  const liveFiles = files.filter(({ session }) => live.some((path) => basename(path, '.jsonl') === session));
  const folders = [folder, ...live.map(records.subagentFolder), ...liveFiles.map(({ path }) => dirname(path))];
  if (!traces) return { files, folders };
  const traceFolder = traces.folder(places);
  return { files: [...files, ...traceFiles(traceFolder, traces)], folders: [...folders, traceFolder] };
}
