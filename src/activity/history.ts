import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorMessage } from '../../base/errors';
import { CURRENT_LOG, LOG_ARCHIVES, LOG_FOLDER, logArchives } from '../../contract/log';
import type { HostId, Places } from '../../contract/places';
import { StateStore } from '../../contract/state-store';
import { summaryOf } from '../../hosts/wiring/call-summary';
import { hosts } from '../../hosts/hosts';
import { UNNAMED_SESSION, type LineReader, type RecordedEvent, type Summariser } from '../../hosts/behaviour/records';
import { lacksItsTranscript, missingCalls, type MissingCalls } from './missing-calls';
import { recentFiles, transcriptFiles, type HostFile } from './records/host-files';
import { RECENT_SESSIONS, vettedTranscript } from './records/locations';
import { RecordFile } from './records/record-file';
import { readLogLine } from './records/runtime-log';
import { sessionBehind } from './records/unnamed-session';
import { joined, sessionOf, type Session } from './session';

/** Where the log says that a session's transcript is. `path` is absent unless that is in the host's own folder. */
interface LoggedTranscript {
  host: HostId;
  path: string | undefined;
  at: number;
}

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
  private readonly loggedTranscripts = new Map<string, LoggedTranscript>();
  private hostFiles: HostFile[] = [];
  /** The earlier sessions that someone has asked for, with their files once those have been read. */
  private readonly earlier = new Map<string, HostFile[] | undefined>();
  /** Which session each trace has gone on to, where the trace doesn't say. */
  private tracedSessions = new Map<RecordFile, string | undefined>();
  private readonly summarise: Summariser;

  constructor(readonly places: Places) {
    // Masking lists the variables for each call, which is slow on the real environment.
    const env = { ...process.env };
    this.summarise = (call) => summaryOf(call, places.project, env);
  }

  /** Has the next refresh read these sessions' transcripts, however old they are. False if none is left to read. */
  include(sessions: readonly string[]): boolean {
    const read = new Set(this.hostFiles.flatMap(({ kind, session }) => (kind === 'transcript' ? session : [])));
    const unread = sessions.filter(
      (id) => !read.has(id) && !this.earlier.has(id) && this.loggedTranscripts.get(id)?.path,
    );
    for (const id of unread) this.earlier.set(id, undefined);
    return unread.length > 0;
  }

  /** Set where a session's tool calls were left to its transcript, and that cannot be read. */
  readonly missingCalls = (session: Session): MissingCalls | undefined => {
    const cause = this.transcriptFault(session);
    return cause === undefined ? undefined : missingCalls(session, cause, this.places);
  };

  /** Reads what is new; true if there was any. One call at a time. */
  async refresh(extent: 'latest' | 'all' = 'all'): Promise<boolean> {
    const changed = new Set<string>();
    const log = StateStore.of(this.places).child(LOG_FOLDER);
    this.problems = [];
    this.folders = [log.folder];

    const allLogs = this.attempt(() => logFiles(log));
    const partial = extent === 'latest' && allLogs.length > 1;
    const logs = partial ? allLogs.slice(-1) : allLogs;
    for (const path of logs) await this.read(path, () => readLogLine, changed);
    for (const session of changed) this.noteTranscript(session);
    await this.readHostFiles(changed);
    const kept = new Set([...logs, ...this.hostFiles.map(({ path }) => path)]);
    for (const [path, file] of this.files) {
      if (kept.has(path)) continue;
      for (const session of file.recordedEvents.keys()) changed.add(session);
      this.files.delete(path);
    }

    if (changed.size > 0) this.rebuild(changed);
    const completed = this.partial && !partial;
    this.partial = partial;
    return changed.size > 0 || completed;
  }

  private attempt<Item>(list: () => Item[]): Item[] {
    try {
      return list();
    } catch (error) {
      this.problems.push(errorMessage(error));
      return [];
    }
  }

  private async read(path: string, newReader: () => LineReader, changed: Set<string>): Promise<void> {
    const file = this.files.get(path) ?? new RecordFile(path);
    this.files.set(path, file);
    await file.catchUp(newReader, changed).catch((error: unknown) => this.problems.push(errorMessage(error)));
  }

  /** A session that started in a subfolder or a worktree keeps its transcript under another name. */
  private noteTranscript(session: string): void {
    if (this.loggedTranscripts.get(session)?.path) return;
    for (const { recordedEvents } of this.files.values()) {
      const claim = recordedEvents.get(session)?.findLast(({ transcript }) => transcript);
      const folder = claim && hosts[claim.host].records?.transcriptFolder(this.places);
      if (!folder || !claim.transcript) continue;
      const path = vettedTranscript(folder, session, claim.transcript);
      this.loggedTranscripts.set(session, { host: claim.host, path, at: claim.at });
      if (path) return;
    }
  }

  private async readHostFiles(changed: Set<string>): Promise<void> {
    const toRead = Object.values(hosts).flatMap(({ id, records }) =>
      this.attempt(() => {
        if (!records) return [];
        const logged = [...this.loggedTranscripts.values()]
          .filter(({ host }) => host === id)
          .sort((a, b) => b.at - a.at)
          .slice(0, RECENT_SESSIONS)
          .flatMap(({ path }) => path ?? []);
        const { files, folders } = recentFiles(this.places, records, logged, this.summarise);
        this.folders.push(...folders);
        return files;
      }),
    );
    // Read once: a session that goes on is among the latest again.
    for (const [session, known] of this.earlier) {
      const { host, path } = this.loggedTranscripts.get(session) ?? {};
      const records = host && hosts[host].records;
      if (known || !records || !path) continue;
      const files = this.attempt(() => transcriptFiles(path, records, this.summarise));
      this.earlier.set(session, files);
      toRead.push(...files);
    }
    for (const { path, newReader } of toRead) await this.read(path, newReader, changed);
    this.hostFiles = [...toRead, ...[...this.earlier.values()].flatMap((files) => files ?? [])];
  }

  private followTraces(changed: Set<string>): void {
    const before = this.tracedSessions;
    const everything = (): RecordedEvent[][] =>
      [...this.files.values()].flatMap((file) => [...file.recordedEvents.values()]);
    this.tracedSessions = new Map(
      this.hostFiles.flatMap(({ path, likelySession }) => {
        const file = this.files.get(path);
        const unnamed = file?.eventsOf(UNNAMED_SESSION) ?? [];
        return file && unnamed.length > 0
          ? [[file, sessionBehind(unnamed, everything()) ?? likelySession] as const]
          : [];
      }),
    );
    const hasGrown = changed.delete(UNNAMED_SESSION);
    for (const file of new Set([...before.keys(), ...this.tracedSessions.keys()])) {
      const [was, is] = [before.get(file), this.tracedSessions.get(file)];
      for (const session of hasGrown || was !== is ? [was, is] : []) if (session) changed.add(session);
    }
  }

  private rebuild(changed: Set<string>): void {
    this.followTraces(changed);
    for (const id of changed) {
      const named = Array.from(this.files.values(), (file) => file.eventsOf(id));
      const unnamed = [...this.tracedSessions]
        .filter(([, session]) => session === id)
        .map(([file]) => file.eventsOf(UNNAMED_SESSION).map((recorded) => ({ ...recorded, session: id })));
      const session = sessionOf(joined([...named, ...unnamed]));
      if (session) this.byId.set(id, session);
      else this.byId.delete(id);
    }
    this.sessions = [...this.byId.values()].sort((a, b) => b.end - a.end);
  }

  private transcriptFault(session: Session): string | undefined {
    const logged = this.loggedTranscripts.get(session.id);
    if (!logged) return undefined;
    const own = this.hostFiles.filter((file) => file.kind === 'transcript' && file.session === session.id);
    const fault = own.map(({ path }) => this.files.get(path)?.fault).find(Boolean);
    if (fault || !lacksItsTranscript(session)) return fault;
    if (!logged.path) return `it is not in ${dirname(hosts[logged.host].records?.transcriptFolder(this.places) ?? '')}`;
    if (!existsSync(logged.path)) return `${logged.path} cannot be found`;
    // An earlier session's is read only on request.
    return own.length > 0 ? `${logged.path} is not in a form that this Hookwright knows` : undefined;
  }
}

/** Oldest first. */
function logFiles(log: StateStore): string[] {
  const names = [...logArchives(log).slice(-LOG_ARCHIVES), CURRENT_LOG].filter((name) => log.has(name));
  return names.map((name) => log.path(name));
}
