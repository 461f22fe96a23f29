// The guard looks at files before a line starts. This is what the line itself may change before one of its commands.
import { readArguments } from '../../../base/shell/arguments';
import { looksOnly, mayPrecede, prerequisitesOf } from '../../../base/shell/effects';
import { readGit, type GitCall } from '../../../base/shell/git';
import type { ShellCommand } from '../../../base/shell/types';
import { commandAccesses } from './command-accesses';
import type { Disk } from './disk';

export interface EarlierChanges {
  /** Why the files that the command will meet cannot be known, as a clause. */
  doubt?: string;
  /** Files and folders that are written, with links followed. */
  written: string[];
  /** Refs may move, and files may get content that a commit holds. */
  byGit: boolean;
}

export const NO_CHANGES: EarlierChanges = { written: [], byGit: false };

/** These write only to the files that they name. */
const NAMES_ITS_FILES = /^(rm|rmdir|unlink|mkdir|touch|cp|mv|tee|sed)$/;
const OTHER_REPOSITORY = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|CONFIG\w*|\w+_PATHSPECS)=/;

/** Whether it leaves no uncommitted content where there was none, in the files or in the index. */
function makesNoWork({ subcommand = '', args }: GitCall): boolean {
  const parsed = readArguments(args, '-m --message');
  if (subcommand === 'stash') return /^(push|save|list|show)$/.test(parsed.operands[0]?.approximate ?? 'push');
  if (subcommand === 'rm') return !parsed.has('--cached');
  if (subcommand === 'restore') return !parsed.has('-S', '--staged') || parsed.has('-W', '--worktree');
  return /^(checkout|switch|fetch|pull|push|commit|branch|tag|remote)$/.test(subcommand);
}

/** The reader takes `test -d a && cd a; …` to have changed folder, which the shell may not have. */
function restsOnAGuess(command: ShellCommand, earlier: ShellCommand[]): boolean {
  const certain = prerequisitesOf(command);
  const hasVariables = [command, ...earlier].some(({ words }) => words.some(({ text }) => text.includes('$')));
  const sets = ({ name = '', program }: ShellCommand): boolean =>
    /^(cd|pushd|popd)$/.test(name) || (hasVariables && (!program || /^(export|local|unset)$/.test(name)));
  return earlier.some((other) => other.conditional && !certain.has(other) && sets(other));
}

function setsOtherRepository({ name, args, assignments }: ShellCommand): boolean {
  const exported = name === 'export' ? args.map(({ approximate }) => approximate) : [];
  return [...exported, ...assignments.map((one) => `${one.name}=`)].some((text) => OTHER_REPOSITORY.test(text));
}

export function earlierChanges(commands: ShellCommand[], command: ShellCommand, disk: Disk): EarlierChanges {
  const earlier = mayPrecede(commands, command);
  if (restsOnAGuess(command, earlier) || [command, ...earlier].some(setsOtherRepository))
    return { ...NO_CHANGES, doubt: 'the line does not settle which files are meant' };
  const changes: EarlierChanges = { written: [], byGit: false };
  for (const other of earlier) {
    const git = readGit(other);
    const idle = looksOnly(other);
    const writes = commandAccesses(other).filter(({ kind }) => kind === 'write');
    const foreseen = idle || (git ? makesNoWork(git) : NAMES_ITS_FILES.test(other.name ?? ''));
    if (!foreseen || writes.some(({ unknown, cwd, recursive }) => unknown || recursive || cwd === undefined)) {
      const name = [other.name ?? other.program?.text ?? '>', git?.subcommand].filter(Boolean).join(' ');
      return { ...changes, doubt: `\`${name}\` may change files first` };
    }
    changes.byGit ||= git !== undefined && !idle;
    changes.written.push(...writes.flatMap((access) => disk.targetsOf(access)).map(({ real }) => real));
  }
  return changes;
}
