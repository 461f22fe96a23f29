import spawn from 'cross-spawn';
import type { Env, Scratch } from '../../test/support/scratch';

/** One line of the report. Without a target it is only shown. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
  /** What the figure was made from, such as the two times of a ratio. */
  detail?: string;
}

/** What each module in benches/ exports as `bench`. */
export type Bench = () => Promise<Figure[]>;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/**
 * Each subject's median time in ms. They take turns, so that a busy spell slows them all alike.
 * Every other round runs backwards, unless each subject needs the state that the one before has left.
 */
export async function interleavedMedians<Name extends string>(
  subjects: Record<Name, (round: number) => unknown>,
  { rounds = 40, warmUps = 3, inOrder = false } = {},
): Promise<Record<Name, number>> {
  const timed = Object.entries<(round: number) => unknown>(subjects).map(([name, act]) => ({
    name,
    act,
    times: [] as number[],
  }));
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const { act, times } of round % 2 && !inOrder ? timed.toReversed() : timed) {
      const start = performance.now();
      await act(round);
      if (round >= warmUps) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(timed.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

/** A subject that runs a program in the scratch environment and returns its stdout. A quick failure is no result, so it throws. */
export function processSubject(
  scratch: Scratch,
  [command, ...args]: [string, ...string[]],
  { input = '', env, exitCode = 0 }: { input?: string | object; env?: Env; exitCode?: number } = {},
): () => string {
  const options = {
    cwd: scratch.project,
    env: { ...scratch.env, CLAUDE_PROJECT_DIR: scratch.project, ...env },
    input: typeof input === 'string' ? input : JSON.stringify(input),
    encoding: 'utf8',
    maxBuffer: Infinity,
  } as const;
  return () => {
    const { status, stdout, stderr, error } = spawn.sync(command, args, options);
    if (status !== exitCode) throw new Error(`${command} exited with ${status}: ${stderr}`, { cause: error });
    return stdout;
  };
}

/** `node -e 0`: what any hook written for Node costs. */
export const bareNode = (scratch: Scratch) => processSubject(scratch, [process.execPath, '-e', '0']);

export function ratio(name: string, ms: number, baselineMs: number, atMost?: number): Figure {
  return {
    name,
    value: ms / baselineMs,
    unit: '×',
    atMost,
    detail: `${ms.toFixed(1)} ms to ${baselineMs.toFixed(1)} ms`,
  };
}
