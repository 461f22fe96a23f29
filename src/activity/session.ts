// Up to three sources record one firing of an event, and only some of them know its id. The rest is matched by time.
import type { HostId } from '../../contract/places';
import type { RecordedRun, RecordedEvent } from '../../hosts/behaviour/records';
import { wires } from '../../hosts/wires';

/** One firing of an event, with the hook runs that it started in parallel. */
export interface Firing extends Omit<RecordedEvent, 'run' | 'between' | 'transcript'> {
  end: number;
  /** Counts from 1; 0 is before the first prompt. */
  turn: number;
  runs: RecordedRun[];
  /** The conversation itself shows that it fired. */
  inConversation: boolean;
}

export interface Session {
  id: string;
  host: HostId;
  start: number;
  end: number;
  traced: boolean;
  /** Oldest first. */
  firings: Firing[];
}

/** Many times faster than `flat` on the long lists of a history. */
export const joined = <Item>(lists: readonly Item[][]): Item[] => ([] as Item[]).concat(...lists);

/** The hooks of one firing start together, but two sources' clocks start at different points of a launch. */
export const SLACK_MS = { sameSource: 25, otherSource: 500 };
const MAX_CANDIDATES = 48;

/** The most exact source goes first, so that the others have something to be matched with. */
function rank({ run }: RecordedEvent): number {
  if (!run) return 4;
  return run.ms === undefined && !run.async ? 3 : ['trace', 'transcript', 'log'].indexOf(run.recordedIn);
}

/** How far a recorded event is from a firing, or Infinity when it cannot be of that firing. */
function distance(firing: Firing, { run, subject, callId, at, between }: RecordedEvent): number {
  const differ = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && a !== b;
  if (differ(firing.subject, subject) || differ(firing.callId, callId)) return Infinity;
  const fellows = firing.runs.filter(({ recordedIn }) => recordedIn === run?.recordedIn);
  // The runtime runs once for a firing, and a host runs a command once.
  const repeats = run?.recordedIn === 'log' ? fellows.length > 0 : fellows.some(({ label }) => label === run?.label);
  if (run ? repeats : firing.inConversation) return Infinity;

  const [from, to] = between ?? [at, at];
  const gap = Math.max(0, firing.at - to, from - firing.end);
  if (gap > (fellows.length > 0 ? SLACK_MS.sameSource : SLACK_MS.otherSource)) return Infinity;
  return run?.ms === undefined ? gap : Math.abs(firing.at - at);
}

/** How many of the firings, which are in order, start by a time. */
function countUpTo(firings: readonly Firing[], time: number): number {
  let [low, high] = [0, firings.length];
  while (low < high) {
    const half = (low + high) >>> 1;
    if ((firings[half]?.at ?? 0) <= time) low = half + 1;
    else high = half;
  }
  return low;
}

function nearest(firings: readonly Firing[], recorded: RecordedEvent): Firing | undefined {
  const end = countUpTo(firings, (recorded.between?.[1] ?? recorded.at) + SLACK_MS.otherSource);
  let best: Firing | undefined;
  let least = Infinity;
  for (const firing of firings.slice(Math.max(0, end - MAX_CANDIDATES), end)) {
    const away = distance(firing, recorded);
    if (away < least) [best, least] = [firing, away];
  }
  return best;
}

/** With every field from the start, and a list of the exact size: a long history holds many of these. */
function firingOf(recorded: RecordedEvent): Firing {
  const { session, host, event, subject, at, callId, agentId, continues, summary, payload, run } = recorded;
  const [end, runs] = [endOf(at, run), run ? [run] : []];
  return {
    session,
    host,
    event,
    subject,
    at,
    callId,
    agentId,
    continues,
    summary,
    payload,
    end,
    turn: 0,
    runs,
    inConversation: !run,
  };
}

/** When the agent could go on, given one more run. */
const endOf = (known: number, run: RecordedRun | undefined): number =>
  run?.ms === undefined || run.async ? known : Math.max(known, run.start + run.ms);

function absorb(firing: Firing, recorded: RecordedEvent): Firing {
  const { run } = recorded;
  firing.subject ??= recorded.subject;
  firing.callId ??= recorded.callId;
  firing.agentId ??= recorded.agentId;
  firing.summary ??= recorded.summary;
  firing.payload ??= recorded.payload;
  firing.continues ||= recorded.continues;
  firing.inConversation ||= !run;
  if (run) firing.runs.push(run);
  firing.end = endOf(firing.end, run);
  return firing;
}

function merge(recordedEvents: readonly RecordedEvent[]): Firing[] {
  const events = new Map<string, { inOrder: Firing[]; byCall: Map<string, Firing> }>();
  for (const recorded of recordedEvents.toSorted((a, b) => rank(a) - rank(b) || a.at - b.at)) {
    const known = events.get(recorded.event) ?? { inOrder: [], byCall: new Map<string, Firing>() };
    events.set(recorded.event, known);
    const { callId } = recorded;
    const found = (callId === undefined ? undefined : known.byCall.get(callId)) ?? nearest(known.inOrder, recorded);
    const firing = found ? absorb(found, recorded) : firingOf(recorded);
    if (!found) known.inOrder.splice(countUpTo(known.inOrder, firing.at), 0, firing);
    if (callId !== undefined) known.byCall.set(callId, firing);
  }
  return [...events.values()].flatMap(({ inOrder }) => inOrder);
}

export function sessionOf(recordedEvents: readonly RecordedEvent[]): Session | undefined {
  const logOnly = recordedEvents.every(({ run }) => run?.recordedIn === 'log');
  const firings = logOnly ? recordedEvents.map(firingOf) : merge(recordedEvents);
  const [first] = firings.sort((a, b) => a.at - b.at);
  if (!first) return undefined;

  let [turn, end] = [0, first.end];
  for (const firing of firings) {
    if (firing.event === wires[firing.host].events.prompt && !firing.continues) turn += 1;
    firing.turn = turn;
    end = Math.max(end, firing.end);
  }
  const traced = recordedEvents.some(({ run }) => run?.recordedIn === 'trace');
  return { id: first.session, host: first.host, start: first.at, end, traced, firings };
}

/** Names a firing for as long as it is known, also after more sources have been read. */
export const firingKey = ({ session, event, callId, at }: Firing): string => `${session}/${event}/${callId ?? at}`;
