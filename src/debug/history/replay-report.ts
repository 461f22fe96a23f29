import { eventOf, hosts } from '../../../hosts/hosts';
import { formatMoment, formatMs } from '../../activity/wording';
import { hookName } from '../../manifests/hook-name';
import { counted } from '../../wording';
import type { Report, ReportRow, ReportSection, Tone } from '../report';
import { CALL_RESULTS, type CallResult, type PlayedCall, type Replay } from './play-calls';

const MAX_ROWS = 50;

const SECTIONS: Record<CallResult, { title: string; tone: Tone; verb?: string; folded?: true }> = {
  blocked: { title: 'Blocked', tone: 'blocked' },
  failed: { title: 'The hook failed', tone: 'error', verb: 'failed on' },
  asked: { title: 'The user is asked', tone: 'ask', verb: 'asked about' },
  ignored: { title: 'The answer has no effect', tone: 'warning', verb: 'been ignored on' },
  objected: { title: 'Objected to', tone: 'blocked' },
  rewrote: { title: 'Rewritten', tone: 'ok', verb: 'rewritten' },
  approved: { title: 'Approved without asking', tone: 'ok', verb: 'approved' },
  context: { title: 'Context added', tone: 'ok', verb: 'added context to', folded: true },
  passed: { title: 'No objection', tone: 'ok', folded: true },
};

interface Tally {
  calls: number;
  blocked: number;
  asked: number;
  failed: number;
  /** Absent when nothing was played. */
  timing?: { medianMs: number; slowestMs: number; totalMs: number };
}

export function tallyOf(played: readonly PlayedCall[]): Tally {
  const times = played.map(({ ms }) => ms).sort((a, b) => a - b);
  const [medianMs, slowestMs] = [times[Math.floor(times.length / 2)], times.at(-1) ?? 0];
  return {
    calls: played.length,
    blocked: played.filter(({ outcome }) => outcome === 'blocked').length,
    asked: played.filter(({ outcome }) => outcome === 'ask').length,
    failed: played.filter(({ health }) => health === 'failed').length,
    timing: medianMs === undefined ? undefined : { medianMs, slowestMs, totalMs: times.reduce((a, b) => a + b) },
  };
}

function rowOf({ at, tool, input, subagent, result, ms, summary, told }: PlayedCall): ReportRow {
  return {
    tone: SECTIONS[result].tone,
    title: `${tool}: ${input}`,
    facts: [at && formatMoment(at), subagent && 'subagent', formatMs(ms)].filter((fact) => typeof fact === 'string'),
    summary: result === 'passed' ? '' : [summary, told].filter(Boolean).join('. '),
  };
}

function sectionOf(result: CallResult, calls: readonly PlayedCall[]): ReportSection {
  const { title, folded } = SECTIONS[result];
  const rows = calls.slice(-MAX_ROWS).reverse().map(rowOf);
  return { title: calls.length > MAX_ROWS ? `${title}, the latest of ${calls.length}` : title, rows, folded };
}

function emptyNote({ found: { hook, calls, passedOver } }: Replay): string | false {
  const { name } = hosts[hook.source.host];
  return (
    calls.length + passedOver === 0 &&
    `${name} has recorded no ${hook.event} call in this project. Try again after a session here.`
  );
}

export function replayReport(replay: Replay): Report {
  const { found, played } = replay;
  const { hook, calls, passedOver, reason, limited } = found;
  const { blocked, failed, timing } = tallyOf(played);
  const withResult = (wanted: CallResult): PlayedCall[] => played.filter(({ result }) => result === wanted);
  // After a call, a hook can only object.
  const [verb, stopped] = eventOf(hook.source.host, hook.event)?.exit2.blocks
    ? ['blocked', blocked]
    : ['objected to', withResult('objected').length];
  const others = CALL_RESULTS.flatMap((result) => {
    const [{ verb: other }, { length }] = [SECTIONS[result], withResult(result)];
    return other && length > 0 ? `${other} ${length}` : [];
  });
  const notes = [
    played.length < calls.length && `Cancelled after ${played.length} of ${counted(calls.length, 'call')}.`,
    others.length > 0 && `It would have ${new Intl.ListFormat('en-GB').format(others)}.`,
    timing &&
      `It took ${formatMs(timing.medianMs)} on a typical call, ${formatMs(timing.slowestMs)} at most, and ${formatMs(timing.totalMs)} in all.`,
    limited && `Only the latest ${counted(calls.length, 'call')} were taken.`,
    passedOver > 0 &&
      `It does not fire on ${counted(passedOver, calls.length > 0 ? 'other call' : 'recorded call')}.${calls.length > 0 ? '' : ` ${reason}`}`,
    emptyNote(replay),
    timing && 'The hook saw the files as they are now, not as they were at each call.',
  ];
  const playedTone = failed > 0 ? 'warning' : stopped > 0 ? 'blocked' : 'ok';
  return {
    subject: [hosts[hook.source.host].name, hook.event, hookName(hook)].join(' · '),
    tone: timing ? playedTone : 'idle',
    headline: timing
      ? `The hook would have ${verb} ${stopped} of ${counted(played.length, 'call')}`
      : 'No call was played',
    notes: notes.filter((note) => typeof note === 'string'),
    sections: CALL_RESULTS.map((result) => sectionOf(result, withResult(result))),
  };
}
