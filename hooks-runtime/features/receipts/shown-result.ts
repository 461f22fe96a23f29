// The outcome of a test run whose exit code is hidden, where the call's output is the runner's own and shows it.
import {
  prerequisitesOf,
  readArguments,
  readGit,
  resolveShellPath,
  type ShellCommand,
} from '../../../base/shell/shell.bundle';
import { shownOutcome, type Shown } from './summaries';
import { checksOnly } from '../../evidence/checks-only';

const SILENT_BUILTINS = /^(cd|pushd|popd|export|set|unset|true|:|source|\.)$/;

/** A heading such as `echo "== tests"`: no runner's summary is without a number, or the word for its outcome. */
const isHeading = ({ name, args }: ShellCommand): boolean =>
  name === 'echo' && args.every(({ value }) => value !== undefined && !/\d|ok|pass|success/i.test(value));

/** What stands before the exit code in `echo "exit=$?"`. */
const statusLabel = ({ name, args }: ShellCommand): string | undefined =>
  name === 'echo' ? /^([a-z :=-]*)\$\?$/i.exec(args.map(({ approximate }) => approximate).join(' '))?.[1] : undefined;

function printsNoSummary(command: ShellCommand): boolean {
  const git = readGit(command);
  if (git?.subcommand === 'diff')
    return readArguments(git.args).has('--stat', '--name-only', '--name-status', '--check');
  if (git) return /^(status|add)$/.test(git.subcommand ?? '');
  return (
    !command.program ||
    command.substituted ||
    SILENT_BUILTINS.test(command.name ?? '') ||
    isHeading(command) ||
    statusLabel(command) !== undefined ||
    checksOnly(command)
  );
}

/** The files that a command's output replaces, by `>` or `tee`. */
export function outputFiles({ name, args, redirects, cwd }: ShellCommand): string[] {
  const redirected = redirects.filter(({ kind, operator }) => kind === 'write' && !operator.endsWith('>>'));
  const copied = name === 'tee' && !args.some(({ approximate }) => approximate.startsWith('-')) ? args : [];
  return [...redirected.map(({ target }) => target), ...copied].flatMap(
    ({ value }) => resolveShellPath(cwd, value) ?? [],
  );
}

/** A run that the line may pass over leaves the file as an earlier run wrote it. */
function surelyStarts(run: ShellCommand): boolean {
  const before = [...prerequisitesOf(run)];
  return (
    !run.conditional || (before.length > 0 && before.every(({ name, conditional }) => name === 'cd' && !conditional))
  );
}

/** `tail log` after `npm test > log`, as the stage of a pipe that it amounts to. */
function asStageAfter(run: ShellCommand, reader: ShellCommand): ShellCommand | undefined {
  const file = resolveShellPath(reader.cwd, reader.args.at(-1)?.value);
  const readsOutput = file !== undefined && reader.pipedFrom.length === 0 && outputFiles(run).includes(file);
  return readsOutput && surelyStarts(run) ? { ...reader, args: reader.args.slice(0, -1) } : undefined;
}

/** What a stage of a pipe leaves of its input. Undefined when it may print anything else. */
function keptBy({ name = '', args, input, redirects }: ShellCommand, lines: number): 'end' | 'some lines' | undefined {
  const parsed = readArguments(args, '-n -e -m -A -B -C --lines');
  if (input || redirects.some(({ kind }) => kind === 'read')) return undefined;
  if (name === 'tee') return 'end';
  if (/^(e?grep|rg)$/.test(name)) {
    const onlyFilters = parsed.operands.length <= (parsed.has('-e') ? 0 : 1) && !parsed.has('-o', '-r', '-R');
    return onlyFilters ? 'some lines' : undefined;
  }
  if (parsed.operands.length > 0) return undefined;
  if (name === 'tail' || name === 'cat') return 'end';
  if (name !== 'head') return undefined;
  // The host may trim empty lines, so the output must be well short of the limit.
  const limit = /^(?:-n ?|--lines[= ]|-)(\d+)$/.exec(args.map(({ value }) => value).join(' '))?.[1];
  return lines + 5 < Number(limit) ? 'end' : 'some lines';
}

export function outcomeShownFor(
  run: ShellCommand,
  commands: ShellCommand[],
  output: string,
): Shown['outcome'] | undefined {
  const stages = new Map([[run, run]]);
  for (const other of commands.slice(commands.indexOf(run) + 1)) {
    const stage = other.pipedFrom.some((feeder) => stages.has(feeder)) ? other : asStageAfter(run, other);
    if (stage) stages.set(other, stage);
  }
  if (run.background || run.substituted || !commands.every((other) => stages.has(other) || printsNoSummary(other)))
    return undefined;
  const filters = [...stages.values()].slice(1);
  const kept = filters.map((stage) => keptBy(stage, output.split('\n').length));
  const shown = kept.includes(undefined) ? undefined : shownOutcome(output);
  // A filter may have dropped the line that tells of a failure, or cut what `tail` then shows.
  const isWhole =
    kept.every((part) => part === 'end') && (kept.length < 2 || !filters.some(({ name }) => name === 'head'));
  const echoesFailure = commands
    .flatMap((other) => statusLabel(other) ?? [])
    .some((label) => !new RegExp(`^${label}0\\r?$`, 'm').test(output));
  return shown?.outcome === 'pass' && (echoesFailure || !(isWhole || shown.standsAlone)) ? undefined : shown?.outcome;
}
