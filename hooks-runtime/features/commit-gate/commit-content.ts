// The tree that a commit would have, worked out in a scratch index before it happens.
import { relative } from 'node:path';
import { withScratchIndex, type Git } from '../../contract/git';
import type { Objection } from '../../evidence/gate';
import type { Repository } from '../../evidence/repository';
import {
  readArguments,
  readGit,
  type GitCall,
  type ShellArguments,
  type ShellCommand,
  type ShellWord,
} from '../../shell/shell.bundle';
import { runsTests } from '../receipts/runners';

const COMMIT_VALUES =
  '-m --message -F --file -C --reuse-message -c --reedit-message --author --date -t --template --cleanup --fixup --squash --trailer --pathspec-from-file';
const LOOKS_ONLY = /^(cd|pushd|popd|pwd|echo|printf|cat|ls|true|:|set|export|test|\[|head|tail|grep|wc|date|sleep)$/;
const GIT_LOOKS_ONLY = /^(status|diff|log|show|rev-parse|ls-files|fetch|remote|config|tag|branch|commit|push)$/;
const SHOWN_FILES = 8;

export const commitArguments = (call: GitCall): ShellArguments => readArguments(call.args, COMMIT_VALUES);

/** The branch that `git checkout -b x` or `git switch -c x` starts, at the present content. */
export function branchStartedBy(call: GitCall | undefined): string | undefined {
  if (call?.subcommand !== 'checkout' && call?.subcommand !== 'switch') return undefined;
  const args = readArguments(call.args, '-b -B -c -C --create');
  const { operands } = args;
  return operands.length === 0 ? args.values('-b', '-B', '-c', '-C', '--create')[0]?.value : undefined;
}

const stages = (call: GitCall): boolean => call.subcommand === 'add' || call.subcommand === 'stage';

/** Whether a command earlier in the call leaves the content as we can work it out. */
export function isForeseeable(command: ShellCommand): boolean {
  if (command.redirects.some(({ kind, target }) => kind === 'write' && target.value !== '/dev/null')) return false;
  const call = readGit(command);
  if (!call) return !command.program || LOOKS_ONLY.test(command.name ?? '') || runsTests(command);
  if (!stages(call)) return GIT_LOOKS_ONLY.test(call.subcommand ?? '') || branchStartedBy(call) !== undefined;
  const interactive = readArguments(call.args).has(
    '-p',
    '--patch',
    '-i',
    '--interactive',
    '-e',
    '--edit',
    '--pathspec-from-file',
  );
  return !interactive && call.cwd !== undefined && call.args.every(({ value }) => value !== undefined);
}

const valuesOf = (words: ShellWord[]): string[] => words.map(({ approximate }) => approximate);

async function applyCommitOptions(git: Git, repository: Repository, call: GitCall): Promise<void> {
  const args = commitArguments(call);
  const { operands } = args;
  if (args.has('-a', '--all')) await git('add', '--update');
  const only = args.has('-o', '--only') || (operands.length > 0 && !args.has('-i', '--include'));
  const here = relative(repository.checkout.root, call.cwd ?? '') || '.';
  const named =
    operands.length > 0 ? await git('-C', here, 'ls-files', '--full-name', '-z', '--', ...valuesOf(operands)) : '';
  const deleted =
    only && operands.length > 0
      ? await git('-C', here, 'diff', '--cached', '--name-only', '--no-renames', '-z', '--', ...valuesOf(operands))
      : '';
  if (only) await git('read-tree', (await repository.resolve('HEAD')) ?? '--empty');
  const files = `${named}\0${deleted}`.split('\0').filter(Boolean);
  if (files.length > 0) await git('update-index', '--add', '--remove', '--', ...files);
}

export interface CommitContent {
  tree: string;
  /** Set when the working files, which are what tests see, differ from it. */
  leftOut?: Pick<Objection, 'reason' | 'next'>;
}

/** `earlier`: the git calls on this repository that come before the commit in the same Bash call. */
export function commitContent(repository: Repository, call: GitCall, earlier: GitCall[]): Promise<CommitContent> {
  return withScratchIndex(repository.checkout, repository.env, async (git) => {
    for (const add of earlier.filter(stages)) await git('-C', add.cwd ?? '.', 'add', ...valuesOf(add.args));
    await applyCommitOptions(git, repository, call);
    const tree = await git('write-tree');
    await git('add', '--all');
    return { tree, leftOut: leftOutOf(await git('diff-index', '--cached', '--name-only', tree, '--')) };
  });
}

export function leftOutOf(names: string): CommitContent['leftOut'] {
  const files = names.split('\n').filter(Boolean);
  if (files.length === 0) return undefined;
  const more = files.length > SHOWN_FILES ? ` and ${files.length - SHOWN_FILES} more` : '';
  return {
    reason: `Evidence covers the working files, and these differ from what is going out: ${files.slice(0, SHOWN_FILES).join(', ')}${more}.`,
    next: 'Include them, have git ignore them, or set them aside with `git stash --keep-index --include-untracked`.',
  };
}
