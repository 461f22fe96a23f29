// Only what is unfolded is sent to the page, so a long history costs it no more than a short one.
import { isToolMoment, type Moment } from '../../../hosts/event';
import { hosts, momentOfEvent } from '../../../hosts/hosts';
import type { MissingCalls } from '../missing-calls';
import { isFailure, slowest, SLOW_MS, waitOf } from '../profile';
import type { Firing, Session } from '../session';
import { eventRow, type EventRow } from './events';
import { sessionLabel } from './lifecycle';
import { profileView, type ProfileView } from './profile';
import { nameOf, type ViewSources } from './runs';

export type Kind = 'all' | 'failures' | 'decisions' | 'slow';

export interface TimelineQuery {
  /** Absent: all sessions. */
  session?: string;
  kind: Kind;
  /** Words that must all occur in an event, its tool or summary, or the name of a hook that ran. */
  text: string;
  /** The sessions, turns and runs that the user has folded or unfolded, by key. */
  open: Record<string, boolean>;
  /** How many more pages of a list to show, by the key of what holds it; the list of sessions has the empty key. */
  more: Record<string, number>;
}

interface Page<Item> {
  items: Item[];
  hasMore: boolean;
}

interface Group<Item> {
  key: string;
  title: string;
  start: number;
  ms: number;
  events: number;
  /** Absent while folded. */
  content?: Page<Item>;
}

export type TurnGroup = Group<EventRow> & { waitedMs: number; untimed: boolean; failures: number };

export type SessionGroup = Group<TurnGroup> & { missingCalls?: MissingCalls };

export interface TimelineView {
  choices: [id: string, label: string][];
  sessions: Page<SessionGroup>;
  profile: ProfileView;
  problems: string[];
}

const PAGE = { sessions: 20, turns: 25, events: 100, choices: 50 };
const OPEN_TURNS = 2;

/** A test for the query's filters, or undefined when it has none. */
export function filterOf(
  { kind, text }: Pick<TimelineQuery, 'kind' | 'text'>,
  { profiler, env }: ViewSources,
): ((firing: Firing) => boolean) | undefined {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  if (kind === 'all' && words.length === 0) return undefined;
  return (firing) => {
    const runs = profiler.attribution.observed(firing);
    if (kind === 'failures' && !runs.some(({ outcome }) => isFailure(outcome))) return false;
    if (
      kind === 'decisions' &&
      !runs.some(({ outcome }) => ['blocked', 'stopped', 'asked', 'context'].includes(outcome))
    )
      return false;
    if (kind === 'slow' && (slowest(runs)?.ms ?? 0) <= SLOW_MS) return false;
    const names = words.length > 0 ? runs.map((run) => nameOf(run, env)) : [];
    const said = [firing.event, firing.subject, firing.summary, ...names].join(' ').toLowerCase();
    return words.every((word) => said.includes(word));
  };
}

const TURN_BOUNDS = new Set<Moment | undefined>(['prompt', 'stop', 'turn-failure', 'interrupt']);

function isPartOfTurn({ host, event }: Firing): boolean {
  const moment = momentOfEvent(host, event);
  return TURN_BOUNDS.has(moment) || isToolMoment(moment);
}

/** Newest first. */
function turnsOf(firings: readonly Firing[]): [Firing, ...Firing[]][] {
  const turns: [Firing, ...Firing[]][] = [];
  for (const firing of firings) {
    const latest = turns.at(-1);
    if (latest?.[0].turn === firing.turn) latest.push(firing);
    else turns.push([firing]);
  }
  return turns.reverse();
}

/** The sessions whose transcripts a view needs: those that it lists, or all while they are searched. */
export const sessionsInTimeline = (query: TimelineQuery, view: TimelineView, all: readonly Session[]): string[] =>
  query.text.trim() && !query.session ? all.map(({ id }) => id) : view.sessions.items.map(({ key }) => key);

export function timelineView(query: TimelineQuery, sources: ViewSources): TimelineView {
  const { attribution } = sources.profiler;
  const filter = filterOf(query, sources);
  const limit = (key: string, size: number): number => size * (1 + (query.more[key] ?? 0));

  const turnGroup = (firings: [Firing, ...Firing[]], age: number, hasGaps: boolean): TurnGroup => {
    const [{ session, turn, at }] = firings;
    const key = `${session}/${turn}`;
    const runs = firings.map((firing) => attribution.observed(firing));
    const shown = firings.slice(-limit(key, PAGE.events));
    const rows = (): EventRow[] => shown.map((firing) => eventRow(firing, sources, (run) => query.open[run] === true));
    // What follows a turn's Stop, such as the session's end or its resumption, costs the turn no time.
    const last = firings.findLast(isPartOfTurn);
    const waits = firings
      .slice(0, last && firings.indexOf(last) + 1)
      .map((firing, index) => waitOf(firing, attribution, runs[index]));
    return {
      key,
      title: turn === 0 ? 'Before the first prompt' : `Turn ${turn}`,
      start: at,
      ms: Math.max(0, (last?.end ?? at) - at),
      events: firings.length,
      waitedMs: waits.reduce((total, { ms = 0 }) => total + ms, 0),
      untimed: (hasGaps && last !== undefined) || waits.some(({ untimed }) => untimed),
      failures: runs.flat().filter(({ outcome }) => isFailure(outcome)).length,
      content:
        (query.open[key] ?? age < OPEN_TURNS) ? { items: rows(), hasMore: shown.length < firings.length } : undefined,
    };
  };

  const sessionGroup = (session: Session, age: number): SessionGroup => {
    const { id: key, start, end } = session;
    const firings = filter ? session.firings.filter(filter) : session.firings;
    const title = `${hosts[session.host].name} · ${sessionLabel(session)}`;
    const group = { key, title, start, ms: end - start, events: firings.length };
    if (!(query.open[key] ?? age === 0)) return group;
    const turns = turnsOf(firings);
    const shown = turns.slice(0, limit(key, PAGE.turns));
    const hasGaps = attribution.expectations.mayHaveUnrecordedEvents(session);
    const items = shown.map((turn, index) => turnGroup(turn, index, hasGaps));
    const content = { items, hasMore: shown.length < turns.length };
    return { ...group, content, missingCalls: sources.missingCalls?.(session) };
  };

  const chosen = sources.sessions.filter(({ id }) => id === query.session);
  const sessions = chosen.length > 0 ? chosen : sources.sessions;
  const matching = filter ? sessions.filter(({ firings }) => firings.some(filter)) : sessions;
  const shown = matching.slice(0, limit('', PAGE.sessions));
  return {
    choices: sources.sessions.slice(0, PAGE.choices).map((session) => [session.id, sessionLabel(session)]),
    sessions: { items: shown.map(sessionGroup), hasMore: shown.length < matching.length },
    profile: profileView(sessions, sources),
    problems: sources.problems,
  };
}
