import { added, isError, onePerLine, sameCode, sameLine, type Problem } from './problems';
import type { Turn } from './session';
import type { Truth } from './truth';

export interface ScoredTurn extends Turn {
  /** For each call, what it was told that later edits removed. Empty in a half-applied commit. */
  premature: Problem[][];
  /** Told at Stop, on a line where the cold checkers have nothing. */
  unconfirmed: Problem[];
  /** Told at Stop, on a line where they have only what they had before the turn. */
  old: Problem[];
  /** The errors that a half-applied commit adds, and those of them that were never told. */
  real: Problem[];
  missed: Problem[];
}

export async function score(turn: Turn, truth: Truth): Promise<ScoredTurn> {
  const { isWhole, calls, stop, open } = turn;
  const movedTo = (problem: Problem) => ({
    ...problem,
    file: calls.find(({ movedFrom }) => movedFrom === problem.file)?.file ?? problem.file,
  });
  // A long message only counts its last findings. Problems names them.
  const toldAtStop = /^…and \d+ more/m.test(stop.text) ? [...stop.told, ...open] : stop.told;
  const isGone = (problem: Problem) => ![...stop.told, ...open].some((left) => sameCode(left, movedTo(problem)));

  const cold = !isWhole || stop.told.length > 0 ? await truth.of(turn.endTree) : [];
  const fresh = cold.length > 0 ? added((await truth.of(turn.startTree)).map(movedTo), cold) : [];
  const notFresh = onePerLine(toldAtStop).filter((told) => !fresh.some((problem) => sameLine(problem, told)));
  const isReported = (told: Problem) => cold.some((problem) => sameLine(problem, told));

  const toldEarly = calls.flatMap(({ told }) => told.map(movedTo));
  const wasTold = (error: Problem) =>
    toldAtStop.some((told) => sameLine(told, error)) || toldEarly.some((told) => sameCode(told, error));
  const real = isWhole ? [] : onePerLine(fresh.filter(isError));
  return {
    ...turn,
    premature: isWhole ? calls.map(({ told }) => told.filter(isGone)) : [],
    unconfirmed: notFresh.filter((told) => !isReported(told)),
    old: notFresh.filter(isReported),
    real,
    missed: real.filter((error) => !wasTold(error)),
  };
}
