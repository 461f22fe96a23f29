import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, statSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Checkout } from './checkout';
import { unlessMissing, UserError } from './errors';
import { MEGABYTE } from './text-file';

const GIT_TIMEOUT_MS = 30_000;

/** Runs git and gives its trimmed output. It fails with git's own complaint. */
export type Git = (...args: string[]) => Promise<string>;

/** git's output as it printed it. `problem` is set unless it exited with 0. */
export function runGit(
  folder: string,
  env: NodeJS.ProcessEnv,
  args: string[],
  input = '',
): Promise<{ stdout: string; exitCode: unknown; problem?: string }> {
  // Windows looks for a program in the child's folder first, so git starts elsewhere.
  const options = {
    cwd: tmpdir(),
    env: { ...env, GIT_OPTIONAL_LOCKS: '0' },
    timeout: GIT_TIMEOUT_MS,
    maxBuffer: 64 * MEGABYTE,
    windowsHide: true,
  };
  const words = ['-C', folder, '-c', 'core.fsmonitor=false', '-c', 'core.quotePath=false', ...args];
  return new Promise((resolve) => {
    const child = execFile('git', words, options, (error, stdout, stderr) => {
      if (!error) return resolve({ stdout, exitCode: 0 });
      const problem = error.code === 'ENOENT' ? 'git is not on PATH. Install it.' : stderr.trim() || error.message;
      resolve({ stdout, exitCode: error.code, problem });
    });
    child.stdin?.on('error', () => {}).end(input);
  });
}

export function gitIn(folder: string, env: NodeJS.ProcessEnv): Git {
  return async (...args) => {
    const { stdout, problem } = await runGit(folder, env, args);
    if (problem) throw new UserError(`git failed in ${folder}: ${problem}`);
    return stdout.trim();
  };
}

/**
 * Lends a git that works on a copy of the index and writes objects to a scratch folder, so that the repository is
 * left as it was and no untracked secret lands in it.
 */
export async function withScratchIndex<Result>(
  checkout: Checkout,
  env: NodeJS.ProcessEnv,
  work: (git: Git) => Promise<Result>,
): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), 'hookwright-'));
  try {
    const [index, copy, objects] = [join(checkout.gitDir, 'index'), join(scratch, 'index'), join(scratch, 'objects')];
    mkdirSync(objects);
    const stats = unlessMissing(() => statSync(index));
    if (stats) {
      copyFileSync(index, copy);
      // By the index's own time git knows which entries are too recent to trust.
      utimesSync(copy, stats.atime, stats.mtime);
    }
    const alternates = JSON.stringify(join(checkout.commonDir, 'objects'));
    const git = gitIn(checkout.root, {
      ...env,
      GIT_INDEX_FILE: copy,
      GIT_OBJECT_DIRECTORY: objects,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates,
    });
    return await work((...args) => git('-c', 'core.splitIndex=false', '-c', 'core.safecrlf=false', ...args));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** What test runs leave behind, and the agents' own set-up. No test is about them, yet many projects don't ignore them. */
const INCIDENTAL = [
  '__pycache__/**',
  '.hypothesis/**',
  '.coverage',
  '.nyc_output/**',
  '.phpunit.result.cache',
  '.claude/hooks/hookwright/**',
  '.claude/worktrees/**',
  '.claude/hookwright.json',
  '.claude/settings*.json',
  '.codex/hooks.json',
].map((path) => `:(glob)**/${path}`);

/** The tree that evidence names: that of a scratch index, which loses its incidental files here. */
export async function contentTree(git: Git): Promise<string> {
  await git('rm', '--cached', '--force', '--quiet', '--ignore-unmatch', '--', ...INCIDENTAL);
  return git('write-tree');
}

/** The content that committing every working file would give. */
export function workingTree(checkout: Checkout, env: NodeJS.ProcessEnv): Promise<string> {
  return withScratchIndex(checkout, env, async (git) => {
    await git('add', '--all');
    return contentTree(git);
  });
}
