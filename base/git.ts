// The one way to start git. A repository's config can name programs, and a cloned repository is untrusted.
import { execFile, spawnSync, type ExecFileOptions } from 'node:child_process';
import { tmpdir } from 'node:os';
import { errorCode, UserError } from './errors';
import { MEGABYTE } from './text-file';

const GIT_TIMEOUT_MS = 25_000;

const SETTINGS = [
  // Empty, since git before 2.35 takes "false" for a program's name.
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'core.quotePath=false',
  'core.safecrlf=false',
  'core.splitIndex=false',
  'diff.autoRefreshIndex=false',
  'format.pretty=medium',
  'index.sparse=false',
  'log.diffMerges=separate',
  'log.showSignature=false',
  'submodule.recurse=false',
];

const VARIABLES = {
  GIT_OPTIONAL_LOCKS: '0',
  // A partial clone fetches what it lacks, through the ssh command and the helpers that its config names.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  // It would make `git config` list another file than the other commands read.
  GIT_CONFIG: undefined,
};

/** To see whether a submodule is dirty, git would start itself there, under a config that we have not read. */
const NOT_IN_SUBMODULES = '--ignore-submodules=dirty';
const PLAIN_DIFF = ['--no-ext-diff', '--no-textconv', '--submodule=short', NOT_IN_SUBMODULES];

/** Subcommands that open no working file and write nothing, so no filter or hook applies. */
const LOOKUPS = /^(check-attr|check-ignore|config|for-each-ref|ls-tree|merge-base|reflog|rev-list|rev-parse)$/;

/** The other subcommands that are known to be safe, with the options that make them so. */
const SAFE_WITH: Readonly<Record<string, string[]>> = {
  'cat-file': [],
  diff: PLAIN_DIFF,
  'diff-files': PLAIN_DIFF,
  'diff-index': PLAIN_DIFF,
  'diff-tree': PLAIN_DIFF,
  'hash-object': [],
  log: PLAIN_DIFF,
  'ls-files': [],
  show: PLAIN_DIFF,
  status: [NOT_IN_SUBMODULES],
  'update-index': [],
};

/** Filters and configured hooks can only be turned off by name. */
const LIST_DRIVERS = ['config', '--null', '--name-only', '--get-regexp', String.raw`^(filter|hook)\..*\.`];

/** git's output as it printed it. `problem` is set unless it exited with 0. */
interface GitResult {
  stdout: string;
  exitCode: unknown;
  problem?: string;
}

interface Launch {
  program: string;
  words: string[];
  options: Pick<ExecFileOptions, 'cwd' | 'env' | 'timeout' | 'maxBuffer' | 'windowsHide'>;
}

function launchOf(
  folder: string,
  env: NodeJS.ProcessEnv,
  [subcommand = '', ...args]: string[],
  drivers: string[],
): Launch {
  const settings = [...SETTINGS, ...drivers].flatMap((setting) => ['-c', setting]);
  return {
    program: 'git',
    words: ['-C', folder, '--no-pager', ...settings, subcommand, ...(SAFE_WITH[subcommand] ?? []), ...args],
    options: {
      // Windows looks for a program in the child's folder first, so git starts elsewhere.
      cwd: tmpdir(),
      env: { ...env, ...VARIABLES },
      timeout: GIT_TIMEOUT_MS,
      maxBuffer: 256 * MEGABYTE,
      windowsHide: true,
    },
  };
}

const problemOf = (error: Error | undefined, stderr: string): string =>
  errorCode(error) === 'ENOENT'
    ? 'git is not on PATH. Install it.'
    : stderr.trim() || `It gave no answer, or none within ${GIT_TIMEOUT_MS / 1000} s.`;

function startInBackground(
  { program, words, options }: Launch,
  input = '',
  encoding: BufferEncoding = 'utf8',
): Promise<GitResult> {
  return new Promise((resolve) => {
    const child = execFile(program, words, { ...options, encoding: 'buffer' }, (error, output, stderr) => {
      const stdout = output.toString(encoding);
      resolve(
        error
          ? { stdout, exitCode: error.code, problem: problemOf(error, stderr.toString()) }
          : { stdout, exitCode: 0 },
      );
    });
    child.stdin?.on('error', () => {}).end(input, encoding);
  });
}

function startAndBlock({ program, words, options }: Launch, input = '', encoding: BufferEncoding = 'utf8'): GitResult {
  const { status, error, stdout, stderr } = spawnSync(program, words, { ...options, input, encoding });
  const problem = status === 0 ? undefined : problemOf(error, Buffer.from(stderr ?? '', encoding).toString());
  return { stdout: stdout ?? '', exitCode: status ?? errorCode(error), problem };
}

/** The settings that turn off each driver in a listing of them, or why git must not run. */
function driversOff(listing: GitResult): string[] | GitResult {
  if (listing.exitCode !== 0 && listing.exitCode !== 1) return listing;
  const keys = listing.stdout.split('\0').filter(Boolean);
  const drivers = [...new Set(keys.map((key) => key.slice(0, key.lastIndexOf('.'))))];
  const unnameable = drivers.find((driver) => /[=\ufffd]/.test(driver));
  if (unnameable) {
    const problem = `Its config defines "${unnameable}", which cannot be turned off under that name. Rename it.`;
    return { stdout: '', exitCode: undefined, problem };
  }
  const off = { filter: ['clean=', 'smudge=', 'process=', 'required=false'], hook: ['enabled=false'] };
  return drivers.flatMap((driver) =>
    off[driver.startsWith('hook.') ? 'hook' : 'filter'].map((setting) => `${driver}.${setting}`),
  );
}

function needsDriversOff([subcommand = '']: string[]): boolean {
  if (LOOKUPS.test(subcommand)) return false;
  if (Object.hasOwn(SAFE_WITH, subcommand)) return true;
  throw new Error(`"git ${subcommand}" is not known to be safe in an untrusted repository`);
}

/** A hook has nothing else to do, and blocking spares it Node's streams, which cost more than git does. */
export type Waiting = 'blocking' | 'background';

type Runner = (args: string[], input?: string, encoding?: BufferEncoding) => Promise<GitResult>;

/** For one piece of work, since it lists the config's drivers only once. */
function runnerIn(folder: string, env: NodeJS.ProcessEnv, waiting: Waiting = 'background'): Runner {
  const start = waiting === 'blocking' ? startAndBlock : startInBackground;
  let listing: Promise<GitResult> | GitResult | undefined;
  return async (args, input, encoding) => {
    const drivers = needsDriversOff(args)
      ? driversOff(await (listing ??= start(launchOf(folder, env, LIST_DRIVERS, []))))
      : [];
    return Array.isArray(drivers) ? start(launchOf(folder, env, args, drivers), input, encoding) : drivers;
  };
}

/** Runs git without anything that the repository's config names. `args` start with the subcommand. */
export function runGit(folder: string, env: NodeJS.ProcessEnv, args: string[], input?: string): Promise<GitResult> {
  return runnerIn(folder, env)(args, input);
}

/** The same, for a caller that cannot wait for a promise. `program` is git's path, where PATH is not to be trusted. */
export function runGitSync(
  program: string,
  folder: string,
  env: NodeJS.ProcessEnv,
  args: string[],
  input?: string,
): GitResult {
  const run = (launch: Launch, text?: string): GitResult => startAndBlock({ ...launch, program }, text);
  const drivers = needsDriversOff(args) ? driversOff(run(launchOf(folder, env, LIST_DRIVERS, []))) : [];
  return Array.isArray(drivers) ? run(launchOf(folder, env, args, drivers), input) : drivers;
}

function outputOf({ stdout, problem }: GitResult, folder: string): string {
  if (problem) throw new UserError(`git failed in ${folder}: ${problem}`);
  return stdout;
}

/** Runs git and gives its trimmed output. It fails with git's own complaint. */
export type Git = (...args: string[]) => Promise<string>;

export function gitIn(folder: string, env: NodeJS.ProcessEnv, waiting?: Waiting): Git {
  return async (...args) => outputOf(await runnerIn(folder, env, waiting)(args), folder).trim();
}

/** Runs a command with `-z`, and gives its records. Both ways a character is a byte, since a path need not be UTF-8. */
export type GitRecords = (args: string[], input?: string[]) => Promise<string[]>;

export function gitRecordsIn(folder: string, env: NodeJS.ProcessEnv, waiting?: Waiting): GitRecords {
  const run = runnerIn(folder, env, waiting);
  return async ([subcommand = '', ...args], input = []) => {
    const result = await run([subcommand, '-z', ...args], input.map((record) => `${record}\0`).join(''), 'latin1');
    return outputOf(result, folder).split('\0').slice(0, -1);
  };
}
