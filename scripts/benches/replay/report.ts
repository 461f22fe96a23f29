import { median, ratio, type Figure } from '../../support/measure';
import type { Problem } from './problems';
import type { ScoredTurn } from './score';

const MOST_INTERRUPTED_PERCENT = 4.99;
const LEAST_TOLD_PERCENT = 98;
const LEAST_SPEED_UP = 10;

/** A share of nothing is no number, and so misses its target. */
function share(name: string, part: number, whole: number): Figure {
  const detail = whole > 0 ? `${part} of ${whole}` : 'there were none to count: replay more commits';
  return { name, value: (100 * part) / whole, unit: '%', detail };
}

export function figuresOf(turns: ScoredTurn[], sources: RegExp, coldMs: number, canBeWarm: boolean): Figure[] {
  const whole = turns.filter(({ isWhole }) => isWhole);
  const halves = turns.filter(({ isWhole }) => !isWhole);
  const count = (some: ScoredTurn[], kind: 'unconfirmed' | 'old' | 'real' | 'missed') =>
    some.flatMap((turn) => turn[kind]).length;
  const none = (name: string, value: number): Figure => ({ name, value, unit: 'lines', atMost: 0 });

  // Calls on other files are quick and quiet, and would flatter the figures.
  const calls = whole.flatMap((turn) => turn.calls).filter(({ file }) => sources.test(file));
  const editTimes = calls.filter(({ tool }) => tool !== 'Bash').map(({ ms }) => ms);
  const interrupted = whole.flatMap(({ premature }) => premature).filter((told) => told.length > 0).length;
  const stopTimes = turns.map(({ stop }) => stop.ms);
  const real = count(halves, 'real');
  return [
    {
      ...share('Calls interrupted by a finding that later edits removed', interrupted, calls.length),
      atMost: MOST_INTERRUPTED_PERCENT,
    },
    none('Told at Stop but not by the cold checkers, whole commits', count(whole, 'unconfirmed')),
    none('Told at Stop but not by the cold checkers, half-applied commits', count(halves, 'unconfirmed')),
    none('Told at Stop but older than the turn', count(turns, 'old')),
    {
      ...share('Real errors of half-applied commits that were told', real - count(halves, 'missed'), real),
      atLeast: LEAST_TOLD_PERCENT,
    },
    ratio('Median Stop to a cold run', median(stopTimes), coldMs),
    ratio('Slowest Stop to a cold run', Math.max(...stopTimes), coldMs, 1),
    {
      ...ratio('A cold run to the median edit', coldMs, median(editTimes)),
      atLeast: canBeWarm ? LEAST_SPEED_UP : undefined,
    },
    { name: 'Slowest edit', value: Math.max(...editTimes), unit: 'ms' },
    { name: 'Peak memory', value: Math.max(...turns.map(({ peakMb }) => peakMb)), unit: 'MB' },
  ];
}

const describe = (label: string) => (problem: Problem) =>
  `    ${label}: ${problem.file}:${problem.line} ${problem.message}\n      | ${problem.code}`;

/** Every problem that counts against a target, and every notice, under the turn's title. */
export function faultsOf(turn: ScoredTurn, coldMs: number): string[] {
  const { calls, stop } = turn;
  const notices = [...calls, stop].flatMap(({ text, toUser }) => [
    ...(text.match(/^(Hookwright [^:]|…and).*/gm) ?? []),
    toUser,
  ]);
  const lines = [
    ...turn.premature.flatMap((told, index) =>
      told.map(describe(`too early, after call ${index + 1} (${calls[index]!.tool} ${calls[index]!.file})`)),
    ),
    ...turn.unconfirmed.map(describe('not reported cold')),
    ...turn.old.map(describe('older than the turn')),
    ...turn.missed.map(describe('never told')),
    ...(stop.ms > coldMs ? [`    slow Stop: ${stop.ms.toFixed(0)} ms after ${calls.length} calls`] : []),
    ...[...new Set(notices)].filter(Boolean).map((notice) => `    notice: ${notice}`),
  ];
  return lines.length > 0 ? [`  ${turn.title}`, ...lines] : [];
}
