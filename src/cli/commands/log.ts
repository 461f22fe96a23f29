import { UserError } from '../../../base/errors';
import { singleQuoted } from '../../../base/shell/quoting';
import { DEFAULT_HOST, placesOf, type Places } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import { Attribution } from '../../activity/attribution';
import { History } from '../../activity/history';
import { LiveHistory } from '../../activity/live-history';
import { Profiler } from '../../activity/profile';
import { firingKey, type Firing, type Session } from '../../activity/session';
import { eventLines, profileTable } from '../../activity/terminal-text';
import { prepareTrace } from '../../activity/traced-session';
import { eventRow, type EventRow } from '../../activity/views/events';
import { profileView } from '../../activity/views/profile';
import type { ViewSources } from '../../activity/views/runs';
import { filterOf, type Kind } from '../../activity/views/timeline';
import { shortId } from '../../activity/wording';
import { isOurs } from '../../manifests/hook-name';
import { loadInventory } from '../../manifests/inventory';
import { printable } from '../../wording';
import { UsageError, type Command, type Invocation, type Result } from '../command';
import { warnInSubfolder } from '../subfolder';

const DEFAULT_LIMIT = 40;
const MAX_NOTES = 3;
const KINDS: Kind[] = ['failures', 'decisions', 'slow'];
const NOTHING =
  'Nothing is recorded for this folder. Run "hookwright install" or "hookwright log --trace", then start a session.';
/** The transcript tells of a tool call's hooks only when the call ends. */
const LONGEST_CALL_MS = 60 * 60 * 1000;

function sourcesOf({ sessions, problems, missingCalls, places }: History, invocation: Invocation): ViewSources {
  const wanted = invocation.text('session') ?? '';
  return {
    sessions: sessions.filter(({ id }: Session) => id.startsWith(wanted) || id.endsWith(wanted)),
    problems,
    missingCalls,
    profiler: new Profiler(new Attribution(loadInventory(places))),
    env: invocation.env,
  };
}

/** Oldest first. */
function firingsOf(sources: ViewSources, invocation: Invocation, since = 0): Firing[] {
  const kind = KINDS.find((each) => each === invocation.text('only')) ?? 'all';
  const filter = filterOf({ kind, text: invocation.positionals.join(' ') }, sources) ?? (() => true);
  return sources.sessions
    .filter(({ end }) => end >= since)
    .flatMap(({ firings }) => firings.filter((firing) => firing.end >= since && filter(firing)))
    .sort((a, b) => a.at - b.at);
}

const rowOf = (firing: Firing, sources: ViewSources): EventRow => eventRow(firing, sources, () => true);

/** For each of these sessions whose transcript cannot be read: that, and how to do without it. */
function missingCallNotes(ids: string[], { sessions, missingCalls }: ViewSources): string[] {
  return sessions
    .filter(({ id }) => ids.includes(id))
    .flatMap((session) => {
      const { cause, target } = missingCalls?.(session) ?? {};
      const command = target && `hookwright install --scope ${target.scope} --host ${target.host} --record-calls`;
      return command ? `${shortId(session.id)}: ${cause} To record them with hooks instead, run "${command}".` : [];
    });
}

/** The latest events, for which the transcripts of earlier sessions are read as far back as is needed. */
async function latestFirings(
  history: History,
  invocation: Invocation,
): Promise<{ firings: Firing[]; searched: string[] }> {
  const [limit, sources] = [limitOf(invocation), sourcesOf(history, invocation)];
  const firings = firingsOf(sources, invocation).slice(-limit);
  const since = firings.length < limit ? 0 : (firings[0]?.at ?? 0);
  const searched = sources.sessions.filter(({ end }) => end >= since).map(({ id }) => id);
  if (!history.include(searched)) return { firings, searched };
  await history.refresh();
  return latestFirings(history, invocation);
}

function limitOf(invocation: Invocation): number {
  const limit = invocation.text('limit') ?? String(DEFAULT_LIMIT);
  if (!/^[1-9]\d*$/.test(limit)) throw new UsageError(`--limit takes a number from 1; not "${limit}".`);
  return Number(limit);
}

/** Prints each run once, when its first source tells of it, and each tool event that starts no hook of ours. Ends only with the process. */
async function follow(places: Places, invocation: Invocation): Promise<never> {
  const [limit, since] = [limitOf(invocation), Date.now() - LONGEST_CALL_MS];
  const told = new Set<string>();
  const isNew = (key: string): boolean => told.size < told.add(key).size;
  const news = (sources: ViewSources): Firing[] =>
    firingsOf(sources, invocation, since).flatMap((firing) => {
      const { attribution } = sources.profiler;
      const runs = attribution.observed(firing).flatMap(({ records }) => {
        const keys = records.map(
          ({ recordedIn, start, label }) => `${firing.session} ${firing.event} ${recordedIn} ${start} ${label}`,
        );
        return keys.map(isNew).every(Boolean) ? records : [];
      });
      const isBareCall =
        firing.callId !== undefined &&
        firing.runs.length === 0 &&
        !attribution.expectations.hooksAt(firing, []).some(isOurs);
      return runs.length > 0 || (isBareCall && isNew(firingKey(firing))) ? [{ ...firing, runs }] : [];
    });
  const print = (firings: Firing[], sources: ViewSources): void => {
    for (const firing of firings) {
      const row = rowOf(firing, sources);
      // What is only expected now may be observed a moment later.
      const observed = { ...row, runs: row.runs.filter(({ outcome }) => outcome !== 'expected') };
      if (observed.runs.length === 0 && firing.callId === undefined) continue;
      process.stdout.write(
        `${invocation.format === 'json' ? JSON.stringify(observed) : printable(eventLines(observed))}\n`,
      );
    }
    const sessions = firings.map(({ session }) => session);
    for (const note of missingCallNotes(sessions, sources).filter(isNew)) process.stderr.write(`${printable(note)}\n`);
  };

  let started = false;
  const history = new LiveHistory(places, () => {
    if (!started) return;
    const sources = sourcesOf(history, invocation);
    print(news(sources), sources);
  });
  await history.catchUp();
  started = true;
  const sources = sourcesOf(history, invocation);
  news(sources);
  print(firingsOf(sources, invocation).slice(-limit), sources);
  process.stderr.write("Following this folder's hooks. Press Ctrl+C to stop.\n");
  return new Promise(() => undefined);
}

function traceCommand(places: Places): Result {
  const args = prepareTrace(places, DEFAULT_HOST);
  const command = hosts[DEFAULT_HOST].program?.name;
  const quoted = (word: string): string => (process.platform === 'win32' ? `"${word}"` : singleQuoted(word));
  const words = args.map((word) => (/^[\w./-]+$/.test(word) ? word : quoted(word)));
  return { exitCode: 0, text: printable([command, ...words].join(' ')), json: { command, args } };
}

export const logCommand: Command = {
  name: 'log',
  summary: 'Show which hooks ran, what they decided and how long they took',
  positionals: '[WORD...]',
  options: {
    follow: { type: 'boolean', help: 'Keep printing runs as they happen; with --format json, one object a line' },
    stats: { type: 'boolean', help: 'Per hook: runs, failures, last run, median, p95 and share of the wait' },
    trace: { type: 'boolean', help: 'Print a command that starts a traced session, which times silent hooks too' },
    session: { type: 'string', value: 'ID', help: 'Only this session; the start or end of its id is enough' },
    only: { type: 'string', choices: KINDS, help: 'Only events of this kind' },
    limit: { type: 'string', value: 'N', help: `How many of the latest events to show (default ${DEFAULT_LIMIT})` },
  },
  run: async (invocation) => {
    if (['follow', 'stats', 'trace'].filter((mode) => invocation.flag(mode)).length > 1) {
      throw new UsageError('Use only one of --follow, --stats and --trace.');
    }
    warnInSubfolder(invocation);
    const places = placesOf(invocation.cwd, invocation.env);
    if (invocation.flag('trace')) return traceCommand(places);
    if (invocation.flag('follow')) return follow(places, invocation);

    const history = new History(places);
    await history.refresh();
    const { firings, searched } = invocation.flag('stats')
      ? { firings: [], searched: [] }
      : await latestFirings(history, invocation);
    const sources = sourcesOf(history, invocation);
    if (invocation.text('session') && sources.sessions.length === 0) {
      throw new UserError(
        `No recorded session has the id "${invocation.text('session')}". "hookwright log" shows the ids.`,
      );
    }
    // The host deletes old transcripts, so only the latest few sessions are worth a line each.
    const missing = missingCallNotes(searched, sources).slice(0, MAX_NOTES);
    const unread = sources.problems.map((problem) => `Not read: ${problem}`);
    const result = (text: string, json: object): Result => ({
      exitCode: 0,
      text: printable([sources.sessions.length > 0 ? text : NOTHING, ...unread, ...missing].join('\n')),
      json: { ...json, problems: [...sources.problems, ...missing] },
    });
    if (invocation.flag('stats')) {
      const profile = profileView(sources.sessions, sources);
      return result(profileTable(profile), profile);
    }
    const events = firings.map((firing) => rowOf(firing, sources));
    return result(events.map(eventLines).join('\n') || 'No event matches.', { events });
  },
};
