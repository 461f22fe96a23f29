// `git checkout PATH`, `restore`, `rm -f` and `mv -f`, which do harm only where a file holds uncommitted work.
import { posix } from 'node:path';
import type { ShellArguments } from '../../../../base/shell/arguments';
import type { GitCall } from '../../../../base/shell/git';
import type { ShellCommand, ShellWord } from '../../../../base/shell/types';
import { withValue } from '../../../../base/shell/words';
import { FEEDERS } from '../../../../base/shell/wrappers';
import type { Overwrite } from '../guard-git.bundle';
import type { Scene } from '../scene';
import { ask, deny, type GuardDecision } from '../verdict';

export const STASH_FIRST = 'Use `git stash`, which sets changes aside and can be undone.';
const SHOWN_FILES = 5;
const PLAIN_GLOBALS = /^(-C|-c|-P|--no-pager|--no-optional-locks)$/;

/** An overwrite as the command spells it. */
interface Request {
  spelling: string;
  paths: ShellWord[];
  source?: Pick<ShellWord, 'value'>;
  staged: boolean;
  /** It replaces untracked files too. */
  anySource?: boolean;
  /** It may be a change of branch, or git may refuse it, so doubt alone is no reason to refuse. */
  mayBeHarmless?: boolean;
}

const isFed = ({ wrappers }: ShellCommand): boolean => wrappers.some(({ name }) => FEEDERS.has(name));

function checkoutRequest(
  command: ShellCommand,
  git: GitCall,
  parsed: ShellArguments,
  scene: Scene,
): Request | undefined {
  if (parsed.has('-b', '-B', '--orphan', '-p', '--patch')) return undefined;
  const { operands, afterDashes } = parsed;
  const [first, ...rest] = operands;
  const from = (source: ShellWord | undefined, paths: ShellWord[]): Request => ({
    spelling: 'checkout PATH',
    paths,
    source,
    staged: source !== undefined,
  });
  const isRevision = ({ value }: ShellWord): boolean =>
    value === undefined || (git.cwd !== undefined && scene.repositories().isRevision(git.cwd, value));
  if (afterDashes?.length || (afterDashes && isFed(command)) || parsed.has('--pathspec-from-file'))
    return from(operands.length > (afterDashes?.length ?? 0) ? first : undefined, afterDashes ?? []);
  if (!first || afterDashes) return undefined;
  if (rest.length > 0) return isRevision(first) ? from(first, rest) : from(undefined, operands);

  // No branch has such a name.
  if (first.glob || /^[.:]|\/$/.test(first.approximate) || /[*?[]/.test(first.value ?? ''))
    return from(undefined, operands);
  const [target] = scene.disk.targetsOf({ path: first.approximate, cwd: git.cwd, kind: 'write' });
  const stats = target && scene.disk.stat(target.real);
  return stats && !isRevision(first) ? { ...from(undefined, operands), mayBeHarmless: !stats.isFile() } : undefined;
}

function moveRequest({ cwd }: GitCall, parsed: ShellArguments, { disk }: Scene): Request | undefined {
  const destination = parsed.operands.at(-1);
  if (!destination || !parsed.has('-f', '--force') || parsed.has('-n')) return undefined;
  const folder = destination.value;
  const [target] = disk.targetsOf({ path: destination.approximate, cwd, kind: 'write' });
  const inFolder = (source: ShellWord): ShellWord => ({
    ...withValue(source, source.value && `${folder}/${posix.basename(source.value)}`),
    glob: source.glob,
  });
  const isFolder = folder !== undefined && target && disk.stat(target.real)?.isDirectory();
  const paths = isFolder ? parsed.operands.slice(0, -1).map(inFolder) : [destination];
  return { spelling: 'mv -f', paths, staged: true, anySource: true, mayBeHarmless: true };
}

function requestOf(command: ShellCommand, git: GitCall, parsed: ShellArguments, scene: Scene): Request | undefined {
  const paths = parsed.operands;
  if (git.subcommand === 'checkout') return checkoutRequest(command, git, parsed, scene);
  if (git.subcommand === 'mv') return moveRequest(git, parsed, scene);
  if (git.subcommand === 'rm') {
    const deletes = parsed.has('-f', '--force') && !parsed.has('--cached', '-n');
    return deletes ? { spelling: 'rm -f', paths, staged: true, mayBeHarmless: true } : undefined;
  }
  const staged = parsed.has('-S', '--staged');
  if ((staged && !parsed.has('-W', '--worktree')) || parsed.has('-p', '--patch')) return undefined;
  const source = parsed.values('-s', '--source').at(-1) ?? (staged ? { value: 'HEAD' } : undefined);
  return { spelling: 'restore', paths, source, staged };
}

/** Undefined when the words don't tell which files are meant. */
function pathspecsOf({ paths }: Request, cwd: string, { disk }: Scene): string[] | undefined {
  if (paths.length === 0 || paths.some(({ value }) => value === undefined)) return undefined;
  return paths.flatMap(({ approximate: path, glob }) => {
    // The shell's matches take a pattern's place. With none, git gets the pattern.
    const matches = glob ? disk.targetsOf({ path, cwd, kind: 'write', glob }).slice(1) : [];
    const present = matches.filter(({ named }) => disk.stat(named)).map(({ named }) => `:(literal)${named}`);
    return present.length > 0 ? present : [path];
  });
}

function refusal({ spelling }: Request, lost: string[], { disk }: Scene): GuardDecision {
  const shown = lost.slice(0, SHOWN_FILES).map((file) => disk.show(file));
  const more = lost.length > SHOWN_FILES ? ` and ${lost.length - SHOWN_FILES} more` : '';
  const problem = `\`git ${spelling}\` throws away uncommitted changes to ${shown.join(', ')}${more}.`;
  return deny('discard-changes', problem, STASH_FIRST);
}

export function overwriteVerdict(
  command: ShellCommand,
  git: GitCall,
  parsed: ShellArguments,
  scene: Scene,
): GuardDecision | undefined {
  const request = requestOf(command, git, parsed, scene);
  if (!request) return undefined;
  const { spelling, source, mayBeHarmless } = request;
  // These are meant for files in conflict, and plainly restore any other. The merge often stands in the same line, so
  // only a certain loss counts.
  const resolves = parsed.has('--ours', '--theirs') || (git.subcommand === 'checkout' && parsed.has('-m', '--merge'));
  const unsure = (cause: string): GuardDecision | undefined =>
    resolves
      ? undefined
      : (mayBeHarmless ? ask : deny)(
          'discard-changes',
          `\`git ${spelling}\` may throw away uncommitted changes: ${cause}.`,
          'Run it as a call of its own, and name the files in full.',
        );
  const { cwd, globals, config } = git;
  const unusual = globals.some((name) => !PLAIN_GLOBALS.test(name)) || config.has('core.worktree');
  if (cwd === undefined || unusual || parsed.has('--recurse-submodules'))
    return unsure('the guard cannot tell which files are meant');

  const repositories = scene.repositories();
  const silent = mayBeHarmless ? undefined : unsure('git did not say whether there are any');
  if (repositories.rootOf(cwd) === undefined) return silent;
  const { doubt, written, byGit } = scene.earlier();
  const pathspecs = isFed(command) || parsed.has('--pathspec-from-file') ? undefined : pathspecsOf(request, cwd, scene);
  const named: Overwrite | undefined = pathspecs && {
    pathspecs,
    source: source?.value,
    staged: request.staged,
    resolves,
    anySource: request.anySource ?? (source && (byGit || source.value === undefined)),
  };
  // A path that matches nothing may be one that the guard has misread, and an unknown word may be any option.
  const exact = named && (mayBeHarmless || repositories.matches(cwd, named)) ? named : undefined;
  const widest: Overwrite = { pathspecs: [':/'], source: source?.value, staged: true, anySource: !mayBeHarmless };
  const lost = repositories.lostWork(cwd, exact ?? widest, written);
  if (!lost) return silent;
  if (lost.length > 0)
    return exact ? refusal(request, lost, scene) : unsure('the guard cannot tell which files are meant');
  return doubt === undefined ? undefined : unsure(doubt);
}
