// What the host reveals about how a command ended.
import type { HookEvent } from '../../../hosts/event';
import { NO_TEST_RAN, type Evidence } from '../../../contract/evidence';
import type { ShellCommand } from '../../../base/shell/shell.bundle';
import { readTestRun } from './runners';
import { outcomeShownFor } from './shown-result';
import { shownOutcome } from './summaries';

export type Result = Pick<Evidence, 'status' | 'exitCode' | 'note'>;

/** A last command such as `echo "exit=$?"`, which makes the exit code part of the output. */
const STATUS_ECHO = /[;\n][ \t]{0,8}(?:echo|Write-(?:Output|Host)) ("?)([\w :=-]{0,40})\$(?:\?|LASTEXITCODE)\1$/i;

export function splitStatusEcho(command: string): { text: string; label?: string } {
  const match = STATUS_ECHO.exec(command.trimEnd());
  return match ? { text: command.slice(0, match.index), label: match[2] } : { text: command };
}

export const outputOf = ({ tool }: HookEvent): string => tool?.result?.output ?? '';

/** A runner's complaint that it, or the tests it was given, are not there. */
const NOTHING_TO_RUN =
  /No module named '?(pytest|tox|nox|coverage)'?$|Missing script: |Error: no test specified|No rule to make target .test|^No test(s| files) found|Could not read package\.json/m;
const PYTEST_RAN_NOTHING = [4, 5];

const unknown = (note: string): Result => ({ status: 'unknown', note });

function exitCodeOf(event: HookEvent, label: string | undefined): number | undefined {
  if (label === undefined || event.moment === 'tool-failure') return event.tool?.result?.exitCode;
  const code = new RegExp(`${label || '(?:^|\\n)'}(\\d+|True|False)$`).exec(outputOf(event).trimEnd().slice(-100))?.[1];
  // PowerShell's `$?` only says whether it succeeded.
  return code ? Number({ True: 0, False: 1 }[code] ?? code) : undefined;
}

/** A result that the host or the shell hides is unknown, never a pass. */
export function resultOf(event: HookEvent, label: string | undefined, command: ShellCommand): Result {
  const link = command.status;
  if (event.tool?.result?.interrupted) return { status: 'interrupted' };
  if (event.tool?.result?.background) return unknown('it ran in the background');
  if (link === 'masked') return unknown('a pipe or a later command hid its exit code');
  const exitCode = exitCodeOf(event, label);
  if (exitCode === undefined) return unknown('the host did not reveal its exit code');
  if (exitCode === 0) return { status: 'pass', exitCode };
  if (exitCode === 126 || exitCode === 127) return unknown('the shell could not start it');
  const ranNothing = readTestRun(command)?.runner === 'pytest' && PYTEST_RAN_NOTHING.includes(exitCode);
  if (ranNothing || NOTHING_TO_RUN.test(outputOf(event).slice(0, 500))) return unknown('it found no tests to run');
  return link === 'same' ? { status: 'fail', exitCode } : unknown('it or a later command failed');
}

/** For tests the output counts too: it may show what the exit code hides, or that no test ran. */
export function testResultOf(
  event: HookEvent,
  label: string | undefined,
  command: ShellCommand,
  commands: ShellCommand[],
): Result {
  const result = resultOf(event, label, command);
  const { background, fullOutput } = event.tool?.result ?? {};
  if (background || fullOutput) return result;
  const output = outputOf(event);
  if (result.status === 'pass') {
    const skipped = output.trim() === '' && command.args.some(({ value }) => value === '--if-present');
    return skipped || shownOutcome(output)?.outcome === 'empty' ? unknown(NO_TEST_RAN) : result;
  }
  const isHidden = command.status === 'masked' || exitCodeOf(event, label) === undefined;
  const shown = result.status === 'unknown' && isHidden ? outcomeShownFor(command, commands, output) : undefined;
  // The end of an output may be that of an empty part of the run, such as a crate's doc tests.
  return shown === undefined || shown === 'empty' ? result : { status: shown };
}
