// What one command of a line means for the others.
import { readArguments } from './arguments';
import { readGit } from './git';
import type { ShellCommand } from './types';

const LOOKS_ONLY = new Set(
  `cd pushd popd pwd echo printf cat ls tree true false : set export local unset test [ head tail grep egrep rg wc diff
  cmp stat file date sleep sort cut tr jq which basename dirname mktemp xargs exit`.split(/\s+/),
);
const GIT_LOOKS_ONLY =
  /^(status|diff|log|show|blame|grep|rev-parse|rev-list|merge-base|describe|ls-files|ls-tree|ls-remote|check-ignore)$/;
const GH_LOOKS_ONLY = /^(status|view|list|checks|diff|setup-git)$/;

/** Whether it is known to change no file and no git ref, other than by its redirections. */
export function looksOnly(command: ShellCommand): boolean {
  const { name = '', program, args } = command;
  const git = readGit(command);
  // The code of these runs in other folders, or again and again.
  if (command.expanded) return !/^(su|watch)$/.test(name) && git?.subcommand !== 'submodule';
  if (git) return GIT_LOOKS_ONLY.test(git.subcommand ?? '') && !readArguments(git.args).has('--output');
  if (name === 'gh') return GH_LOOKS_ONLY.test(args[1]?.value ?? '');
  if (name === 'find') return !args.some(({ approximate }) => /^-(delete|exec|ok|fprint|fls)/.test(approximate));
  if (name === 'source' || name === '.') return /(bin|Scripts)\/activate$/.test(args[0]?.value ?? '');
  if (name === 'sort') return !readArguments(args).has('-o', '--output');
  return !program || LOOKS_ONLY.has(name);
}

/** The commands that have ended with status 0 whenever this one starts. */
export function prerequisitesOf({ prerequisites }: ShellCommand): Set<ShellCommand> {
  const all = new Set<ShellCommand>();
  for (let link = prerequisites; link; link = link.earlier) for (const command of link.commands) all.add(command);
  return all;
}

/** The commands of a line that may start before this one. */
export function mayPrecede(commands: ShellCommand[], command: ShellCommand): ShellCommand[] {
  const index = commands.indexOf(command);
  return command.unordered || command.background ? commands.toSpliced(index, 1) : commands.slice(0, index);
}
