import { readArguments, type ShellArguments, type ShellCommand } from '../../base/shell/shell.bundle';

const VALUED =
  '-t --title -b --body -F --body-file -B --base -H --head -R --repo -a --assignee -l --label -m --milestone -p --project -r --reviewer -T --template';

export interface PullRequestCall {
  command: ShellCommand;
  action: string;
  args: ShellArguments;
}

/** A `gh pr` command that does something. Undefined for any other command. */
export function readPullRequest(command: ShellCommand): PullRequestCall | undefined {
  if (command.name !== 'gh') return undefined;
  const args = readArguments(command.args, VALUED);
  const [noun, action] = args.operands.map(({ value }) => value);
  if (noun !== 'pr' || !action || args.has('-h', '--help', '--dry-run', '--undo')) return undefined;
  return { command, action: action === 'new' ? 'create' : action, args };
}
