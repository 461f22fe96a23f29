import { basename } from 'node:path';
import { errorMessage } from '../../base/errors';
import { CURRENT_LOG, LOG_ARCHIVES, LOG_FOLDER, logArchives } from '../../contract/log';
import type { HostId, Places } from '../../contract/places';
import { StateStore } from '../../contract/state-store';
import { hosts } from '../../hosts/hosts';
import { filesIn, newestFirst, RECENT_SESSIONS, tracesIn, vettedTranscript } from './records/locations';
import { RecordFile } from './records/record-file';
import { readLogLine } from './records/runtime-log';
import type { LineReader, Records } from '../../hosts/behaviour/records';
import { joined, sessionOf, type Session } from './session';

type Readers = Map<string, () => LineReader>;

const MAX_SUBAGENTS = 50;

/** What has happened in a project, from the runtime's log and the host's own records. */
export class History {
  /** The most recently active first. A session that changes is replaced, never altered. */
  sessions: readonly Session[] = [];
  /** The folders in which more may be recorded. */
  folders: string[] = [];
  /** Why some records could not be read. */
  problems: string[] = [];
  /** Only the latest of several log files has been read. */
  partial = false;
  private readonly files = new Map<string, RecordFile>();
  private readonly byId = new Map<string, Session>();
  private readonly loggedTranscripts = new Map<string, { host: HostId; path: string; at: number }>();

  constructor(readonly places: Places) {}

  /** Reads what is new; true if there was any. One call at a time. */
  async refresh(extent: 'latest' | 'all' = 'all'): Promise<boolean> {
    const changed = new Set<string>();
    const log = StateStore.of(this.places).child(LOG_FOLDER);
    this.problems = [];
    this.folders = [log.folder];

    let partial = false;
    const logs = await this.read(() => {
      const all = logFiles(log);
      partial = extent === 'latest' && all.length > 1;
      return new Map((partial ? all.slice(-1) : all).map((path) => [path, () => readLogLine]));
    }, changed);
    for (const session of changed) this.noteTranscript(session);
    const hostRecords = await this.read(
      () =>
        new Map(Object.values(hosts).flatMap(({ id, records }) => (records ? [...this.hostReaders(id, records)] : []))),
      changed,
    );
    for (const [path, file] of this.files) {
      if (logs.has(path) || hostRecords.has(path)) continue;
      for (const session of file.recordedEvents.keys()) changed.add(session);
      this.files.delete(path);
    }

    for (const id of changed) {
      const session = sessionOf(
        joined(Array.from(this.files.values(), ({ recordedEvents }) => recordedEvents.get(id) ?? [])),
      );
      if (session) this.byId.set(id, session);
      else this.byId.delete(id);
    }
    if (changed.size > 0) this.sessions = [...this.byId.values()].sort((a, b) => b.end - a.end);
    const completed = this.partial && !partial;
    this.partial = partial;
    return changed.size > 0 || completed;
  }

  private async read(list: () => Readers, changed: Set<string>): Promise<Readers> {
    const note = (error: unknown): undefined => void this.problems.push(errorMessage(error));
    const readers: Readers = (await Promise.resolve().then(list).catch(note)) ?? new Map();
    for (const [path, newReader] of readers) {
      const file = this.files.get(path) ?? new RecordFile(path, newReader);
      this.files.set(path, file);
      await file.catchUp(changed).catch(note);
    }
    return readers;
  }

  /** A session that started in a subfolder or a worktree keeps its transcript under another name. */
  private noteTranscript(session: string): void {
    if (this.loggedTranscripts.has(session)) return;
    for (const { recordedEvents } of this.files.values()) {
      const claim = recordedEvents.get(session)?.findLast(({ transcript }) => transcript);
      const folder = claim && hosts[claim.host].records?.transcriptFolder(this.places);
      const path = folder && claim.transcript && vettedTranscript(folder, session, claim.transcript);
      if (path) return void this.loggedTranscripts.set(session, { host: claim.host, path, at: claim.at });
    }
  }

  private hostReaders(host: HostId, { transcriptFolder, subagentFolder, transcriptReader, traces }: Records): Readers {
    const folder = transcriptFolder(this.places);
    this.folders.push(folder);
    const readers: Readers = new Map();
    const logged = [...this.loggedTranscripts.values()]
      .filter((one) => one.host === host)
      .sort((a, b) => b.at - a.at)
      .slice(0, RECENT_SESSIONS);
    const transcripts = newestFirst([...filesIn(folder, '.jsonl'), ...logged.map(({ path }) => path)]).slice(
      0,
      RECENT_SESSIONS,
    );
    for (const transcript of transcripts) {
      const subagents = newestFirst(filesIn(subagentFolder(transcript), '.jsonl')).slice(0, MAX_SUBAGENTS);
      const session = basename(transcript, '.jsonl');
      for (const path of [transcript, ...subagents]) readers.set(path, () => transcriptReader(session));
    }
    if (transcripts[0]) this.folders.push(subagentFolder(transcripts[0]));
    if (!traces) return readers;
    const traceFolder = traces.folder(this.places);
    this.folders.push(traceFolder);
    for (const [trace, session] of tracesIn(traceFolder, traces.endings))
      readers.set(trace, () => traces.reader(session));
    return readers;
  }
}

/** Oldest first. */
function logFiles(log: StateStore): string[] {
  const names = [...logArchives(log).slice(-LOG_ARCHIVES), CURRENT_LOG].filter((name) => log.has(name));
  return names.map((name) => log.path(name));
}
