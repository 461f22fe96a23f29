// The outcome of a test run whose exit code is hidden, where the call's output is the runner's own and shows it.
import { readArguments, readGit, type ShellCommand } from '../../../base/shell/shell.bundle';
import { shownOutcome, type Shown } from './summaries';
import { checksOnly } from '../../evidence/checks-only';

const SILENT_BUILTINS = /^(cd|pushd|popd|export|set|unset|true|:|source|\.)$/;

/** A heading such as `echo "== tests"`: no runner's summary is without a number, or the word for its outcome. */
const isHeading = ({ name, args }: ShellCommand): boolean =>
  name === 'echo' && args.every(({ value }) => value !== undefined && !/\d|ok|pass|success/i.test(value));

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
    checksOnly(command)
  );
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
  const stages = [run];
  for (const other of commands) if (stages.some((stage) => other.pipedFrom.includes(stage))) stages.push(other);
  if (run.background || run.substituted || !commands.every((other) => stages.includes(other) || printsNoSummary(other)))
    return undefined;
  const kept = stages.slice(1).map((stage) => keptBy(stage, output.split('\n').length));
  const shown = kept.includes(undefined) ? undefined : shownOutcome(output);
  // A filter may have dropped the line that tells of a failure, or cut what `tail` then shows.
  const isWhole =
    kept.every((part) => part === 'end') && (kept.length < 2 || !stages.some(({ name }) => name === 'head'));
  return shown?.outcome === 'pass' && !isWhole && !shown.standsAlone ? undefined : shown?.outcome;
}
