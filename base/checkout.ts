// Where a git checkout is and what it has checked out, read from its files: starting git would cost more than a hook may.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { MEGABYTE, readText } from './text-file';
import { upperDrive } from './paths';

export interface Checkout {
  root: string;
  gitDir: string;
  /** The folder with the objects and refs, which linked worktrees share. */
  commonDir: string;
  /** The repository's main checkout; `root` itself unless this is a linked worktree. */
  main: string;
}

const firstLine = (file: string): string | undefined => readText(file, MEGABYTE)?.split('\n')[0]?.trim();

/** The nearest folder with a `.git`, from a path that need not exist. */
export function checkoutRoot(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return upperDrive(path);
  return dirname(path) === path ? undefined : checkoutRoot(dirname(path));
}

export function checkoutOf(path: string): Checkout | undefined {
  const root = checkoutRoot(path);
  if (root === undefined) return undefined;
  const dotGit = join(root, '.git');
  const gitDir = statSync(dotGit).isFile()
    ? resolve(root, firstLine(dotGit)?.replace(/^gitdir: /, '') ?? '.git')
    : dotGit;
  const commonDir = resolve(gitDir, firstLine(join(gitDir, 'commondir')) ?? '.');
  return { root, gitDir, commonDir, main: basename(commonDir) === '.git' ? dirname(commonDir) : root };
}

/** The branch's name, or `detached:<commit>`. */
export function branchOf({ gitDir }: Checkout): string {
  const head = firstLine(join(gitDir, 'HEAD')) ?? '';
  return head.startsWith('ref: ') ? head.replace(/^ref: (refs\/heads\/)?/, '') : `detached:${head}`;
}

/** The commit that is checked out, where its branch has a file of its own, as it has after any commit. */
export function looseHeadOf(checkout: Checkout): string | undefined {
  const id = firstLine(join(checkout.commonDir, 'refs', 'heads', branchOf(checkout)));
  return id && /^[\da-f]{40,64}$/.test(id) ? id : undefined;
}

/** A folder outside any repository, or with a damaged `.git`, stands for itself. */
export function repositoryOf(folder: string): Pick<Checkout, 'root' | 'main'> {
  try {
    return checkoutOf(folder) ?? { root: folder, main: folder };
  } catch {
    return { root: folder, main: folder };
  }
}
