// The tree that a commit would have, worked out in a scratch index before it happens.
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { checkoutOf } from '../../../base/checkout';
import { contentTree, withScratchIndex, type Git } from '../../../base/git';
import { isInside } from '../../../base/paths';
import type { Objection } from '../../evidence/gate';
import type { Repository } from '../../evidence/repository';
import {
  readArguments,
  readGit,
  type GitCall,
  type ShellArguments,
  type ShellCommand,
  type ShellWord,
} from '../../../base/shell/shell.bundle';
import { runsTests } from '../receipts/runners';

const COMMIT_VALUES =
  '-m --message -F --file -C --reuse-message -c --reedit-message --author --date -t --template --cleanup --fixup --squash --trailer --pathspec-from-file';
const LOOKS_ONLY =
  /^(cd|pushd|popd|pwd|echo|printf|cat|ls|true|:|set|export|test|\[|head|tail|grep|wc|date|sleep|sort|cut|tr|which|mktemp|exit)$/;
const GIT_LOOKS_ONLY =
  /^(status|diff|log|show|rev-parse|rev-list|describe|ls-files|ls-remote|check-ignore|fetch|remote|config|tag|branch|commit|push)$/;
const GH_LOOKS_ONLY = /^(status|view|list|checks|diff|setup-git)$/;
const SHOWN_FILES = 8;
/** It spares the hooks themselves, which may not be committed yet. */
const SET_ASIDE = `git stash push --keep-index --include-untracked -- :/ ':/!.claude' ':/!.codex'`;

export const commitArguments = (call: GitCall): ShellArguments => readArguments(call.args, COMMIT_VALUES);

/** The branch that `git checkout -b x`, `git switch -c x` or `git branch -M x` leaves checked out, at the present content. */
export function branchStartedBy(call: GitCall): string | undefined {
  if (!/^(checkout|switch|branch)$/.test(call.subcommand ?? '')) return undefined;
  const naming = call.subcommand === 'branch' ? ['-m', '-M', '--move'] : ['-b', '-B', '-c', '-C', '--create'];
  const args = readArguments(call.args, naming.join(' '));
  return args.operands.length === 0 ? args.values(...naming)[0]?.value : undefined;
}

const stages = (call: GitCall): boolean => call.subcommand === 'add' || call.subcommand === 'stage';

/** A file in no checkout, such as a message in the temporary folder, or one in git's own folder, is no content. */
function writesContent({ redirects, cwd }: ShellCommand): boolean {
  return redirects.some(({ kind, target: { value } }) => {
    if (kind !== 'write') return false;
    if (value === undefined || (cwd === undefined && !isAbsolute(value))) return true;
    const file = resolve(cwd ?? '', value);
    const checkout = checkoutOf(dirname(file));
    return checkout !== undefined && !isInside(checkout.gitDir, file);
  });
}

/** Whether a command earlier in the call leaves the content as we can work it out. */
export function isForeseeable(command: ShellCommand): boolean {
  if (writesContent(command)) return false;
  if (command.name === 'gh') return GH_LOOKS_ONLY.test(valuesOf(command.args)[1] ?? '');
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
    const tree = await contentTree(git);
    return { tree, leftOut: await leftOutOf(tree, git) };
  });
}

export function contentOfRevision(repository: Repository, revision: string): Promise<CommitContent> {
  return withScratchIndex(repository.checkout, repository.env, async (git) => {
    await git('read-tree', '--reset', '-i', revision);
    const tree = await contentTree(git);
    return { tree, leftOut: await leftOutOf(tree, git) };
  });
}

async function leftOutOf(tree: string, git: Git): Promise<CommitContent['leftOut']> {
  await git('add', '--all');
  const names = await git('diff-tree', '-r', '--name-only', tree, await contentTree(git), '--');
  const files = names.split('\n').filter(Boolean);
  if (files.length === 0) return undefined;
  const more = files.length > SHOWN_FILES ? ` and ${files.length - SHOWN_FILES} more` : '';
  return {
    reason: `Evidence covers the working files, and these differ from what is going out: ${files.slice(0, SHOWN_FILES).join(', ')}${more}.`,
    next: `Include them, or have git ignore them. Or stage what goes out, set the rest aside with \`${SET_ASIDE}\`, and run \`git stash pop\` at the end.`,
  };
}
