import { tmpdir, userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { errorMessage, UserError } from '../../../base/errors';

const USAGE = `Usage: npm run bench -- replay DIR [options]
  --commits N      How many commits to replay (10)
  --start REV      The newest commit; the others are found by going back from it (HEAD)
  --min-calls N    Pass over commits with fewer edits of source files (2)
  --max-calls N    Pass over commits that take more tool calls (60)
  --checker TEXT   A cold checker, by name or as a shell command, in place of those found. Repeatable
  --sources REGEX  The paths that count as source files (those that the checkers read)
  --config FILE    The hookwright.json to replay with
  --cli FILE       The cli.cjs of another build to measure
  --think MS       The model's time before its first call (3000)
  --pause MS       The model's time between calls (150)
  --cold-runs N    The fewest cold runs to time (3)
  --cache DIR      Where the cold checkers' findings are kept (in the temporary folder)
  --log FILE       Write every turn there, as JSON`;

const text = { type: 'string' } as const;
const textOr = (value: string) => ({ ...text, default: value });

function parse(args: string[]) {
  const options = {
    commits: textOr('10'),
    start: textOr('HEAD'),
    'min-calls': textOr('2'),
    'max-calls': textOr('60'),
    checker: { ...text, multiple: true },
    sources: text,
    config: text,
    cli: text,
    think: textOr('3000'),
    pause: textOr('150'),
    'cold-runs': textOr('3'),
    cache: textOr(join(tmpdir(), `hookwright-replay-${userInfo().uid}`)),
    log: text,
  } as const;
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UserError(`${errorMessage(error)}\n${USAGE}`);
  }
}

/** npm starts scripts in the package's root, and says in INIT_CWD where the user was. */
const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? '.', path);

export function readOptions(args: string[]) {
  const { values, positionals } = parse(args);
  if (positionals.length !== 1) throw new UserError(`Name one git repository.\n${USAGE}`);
  const count = (flag: 'commits' | 'min-calls' | 'max-calls' | 'think' | 'pause' | 'cold-runs', least: number) => {
    const value = Number(values[flag]);
    if (Number.isInteger(value) && value >= least) return value;
    throw new UserError(`--${flag} takes a whole number from ${least} up, not "${values[flag]}".`);
  };
  return {
    repository: fromCaller(positionals[0]!),
    commits: count('commits', 1),
    start: values.start,
    minCalls: count('min-calls', 1),
    maxCalls: count('max-calls', 1),
    checkers: values.checker ?? [],
    sources: values.sources ? new RegExp(values.sources) : undefined,
    config: values.config && fromCaller(values.config),
    cli: values.cli && fromCaller(values.cli),
    thinkMs: count('think', 0),
    pauseMs: count('pause', 0),
    coldRuns: count('cold-runs', 1),
    cache: fromCaller(values.cache),
    log: values.log && fromCaller(values.log),
  };
}

export type ReplayOptions = ReturnType<typeof readOptions>;
