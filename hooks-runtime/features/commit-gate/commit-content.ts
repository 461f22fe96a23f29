// The tree that a commit would have, worked out before it happens.
import { dirname, isAbsolute, resolve } from 'node:path';
import { checkoutOf } from '../../../base/checkout';
import { gitRecordsIn } from '../../../base/git';
import { contentOf, isIncidental, readablePath, type Content, type Trees } from '../../../base/git-content';
import { treesOf } from '../../../base/git-ids';
import { isInside } from '../../../base/paths';
import type { Snapshot } from '../../../base/working-files';
import type { Objection } from '../../evidence/gate';
import type { Repository } from '../../evidence/repository';
import {
  looksOnly,
  readArguments,
  readGit,
  type GitCall,
  type ShellArguments,
  type ShellCommand,
  type ShellWord,
} from '../../../base/shell/shell.bundle';
import { ownFolders } from '../../../hosts/wire';
import { allWires } from '../../../hosts/wires';

const COMMIT_VALUES =
  '-m --message -F --file -C --reuse-message -c --reedit-message --author --date -t --template --cleanup --fixup --squash --trailer --pathspec-from-file';
/** These change refs or config, and no content. */
const KEEPS_CONTENT = /^(fetch|remote|config|tag|branch|commit|push)$/;
const SHOWN_FILES = 8;
/** It spares the hooks themselves, which may not be committed yet. */
const SET_ASIDE = `git stash push --keep-index --include-untracked -- :/ ${allWires
  .flatMap(ownFolders)
  .map((folder) => `':/!${folder}'`)
  .join(' ')}`;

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
export function writesContent({ redirects, cwd }: ShellCommand): boolean {
  return redirects.some(({ kind, target: { value } }) => {
    if (kind !== 'write') return false;
    if (value === undefined || (cwd === undefined && !isAbsolute(value))) return true;
    const file = resolve(cwd ?? '', value);
    const checkout = checkoutOf(dirname(file));
    return checkout !== undefined && !isInside(checkout.gitDir, file);
  });
}

/** Whether a program earlier in the call leaves the content as we can work it out. */
export function isForeseeable(command: ShellCommand): boolean {
  const call = readGit(command);
  if (!call || looksOnly(command)) return looksOnly(command);
  if (!stages(call)) return KEEPS_CONTENT.test(call.subcommand ?? '') || branchStartedBy(call) !== undefined;
  const unforeseeable = readArguments(call.args).has(
    '-p',
    '--patch',
    '-i',
    '--interactive',
    '-e',
    '--edit',
    '-N',
    '--intent-to-add',
    '--chmod',
    '--renormalize',
    '--pathspec-from-file',
  );
  return !unforeseeable && call.cwd !== undefined && call.args.every(({ value }) => value !== undefined);
}

const valuesOf = (words: ShellWord[]): string[] => words.map(({ approximate }) => approximate);

/** What no evidence covers: a file that git ignores, added by force. */
const UNSEEN = '100644 00';

/** The paths, from the checkout's root, that a listing with these pathspecs gives in the call's folder. */
function listed({ env }: Repository, call: GitCall, listing: string[], pathspecs: ShellWord[]): Promise<string[]> {
  return gitRecordsIn(
    call.cwd ?? '',
    env,
  )([...listing, '--', ...(pathspecs.length > 0 ? valuesOf(pathspecs) : [':/'])]);
}

function stage(content: Content, paths: Iterable<string>, { working }: Snapshot): void {
  for (const path of paths) {
    const entry = working.get(path);
    if (entry) content.set(path, entry);
    else content.delete(path);
  }
}

/** `git add` itself would run the project's filters and write to the repository. */
async function applyAdd(content: Content, call: GitCall, repository: Repository, snapshot: Snapshot): Promise<void> {
  const args = readArguments(call.args);
  const trackedOnly = args.has('-u', '--update');
  const everything = trackedOnly || args.has('-A', '--all', '--no-ignore-removal');
  if (args.has('-n', '--dry-run', '--refresh') || (args.operands.length === 0 && !everything)) return;
  const listing = ['ls-files', '--full-name', '--cached', '--others'];
  const forced = args.has('-f', '--force');
  if (!forced) listing.push('--exclude-standard');
  if (args.operands.length > 0) listing.push('--error-unmatch');
  const paths = (await listed(repository, call, listing, args.operands))
    .map((path) => path.replace(/\/$/, ''))
    .filter((path) => !trackedOnly || content.has(path) || snapshot.tracked.has(path));
  const keepsRemoved = args.has('--no-all', '--ignore-removal');
  stage(content, keepsRemoved ? paths.filter((path) => snapshot.working.has(path)) : paths, snapshot);
  for (const path of forced ? paths : []) {
    if (!snapshot.working.has(path) && !snapshot.tracked.has(path)) content.set(path, UNSEEN);
  }
}

async function revisionContent(
  repository: Repository,
  revision: string | undefined,
  snapshot: Snapshot,
): Promise<Content> {
  const git = gitRecordsIn(repository.checkout.root, repository.env);
  return snapshot.unfiltered(contentOf(revision ? await git(['ls-tree', '-r', revision]) : []));
}

async function committed(staged: Content, call: GitCall, repository: Repository, snapshot: Snapshot): Promise<Content> {
  const args = commitArguments(call);
  const { operands } = args;
  const known = new Set([...staged.keys(), ...snapshot.tracked]);
  if (args.has('-a', '--all')) stage(staged, known, snapshot);
  const only = args.has('-o', '--only') || (operands.length > 0 && !args.has('-i', '--include'));
  const head = only ? await repository.resolve('HEAD') : undefined;
  const content = only ? await revisionContent(repository, head, snapshot) : staged;
  if (operands.length === 0) return content;
  const listing = ['ls-files', '--full-name', '--cached', '--others', '--exclude-standard'];
  const named = await listed(repository, call, head ? [...listing, `--with-tree=${head}`] : listing, operands);
  stage(
    content,
    named.filter((path) => known.has(path) || content.has(path)),
    snapshot,
  );
  return content;
}

export interface CommitContent extends Trees {
  working: Trees;
  /** Set when the working files, which are what tests see, differ from it. */
  leftOut?: Pick<Objection, 'reason' | 'next'>;
}

/** `earlier`: the git calls on this repository that come before the commit in the same Bash call. */
export async function commitContent(repository: Repository, call: GitCall, earlier: GitCall[]): Promise<CommitContent> {
  const snapshot = await repository.files.snapshot();
  const staged = snapshot.unfiltered(snapshot.staged);
  for (const add of earlier.filter(stages)) await applyAdd(staged, add, repository, snapshot);
  return compared(await committed(staged, call, repository, snapshot), snapshot, repository);
}

export async function contentOfRevision(repository: Repository, revision: string): Promise<CommitContent> {
  const snapshot = await repository.files.snapshot();
  return compared(await revisionContent(repository, revision, snapshot), snapshot, repository);
}

/** Whether content differs from a revision's, and only in files that no test is about. */
export async function differsOnlyInIgnored(
  { tree, testedTree }: Trees,
  repository: Repository,
  revision: string,
): Promise<boolean> {
  const base = await contentOfRevision(repository, revision);
  return tree !== base.tree && testedTree === base.testedTree;
}

function compared(content: Content, { working }: Snapshot, { ignored }: Repository): CommitContent {
  const trees = treesOf(content, ignored);
  const files = [...new Set([...content.keys(), ...working.keys()])]
    .filter((path) => content.get(path) !== working.get(path) && content.get(path) !== UNSEEN && !isIncidental(path))
    .sort();
  if (files.length === 0) return { ...trees, working: trees };
  const shown = files.slice(0, SHOWN_FILES).map(readablePath).join(', ');
  const more = files.length > SHOWN_FILES ? ` and ${files.length - SHOWN_FILES} more` : '';
  const leftOut = {
    reason: `Evidence covers the working files, and these differ from what is going out: ${shown}${more}.`,
    next: `Include them, or have git ignore them. Or stage what goes out, set the rest aside with \`${SET_ASIDE}\`, and run \`git stash pop\` at the end.`,
  };
  return { ...trees, working: treesOf(working, ignored), leftOut };
}
