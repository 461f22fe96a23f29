import { readArguments, type ShellArguments } from '../../../../base/shell/arguments';
import { readGit, type GitCall } from '../../../../base/shell/git';
import type { ShellCommand } from '../../../../base/shell/types';
import { withValue } from '../../../../base/shell/words';
import type { Scene } from '../scene';
import { ask, deny, type GuardDecision } from '../verdict';
import { overwriteVerdict, STASH_FIRST } from './overwrite';

const VALUED_OPTIONS = new Map([
  ['commit', '-m -F -C -c -t --message --file --author --date'],
  ['merge', '-m -F -s -X --message'],
  ['push', '-o --push-option'],
  ['checkout', '-b -B --orphan --conflict --pathspec-from-file'],
  ['switch', '-c -C'],
  ['restore', '-s --source --conflict --pathspec-from-file'],
  ['clean', '-e --exclude'],
  ['stash', '-m --message'],
]);

const RUNS_HOOKS = /^(commit|push|merge|rebase|am|pull|cherry-pick|revert)$/;
const HOOK_SWITCHES = /^(HUSKY=0|HUSKY_SKIP_HOOKS=.+|LEFTHOOK=(0|false)|SKIP=.+|OVERCOMMIT_DISABLE=1)$/;
const FIX_THE_HOOK = 'Run it with its hooks, and fix what they report. If a hook itself is broken, tell the user.';

/** Long options that decide a verdict. git accepts any unambiguous start of one. */
const LONG_OPTIONS = `--force --hard --discard-changes --no-verify --staged --worktree --source --pathspec-from-file
  --recurse-submodules`.split(/\s+/);

function readOptions({ subcommand = '', args }: GitCall): ShellArguments {
  const spelledOut = args.map((word) => {
    const [start = ''] = /^--[a-z-]{3,}(?==|$)/.exec(word.value ?? '') ?? [];
    const name = start && LONG_OPTIONS.find((option) => option.startsWith(start));
    return name ? withValue(word, word.approximate.replace(start, name)) : word;
  });
  return readArguments(spelledOut, VALUED_OPTIONS.get(subcommand));
}

/** Then `git branch -D` does no more than `-d` would. */
function namesMergedBranches(
  { cwd, gitDir }: GitCall,
  { operands }: ShellArguments,
  command: ShellCommand,
  scene: Scene,
): boolean {
  if (cwd === undefined || gitDir || operands.length === 0 || command.wrappers.length > 0) return false;
  if (!operands.every(({ value }) => value !== undefined && scene.repositories().isMerged(cwd, value))) return false;
  const { doubt, byGit } = scene.earlier();
  return doubt === undefined && !byGit;
}

function discardVerdict(
  command: ShellCommand,
  git: GitCall,
  parsed: ShellArguments,
  scene: Scene,
): GuardDecision | undefined {
  const action = parsed.operands[0]?.value;
  const forced = parsed.has('-f', '--force');
  const discards = (spelling: string, what = 'uncommitted changes', instead = STASH_FIRST): GuardDecision =>
    deny('discard-changes', `\`git ${spelling}\` throws away ${what}.`, instead);
  switch (git.subcommand) {
    case 'reset':
      return parsed.has('--hard') ? discards('reset --hard') : undefined;
    case 'checkout':
      return forced ? discards('checkout --force') : overwriteVerdict(command, git, parsed, scene);
    case 'switch':
      return forced || parsed.has('--discard-changes') ? discards('switch --discard-changes') : undefined;
    case 'restore':
    case 'rm':
    case 'mv':
      return overwriteVerdict(command, git, parsed, scene);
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
        if (!parsed.has('-r', '--remotes') && namesMergedBranches(git, parsed, command, scene)) return undefined;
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

function pushVerdict(parsed: ShellArguments): GuardDecision | undefined {
  const hasRefspec = (pattern: RegExp): boolean => parsed.operands.some((word) => pattern.test(word.approximate));
  if (parsed.has('-f', '--force', '--mirror') || hasRefspec(/^\+/)) {
    const instead = 'Use `git push --force-with-lease`, which refuses when someone else has pushed.';
    return deny('force-push', 'A force push overwrites whatever is on the remote.', instead);
  }
  return parsed.has('-d', '--delete') || hasRefspec(/^:./)
    ? ask('force-push', 'This deletes a branch or tag from the remote.', 'Check first that it has been merged.')
    : undefined;
}

function skippedHooksVerdict(git: GitCall, parsed: ShellArguments, variables: string[]): GuardDecision | undefined {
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
    parsed.has('--no-verify') && '--no-verify',
    subcommand === 'commit' && parsed.has('-n') && '-n',
    git.config.has('core.hookspath') && '-c core.hooksPath',
    variables.find((variable) => HOOK_SWITCHES.test(variable)),
  ].find(Boolean);
  return means
    ? deny('skip-git-hooks', `\`${means}\` skips the hooks of \`git ${subcommand}\`.`, FIX_THE_HOOK)
    : undefined;
}

/** `exported` holds the variables that earlier commands of the same text exported. */
export function gitVerdict(
  command: ShellCommand,
  exported: Map<string, string>,
  scene: Scene,
): GuardDecision | undefined {
  const git = readGit(command);
  if (!git) return undefined;
  const { subcommand = '' } = git;
  const parsed = readOptions(git);
  const rehearsal = parsed.has('--dry-run', '--help', '-h') || (/^(push|clean)$/.test(subcommand) && parsed.has('-n'));
  if (rehearsal) return undefined;
  const assignments = [...(command.parent?.assignments ?? []), ...command.assignments];
  const variables = [...exported, ...assignments.map(({ name, value }) => [name, value.approximate])];
  return (
    skippedHooksVerdict(
      git,
      parsed,
      variables.map((pair) => pair.join('=')),
    ) ?? (subcommand === 'push' ? pushVerdict(parsed) : discardVerdict(command, git, parsed, scene))
  );
}
