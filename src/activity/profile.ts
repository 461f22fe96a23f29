import { isOurCommand } from '../../contract/registration';
import { eventOf, isToolEvent } from '../../hosts/hosts';
import type { Hook } from '../manifests/inventory';
import type { Attribution, HookRun } from './attribution';
import type { RunOutcome } from '../../hosts/behaviour/records';
import { joined, type Firing, type Session } from './session';
import type { Wait } from './wording';

export const SLOW_MS = 500;
/** With fewer runs than this, the 95th percentile is just the one slowest run. */
const RUNS_FOR_P95 = 20;
/** Our own first runs start the checkers, which later ones find warm. */
const WARM_UP_RUNS = 5;

export interface HookProfile {
  /** The hook's id, or for one that the settings no longer hold, its event and recorded name. */
  key: string;
  hook: Hook | undefined;
  event: string;
  runs: number;
  /** Crashes and timeouts. A block is a decision, not a failure. */
  failures: number;
  last: HookRun;
  /** Absent when no run was timed. */
  medianMs?: number;
  p95Ms?: number;
  /** Hooks run in parallel, so each wait is charged to the slowest of them alone. */
  waitedMs: number;
  /** Of all the time that the agent waited for hooks, from 0 to 1. */
  share: number;
  /** The agent waits for it on tool calls, and for longer than `SLOW_MS`. */
  slow: boolean;
}

/** One run on a sample, which the user asked for. No agent waited for it. */
export interface TriedRun {
  at: number;
  ms: number;
  tone: 'ok' | 'warning' | 'error';
  /** What the host would make of its answer. */
  summary: string;
}

export const wasSlowWhenTried = ({ source, event, async }: Hook, { ms }: TriedRun): boolean =>
  isToolEvent(eventOf(source.host, event)) && !async && ms > SLOW_MS;

interface Profile {
  /** The longest waited for first. */
  hooks: HookProfile[];
  waitedMs: number;
}

interface Tally extends Pick<HookProfile, 'event' | 'runs' | 'failures' | 'last' | 'waitedMs'> {
  perTool: boolean;
  durations: number[];
}

export const isFailure = (outcome: RunOutcome): boolean => outcome === 'failed' || outcome === 'timed-out';

export const keyOf = (event: string, { hook, label }: HookRun): string => hook?.id ?? `${event} ${label}`;

/** The run that held the agent up. */
export function slowest(runs: readonly HookRun[]): HookRun | undefined {
  let found: HookRun | undefined;
  for (const run of runs) if (!run.async && (run.ms ?? -1) > (found?.ms ?? -1)) found = run;
  return found;
}

export function waitOf(firing: Firing, attribution: Attribution, runs = attribution.observed(firing)): Wait {
  const untimed =
    runs.some(({ ms, async }) => ms === undefined && !async) ||
    attribution.expectations.mayHaveWaitedUnseen(firing, runs);
  return { ms: slowest(runs)?.ms, untimed };
}

function tallySession({ firings, host }: Session, attribution: Attribution): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const firing of firings) {
    const { event } = firing;
    const runs = attribution.observed(firing);
    const waitedFor = slowest(runs);
    for (const run of runs) {
      const key = keyOf(event, run);
      let tally = tallies.get(key);
      if (!tally) {
        const perTool = isToolEvent(eventOf(host, event));
        tally = { event, perTool, runs: 0, failures: 0, last: run, waitedMs: 0, durations: [] };
        tallies.set(key, tally);
      }
      tally.runs += 1;
      tally.last = run;
      if (isFailure(run.outcome)) tally.failures += 1;
      if (run.ms !== undefined) tally.durations.push(run.ms);
      if (run === waitedFor) tally.waitedMs += run.ms ?? 0;
    }
  }
  return tallies;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function summarise(key: string, tallies: [Tally, ...Tally[]], allWaitedMs: number): HookProfile {
  const { event, perTool, last } = tallies.reduce((a, b) => (b.last.start > a.last.start ? b : a));
  const sorted = new Float64Array(joined(tallies.map(({ durations }) => durations))).sort();
  // By nearest rank, so that each figure is a time that some run really took.
  const percentile = (fraction: number): number | undefined => sorted[Math.ceil(sorted.length * fraction) - 1];
  const [medianMs, p95Ms] = [percentile(0.5), percentile(0.95)];
  const warmingUp = sorted.length < WARM_UP_RUNS && (last.recordedIn === 'log' || isOurCommand(last.label));
  const waitedMs = sum(tallies.map((tally) => tally.waitedMs));
  return {
    key,
    hook: last.hook,
    event,
    runs: sum(tallies.map(({ runs }) => runs)),
    failures: sum(tallies.map(({ failures }) => failures)),
    last,
    medianMs,
    p95Ms,
    waitedMs,
    share: allWaitedMs === 0 ? 0 : waitedMs / allWaitedMs,
    slow: perTool && !last.async && !warmingUp && ((sorted.length >= RUNS_FOR_P95 ? p95Ms : medianMs) ?? 0) > SLOW_MS,
  };
}

/** Profiles sessions against one set of hooks, and counts a session again only after it has changed. */
export class Profiler {
  private readonly tallies = new WeakMap<Session, Map<string, Tally>>();

  constructor(readonly attribution: Attribution) {}

  profile(sessions: readonly Session[]): Profile {
    const byKey = new Map<string, [Tally, ...Tally[]]>();
    let waitedMs = 0;
    for (const session of sessions) {
      const tallies = this.tallies.get(session) ?? tallySession(session, this.attribution);
      this.tallies.set(session, tallies);
      for (const [key, tally] of tallies) {
        if (!byKey.get(key)?.push(tally)) byKey.set(key, [tally]);
        waitedMs += tally.waitedMs;
      }
    }
    const hooks = [...byKey].map(([key, tallies]) => summarise(key, tallies, waitedMs));
    return { hooks: hooks.sort((a, b) => b.waitedMs - a.waitedMs || b.runs - a.runs), waitedMs };
  }
}
