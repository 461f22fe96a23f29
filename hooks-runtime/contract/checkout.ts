// Where a git checkout is and what it has checked out, read from its files: starting git would cost more than a hook may.
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { unlessMissing } from './errors';
import { MEGABYTE, readText } from './text-file';

export interface Checkout {
  root: string;
  gitDir: string;
  /** The folder with the objects and refs, which linked worktrees share. */
  commonDir: string;
  /** The repository's main checkout; `root` itself unless this is a linked worktree. */
  main: string;
}

const firstLine = (file: string): string | undefined => readText(file, MEGABYTE)?.split('\n')[0]?.trim();

/** The checkout that holds a path, which need not exist. */
export function checkoutOf(path: string): Checkout | undefined {
  const dotGit = join(path, '.git');
  const stats = unlessMissing(() => statSync(dotGit, { throwIfNoEntry: false }));
  if (!stats) return dirname(path) === path ? undefined : checkoutOf(dirname(path));
  const gitDir = stats.isFile() ? resolve(path, firstLine(dotGit)?.replace(/^gitdir: /, '') ?? '.git') : dotGit;
  const commonDir = resolve(gitDir, firstLine(join(gitDir, 'commondir')) ?? '.');
  return { root: path, gitDir, commonDir, main: basename(commonDir) === '.git' ? dirname(commonDir) : path };
}

/** The branch's name, or `detached:<commit>`. */
export function branchOf({ gitDir }: Checkout): string {
  const head = firstLine(join(gitDir, 'HEAD')) ?? '';
  return head.startsWith('ref: ') ? head.replace(/^ref: (refs\/heads\/)?/, '') : `detached:${head}`;
}
