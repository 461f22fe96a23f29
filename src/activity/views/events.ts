import type { HostId } from '../../../contract/places';
import type { Hook } from '../../manifests/inventory';
import type { HookRun } from '../attribution';
import { keyOf, slowest, waitOf } from '../profile';
import type { RunOutcome } from '../../../hosts/behaviour/records';
import { firingKey, type Firing } from '../session';
import { detailsOf, expectedDetails, nameOf, outcomeOf, type RunDetails, type Tone, type ViewSources } from './runs';

export interface RunRow {
  key: string;
  hookId?: string;
  name: string;
  /** `expected`: today's settings would run it, and nobody saw it. Such a run never has a time. */
  outcome: RunOutcome | 'expected';
  words: string;
  tone: Tone;
  async: boolean;
  exitCode?: number;
  /** From the start of the event. */
  offsetMs?: number;
  ms?: number;
  /** The agent waited for this one longest. */
  slowest?: boolean;
  details?: RunDetails;
}

export interface EventRow {
  key: string;
  session: string;
  host: HostId;
  turn: number;
  time: number;
  event: string;
  subject?: string;
  summary?: string;
  inSubagent: boolean;
  waitedMs?: number;
  /** Hooks may have run that were not timed, so the wait may have been longer. */
  untimed: boolean;
  runs: RunRow[];
}

export function eventRow(
  firing: Firing,
  { profiler, env }: ViewSources,
  wantsDetails: (key: string) => boolean,
): EventRow {
  const { session, host, turn, at, event, subject, summary } = firing;
  const observed = profiler.attribution.observed(firing);
  const { expectations } = profiler.attribution;
  const waitedFor = slowest(observed);
  const observedRow = (run: HookRun): RunRow => {
    const key = `${firingKey(firing)}/${keyOf(event, run)}`;
    const { text, tone } = outcomeOf(run, firing);
    return {
      key,
      hookId: run.hook?.id,
      name: nameOf(run, env),
      outcome: run.outcome,
      words: text,
      tone,
      async: run.async === true,
      exitCode: run.exitCode,
      offsetMs: run.ms === undefined ? undefined : Math.max(0, run.start - at),
      ms: run.ms,
      slowest: run === waitedFor,
      details: wantsDetails(key) ? detailsOf(run, firing, env) : undefined,
    };
  };
  const expectedRow = (hook: Hook): RunRow => {
    const key = `${firingKey(firing)}/${hook.id}`;
    const words = expectations.meetsCondition(firing, hook) ? 'expected' : 'expected, if its condition held';
    const details = wantsDetails(key) ? expectedDetails(hook, env) : undefined;
    return {
      key,
      hookId: hook.id,
      name: nameOf({ hook }, env),
      outcome: 'expected',
      words,
      tone: 'off',
      async: hook.async,
      details,
    };
  };
  return {
    key: firingKey(firing),
    session,
    host,
    turn,
    time: at,
    event,
    subject,
    summary,
    inSubagent: firing.agentId !== undefined,
    waitedMs: waitedFor?.ms,
    untimed: waitOf(firing, profiler.attribution, observed).untimed,
    runs: [
      ...observed.map(observedRow).sort((a, b) => (b.ms ?? -1) - (a.ms ?? -1)),
      ...expectations.hooksAt(firing, observed).map(expectedRow),
    ],
  };
}
