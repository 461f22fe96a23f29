// What the commands before a commit or push in the same call mean for it. After `npm test &&`, git starts only if the
// tests have passed, which is as good as a receipt.
import type { Objection } from '../../evidence/gate';
import { checkoutRoot } from '../../../base/checkout';
import { prerequisitesOf, readGit, type GitCall, type ShellCommand } from '../../../base/shell/shell.bundle';
import type { RunContext } from '../../feature';
import { mayRunNothing, watchedRuns, type WatchedRun } from '../receipts/runners';
import { watchedCommands } from '../receipts/watched';
import { commitArguments, isForeseeable, writesContent } from './commit-content';
import { checksOnly } from '../../evidence/checks-only';

export interface SameCall {
  /** Runs that have passed, on the files that it will meet, if the command starts at all. */
  promised: WatchedRun[];
  /** Files change before those runs, so nothing that is known of them now will hold. */
  edited: boolean;
}

/** `git add -A`, and then a plain commit: it holds the working files, whatever they are by then. */
function commitsEverything(commands: ShellCommand[], certain: Set<ShellCommand>, root: string | undefined): boolean {
  const addsAll = (command: ShellCommand): boolean => {
    const call = readGit(command);
    if (call?.subcommand !== 'add' || call.cwd === undefined || !certain.has(command)) return false;
    const words = call.args.map(({ value }) => value).join(' ');
    return (
      checkoutRoot(call.cwd) === root && (/^(-A|--all)$/.test(words) || (call.cwd === root && /^(-A )?\.$/.test(words)))
    );
  };
  const added = commands.findIndex(addsAll);
  const commit = commands
    .slice(added)
    .map(readGit)
    .find((call) => call?.subcommand === 'commit');
  const args = commit && commitArguments(commit);
  return added >= 0 && args?.operands.length === 0 && !args.has('-o', '--only');
}

function notFinal(unforeseen: ShellCommand, { subcommand }: GitCall): Objection {
  const name = [unforeseen.name ?? unforeseen.program?.text, readGit(unforeseen)?.subcommand].filter(Boolean).join(' ');
  return {
    rule: 'content-not-final',
    reason: `${name ? `\`${name}\`` : 'A redirection'} runs earlier in this call, and may change the content.`,
    next: `Run that first, then run \`git ${subcommand}\` as a call of its own.`,
  };
}

export function readSameCall(
  command: ShellCommand,
  call: GitCall,
  before: ShellCommand[],
  run: RunContext<unknown>,
): SameCall | Objection {
  const watched = watchedCommands(run);
  const root = call.cwd && checkoutRoot(call.cwd);
  const certain = prerequisitesOf(command);
  const runsOf = (other: ShellCommand): WatchedRun[] => watchedRuns(other, watched, run.env);
  const unforeseen = before.filter(
    (other) => writesContent(other) || !(isForeseeable(other) || checksOnly(other) || runsOf(other).length > 0),
  );
  const last = unforeseen.at(-1);
  const since = last ? before.slice(before.indexOf(last) + 1) : before;
  // An audit's verdict is in its output, and not in its exit code.
  const promised = since
    .filter((other) => certain.has(other) && other.cwd && checkoutRoot(other.cwd) === root && !mayRunNothing(other))
    .flatMap(runsOf)
    .filter(({ kind }) => kind !== 'audit');
  if (!last) return { promised, edited: false };
  // git and gh may also change the branch, and a background job may still be writing.
  const onlyEdits = unforeseen.every(({ name, background }) => name !== 'git' && name !== 'gh' && !background);
  return onlyEdits && promised.length > 0 && commitsEverything([...since, command], certain, root)
    ? { promised, edited: true }
    : notFinal(last, call);
}
