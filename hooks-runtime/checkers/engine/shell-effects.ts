// What a command line may have written, as far as its words tell.
import picomatch from 'picomatch';
import { isInside } from '../../../base/paths';
import { readArguments, readGit, readShell, resolveShellPath } from '../../../base/shell/shell.bundle';
import type { ShellCommand, ShellWord } from '../../../base/shell/types';

export interface Writes {
  /** Files, folders and globs that it names as ones to write or delete. */
  paths: string[];
  /** It runs a program that could write anything. */
  unknown: boolean;
}

export interface ShellEffects {
  writes: Writes;
  /** What goes on after the command line has returned. */
  background: Writes;
  commits: boolean;
  /** It may put committed files in place, and perhaps also stage or commit its own. */
  checksOut?: 'only' | 'and-stages';
}

export const ANY_FILE: Writes = { paths: [], unknown: true };

const words = (list: string): Set<string> => new Set(list.split(/\s+/));
const HARMLESS = words(`: [ basename cat cd cmp cut date diff dirname du echo exit export false file grep head jq ls
  mkdir printf ps pwd rg set sleep stat tail test tr tree true type wait wc which`);
const HARMLESS_GIT = words('add blame branch diff fetch grep log ls-files push rev-parse show status');
const WRITE_OPERANDS = words('mv rm tee touch truncate');
const GIT_CHECKOUT =
  /\b(git|gh)\b.{0,200}?\b(checkout|switch|restore|reset|stash|pull|merge|rebase|cherry-pick|revert|bisect|clone|worktree|submodule)\b/;
const GIT_STAGES = /\b(add|stage|commit|apply)\b/;

/** The operands that a program writes, or undefined if there is no telling. */
function writtenOperands(command: ShellCommand): ShellWord[] | undefined {
  const { name = '', args, program, expanded, wrappers, parent } = command;
  if (!program || expanded || HARMLESS.has(name)) return [];
  if (parent?.name === 'find' || wrappers.some((wrapper) => wrapper.name === 'xargs')) return undefined;
  const git = readGit(command);
  const parsed = readArguments(git?.args ?? args, name === 'sed' ? '-e -f --expression' : '');
  if (git && HARMLESS_GIT.has(git.subcommand ?? '')) return [];
  if (WRITE_OPERANDS.has(git?.subcommand ?? name)) return parsed.operands;
  if (name === 'cp') return parsed.operands.slice(-1);
  if (name === 'find') return args.some(({ value }) => value === '-delete') ? undefined : [];
  if (name !== 'sed') return undefined;
  return parsed.has('-i', '--in-place') ? parsed.operands.slice(parsed.has('-e', '-f', '--expression') ? 0 : 1) : [];
}

function writesOf(commands: readonly ShellCommand[]): Writes {
  const paths = commands.flatMap((command) => {
    const redirected = command.redirects.filter(({ kind }) => kind === 'write').map(({ target }) => target);
    const cwd = readGit(command)?.cwd ?? command.cwd;
    return [...redirected, ...(writtenOperands(command) ?? [undefined])].map((word) =>
      resolveShellPath(cwd, word?.value),
    );
  });
  return { paths: paths.filter((path) => path !== undefined), unknown: paths.includes(undefined) };
}

const runsInBackground = (command: ShellCommand | undefined): boolean =>
  command !== undefined && (command.background || runsInBackground(command.parent));

export function shellEffects(text: string, cwd: string, isPosix: boolean): ShellEffects {
  const { commands, errors } = readShell(text, { cwd });
  const writes = isPosix && errors.length === 0 ? writesOf(commands) : ANY_FILE;
  return {
    writes,
    background: writesOf(commands.filter(runsInBackground)),
    commits: commands.some((command) => readGit(command)?.subcommand === 'commit'),
    checksOut: GIT_CHECKOUT.test(text) ? (GIT_STAGES.test(text) ? 'and-stages' : 'only') : undefined,
  };
}

export const mayWrite = ({ paths, unknown }: Writes): boolean => unknown || paths.length > 0;

export function timesNamed({ paths }: Writes, file: string): number {
  return paths.filter((path) => isInside(path, file) || (/[*?[]/.test(path) && picomatch.isMatch(file, path))).length;
}

export const names = (writes: Writes, file: string): boolean => timesNamed(writes, file) > 0;
