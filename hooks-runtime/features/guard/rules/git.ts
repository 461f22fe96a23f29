import { readArguments, type ShellArguments } from '../../../../base/shell/arguments';
import { readGit, type GitCall } from '../../../../base/shell/git';
import type { ShellCommand } from '../../../../base/shell/types';
import type { Disk } from '../disk';
import { ask, deny, type Verdict } from '../verdict';

const VALUED_OPTIONS = new Map([
  ['commit', '-m -F -C -c -t --message --file --author --date'],
  ['merge', '-m -F -s -X --message'],
  ['push', '-o --push-option'],
  ['checkout', '-b -B --orphan'],
  ['switch', '-c -C'],
  ['restore', '-s --source'],
  ['clean', '-e --exclude'],
  ['stash', '-m --message'],
]);

const RUNS_HOOKS = /^(commit|push|merge|rebase|am|pull|cherry-pick|revert)$/;
const HOOK_SWITCHES = /^(HUSKY=0|HUSKY_SKIP_HOOKS=.+|LEFTHOOK=(0|false)|SKIP=.+|OVERCOMMIT_DISABLE=1)$/;
const STASH_FIRST = 'Use `git stash`, which sets changes aside and can be undone.';
const FIX_THE_HOOK = 'Run it with its hooks, and fix what they report. If a hook itself is broken, tell the user.';

/** git accepts any unambiguous start of a long option. */
function given(parsed: ShellArguments, ...names: string[]): boolean {
  const abbreviates = (option: string): boolean => option.length > 4 && names.some((name) => name.startsWith(option));
  return parsed.has(...names) || parsed.options.some(({ name }) => abbreviates(name));
}

function checkoutOverwrites(parsed: ShellArguments, { cwd }: GitCall, disk: Disk): boolean {
  if (given(parsed, '-f', '--force')) return true;
  if (parsed.has('-b', '-B', '--orphan', '--ours', '--theirs', '-p', '--patch', '-m', '--merge')) return false;
  if (parsed.afterDashes) return parsed.afterDashes.length > 0;
  const [only, second] = parsed.operands;
  if (!only || second) return second !== undefined;
  if (only.glob || /^(\.|:\/)|\/$/.test(only.approximate)) return true;
  // A folder's name, such as docs, is as likely to be a branch.
  const [target] = disk.targetsOf({ path: only.approximate, cwd, kind: 'write' });
  return target !== undefined && disk.stat(target.real)?.isFile() === true;
}

function discardVerdict(git: GitCall, parsed: ShellArguments, disk: Disk): Verdict | undefined {
  const action = parsed.operands[0]?.value;
  const forced = given(parsed, '-f', '--force');
  const discards = (spelling: string, what = 'uncommitted changes', instead = STASH_FIRST): Verdict =>
    deny('discard-changes', `\`git ${spelling}\` throws away ${what}.`, instead);
  switch (git.subcommand) {
    case 'reset':
      return given(parsed, '--hard') ? discards('reset --hard') : undefined;
    case 'checkout':
      return checkoutOverwrites(parsed, git, disk)
        ? discards(forced ? 'checkout --force' : 'checkout PATH')
        : undefined;
    case 'switch':
      return forced || given(parsed, '--discard-changes') ? discards('switch --discard-changes') : undefined;
    case 'restore': {
      const indexOnly = parsed.has('-S', '--staged') && !parsed.has('-W', '--worktree');
      return indexOnly || parsed.has('--ours', '--theirs', '-p', '--patch') ? undefined : discards('restore');
    }
    case 'clean':
      return forced || git.config.has('clean.requireforce')
        ? discards('clean', 'untracked files', 'List them with `git clean -n`, and delete the ones you mean by name.')
        : undefined;
    case 'read-tree':
      return parsed.has('-u') && parsed.has('--reset') ? discards('read-tree --reset -u') : undefined;
    case 'checkout-index':
      return forced && !parsed.has('--prefix') ? discards('checkout-index --force') : undefined;
    case 'submodule':
      return forced && (action === 'deinit' || action === 'update')
        ? discards(`submodule ${action} --force`)
        : undefined;
    case 'stash':
      return action === 'drop' || action === 'clear'
        ? discards(`stash ${action}`, 'stashed work', 'Leave the stash, or use `git stash pop` to apply and remove it.')
        : undefined;
    case 'branch':
      if (parsed.has('-D') || (forced && parsed.has('-d', '--delete'))) {
        return discards('branch -D', 'commits that were never merged', 'Use `git branch -d`, which checks first.');
      }
      return forced
        ? ask('discard-changes', '`git branch --force` can leave commits on no branch.', 'Give the branch a new name.')
        : undefined;
    case 'update-ref':
      return parsed.has('-d') && /^(HEAD$|refs\/heads\/)/.test(action ?? '')
        ? discards('update-ref -d', 'a branch, merged or not', 'Use `git branch -d`, which checks first.')
        : undefined;
    case 'worktree':
      return action === 'remove' && forced
        ? discards(
            'worktree remove --force',
            'its uncommitted changes',
            'Commit or stash them, then leave out --force.',
          )
        : undefined;
    case 'reflog':
      return action === 'expire' || action === 'delete'
        ? discards(
            `reflog ${action}`,
            'the record from which lost commits are recovered',
            'Let git expire it by itself.',
          )
        : undefined;
    case 'filter-branch':
    case 'filter-repo':
      return ask(
        'discard-changes',
        `\`git ${git.subcommand}\` rewrites all history.`,
        'Try it in a fresh clone first.',
      );
    default:
      return undefined;
  }
}

function pushVerdict(parsed: ShellArguments): Verdict | undefined {
  const hasRefspec = (pattern: RegExp): boolean => parsed.operands.some((word) => pattern.test(word.approximate));
  if (parsed.has('-f', '--force', '--mirror') || hasRefspec(/^\+/)) {
    const instead = 'Use `git push --force-with-lease`, which refuses when someone else has pushed.';
    return deny('force-push', 'A force push overwrites whatever is on the remote.', instead);
  }
  return parsed.has('-d', '--delete') || hasRefspec(/^:./)
    ? ask('force-push', 'This deletes a branch or tag from the remote.', 'Check first that it has been merged.')
    : undefined;
}

function skippedHooksVerdict(git: GitCall, parsed: ShellArguments, variables: string[]): Verdict | undefined {
  const { subcommand = '' } = git;
  if (subcommand === 'config') {
    const [key, value] = parsed.operands.map((word) => word.approximate).filter((word) => word !== 'set');
    if (key?.toLowerCase() !== 'core.hookspath' || (value === undefined && !parsed.has('--unset'))) return undefined;
    return value === '/dev/null' || value === ''
      ? deny('skip-git-hooks', "This would switch off the repository's git hooks.", FIX_THE_HOOK)
      : ask('hook-config', 'This changes which git hooks run.', 'The user approves such a change, or makes it.');
  }
  if (!RUNS_HOOKS.test(subcommand)) return undefined;
  const means = [
    given(parsed, '--no-verify') && '--no-verify',
    subcommand === 'commit' && parsed.has('-n') && '-n',
    git.config.has('core.hookspath') && '-c core.hooksPath',
    variables.find((variable) => HOOK_SWITCHES.test(variable)),
  ].find(Boolean);
  return means
    ? deny('skip-git-hooks', `\`${means}\` skips the hooks of \`git ${subcommand}\`.`, FIX_THE_HOOK)
    : undefined;
}

/** `exported` holds the variables that earlier commands of the same text exported. */
export function gitVerdict(command: ShellCommand, exported: Map<string, string>, disk: Disk): Verdict | undefined {
  const git = readGit(command);
  if (!git) return undefined;
  const { subcommand = '' } = git;
  const parsed = readArguments(git.args, VALUED_OPTIONS.get(subcommand));
  const rehearsal = parsed.has('--dry-run', '--help', '-h') || (/^(push|clean)$/.test(subcommand) && parsed.has('-n'));
  if (rehearsal) return undefined;
  const assignments = [...(command.parent?.assignments ?? []), ...command.assignments];
  const variables = [...exported, ...assignments.map(({ name, value }) => [name, value.approximate])];
  return (
    skippedHooksVerdict(
      git,
      parsed,
      variables.map((pair) => pair.join('=')),
    ) ?? (subcommand === 'push' ? pushVerdict(parsed) : discardVerdict(git, parsed, disk))
  );
}
