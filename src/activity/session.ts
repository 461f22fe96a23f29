// Up to three witnesses see one firing of an event, and only some of them know its id. The rest is matched by time.
import type { HostId } from '../../contract/places';
import type { RecordedRun, Sighting } from './records/sighting';

/** One firing of an event, with the hook runs that it started in parallel. */
export interface Firing extends Omit<Sighting, 'run' | 'between' | 'transcript'> {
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

/** The hooks of one firing start together, but two witnesses' clocks start at different points of a launch. */
const SLACK_MS = { sameWitness: 25, otherWitness: 500 };
const MAX_CANDIDATES = 48;

/** The most exact witness goes first, so that the others have something to be matched with. */
function rank({ run }: Sighting): number {
  if (!run) return 4;
  return run.ms === undefined && !run.async ? 3 : ['trace', 'transcript', 'log'].indexOf(run.witness);
}

/** How far a sighting is from a firing, or Infinity when it cannot be of that firing. */
function distance(firing: Firing, { run, subject, callId, at, between }: Sighting): number {
  const differ = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && a !== b;
  if (differ(firing.subject, subject) || differ(firing.callId, callId)) return Infinity;
  const fellows = firing.runs.filter(({ witness }) => witness === run?.witness);
  // The runtime runs once for a firing, and a host runs a command once.
  const repeats = run?.witness === 'log' ? fellows.length > 0 : fellows.some(({ label }) => label === run?.label);
  if (run ? repeats : firing.inConversation) return Infinity;

  const [from, to] = between ?? [at, at];
  const gap = Math.max(0, firing.at - to, from - firing.end);
  if (gap > (fellows.length > 0 ? SLACK_MS.sameWitness : SLACK_MS.otherWitness)) return Infinity;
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

function nearest(firings: readonly Firing[], sighting: Sighting): Firing | undefined {
  const end = countUpTo(firings, (sighting.between?.[1] ?? sighting.at) + SLACK_MS.otherWitness);
  let best: Firing | undefined;
  let least = Infinity;
  for (const firing of firings.slice(Math.max(0, end - MAX_CANDIDATES), end)) {
    const away = distance(firing, sighting);
    if (away < least) [best, least] = [firing, away];
  }
  return best;
}

/** With every field from the start, and a list of the exact size: a long history holds many of these. */
function firingOf(sighting: Sighting): Firing {
  const { session, host, event, subject, at, callId, agentId, continues, summary, payload, run } = sighting;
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

function absorb(firing: Firing, sighting: Sighting): Firing {
  const { run } = sighting;
  firing.subject ??= sighting.subject;
  firing.callId ??= sighting.callId;
  firing.agentId ??= sighting.agentId;
  firing.summary ??= sighting.summary;
  firing.payload ??= sighting.payload;
  firing.continues ||= sighting.continues;
  firing.inConversation ||= !run;
  if (run) firing.runs.push(run);
  firing.end = endOf(firing.end, run);
  return firing;
}

function merge(sightings: readonly Sighting[]): Firing[] {
  const events = new Map<string, { inOrder: Firing[]; byCall: Map<string, Firing> }>();
  for (const sighting of sightings.toSorted((a, b) => rank(a) - rank(b) || a.at - b.at)) {
    const known = events.get(sighting.event) ?? { inOrder: [], byCall: new Map<string, Firing>() };
    events.set(sighting.event, known);
    const { callId } = sighting;
    const found = (callId === undefined ? undefined : known.byCall.get(callId)) ?? nearest(known.inOrder, sighting);
    const firing = found ? absorb(found, sighting) : firingOf(sighting);
    if (!found) known.inOrder.splice(countUpTo(known.inOrder, firing.at), 0, firing);
    if (callId !== undefined) known.byCall.set(callId, firing);
  }
  return [...events.values()].flatMap(({ inOrder }) => inOrder);
}

export function sessionOf(sightings: readonly Sighting[]): Session | undefined {
  const logOnly = sightings.every(({ run }) => run?.witness === 'log');
  const firings = logOnly ? sightings.map(firingOf) : merge(sightings);
  const [first] = firings.sort((a, b) => a.at - b.at);
  if (!first) return undefined;

  let [turn, end] = [0, first.end];
  for (const firing of firings) {
    if (firing.event === 'UserPromptSubmit' && !firing.continues) turn += 1;
    firing.turn = turn;
    end = Math.max(end, firing.end);
  }
  const traced = sightings.some(({ run }) => run?.witness === 'trace');
  return { id: first.session, host: first.host, start: first.at, end, traced, firings };
}

/** Names a firing for as long as it is known, also after more witnesses have been heard. */
export const firingKey = ({ session, event, callId, at }: Firing): string => `${session}/${event}/${callId ?? at}`;
