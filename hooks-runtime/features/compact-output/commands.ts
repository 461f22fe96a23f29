// Which commands print output that we know how to shorten.
import { readGit, readShell, type ShellCommand } from '../../../base/shell/shell.bundle';
import { splitStatusEcho } from '../receipts/exit-status';
import { runsTests } from '../receipts/runners';

export type OutputKind = 'git' | 'tests' | 'logs';

const GIT_SUBCOMMANDS = /^(push|pull|fetch|add|commit|merge|rebase|stash)$/;
const CONTAINER_TOOLS = /^(docker|docker-compose|podman|kubectl)$/;
/** These print nothing, or only findings, which no rule leaves out. */
const NEUTRAL = /^(cd|export|set|source|\.|unset|eslint|tsc)$/;

function kindOf(command: ShellCommand): OutputKind | undefined {
  const words = command.args.map(({ approximate }) => approximate);
  const git = readGit(command);
  if (git) {
    const asksToSee = git.subcommand === 'stash' && words.some((word) => word === 'list' || word === 'show');
    return GIT_SUBCOMMANDS.test(git.subcommand ?? '') && !asksToSee && !words.includes('--dry-run') ? 'git' : undefined;
  }
  if (CONTAINER_TOOLS.test(command.name ?? '')) {
    const hasOwnLimit = words.some((word) => word.startsWith('--tail'));
    return words.includes('logs') && !words.some((word) => /^(run|exec)$/.test(word)) && !hasOwnLimit
      ? 'logs'
      : undefined;
  }
  return runsTests(command) ? 'tests' : undefined;
}

/** Empty unless every part of the text is known: behind a pipe or beside `cat`, the output is what the agent chose. */
export function outputKinds(text: string): OutputKind[] {
  const { commands, errors } = readShell(splitStatusEcho(text).text);
  const kinds = new Set(
    commands
      .filter(
        ({ program, name = '', substituted, expanded }) => program && !substituted && !expanded && !NEUTRAL.test(name),
      )
      .map(kindOf),
  );
  // Only the end of a log is kept, which would cost another command its output.
  if (errors.length > 0 || kinds.has(undefined) || (kinds.has('logs') && kinds.size > 1)) return [];
  return [...kinds].filter((kind) => kind !== undefined);
}
