// The file that `claude --debug-file` writes. Its format is not published; these lines are those of Claude Code 2.1.
import { asText } from '../../base/json';
import {
  MAX_OUTPUT,
  UNNAMED_SESSION,
  type LineReader,
  type RecordedRun,
  type RecordedEvent,
} from '../behaviour/records';
import { outcomeOf, splitHookName } from './recorded-run';

const LINE = /^(\d{4}-\S{19}) \[[A-Z]+\] ("?(?:Hooks?:? |[A-Z]\w+(?::\S*)? \[).*)$/s;
const RUN = /^(?:Hooks: )?([A-Z]\w+(?::[^\s[]*)?) \[(.*)\] ([^\]]+)$/s;
const EXITED = /^(?:finished|completed) with status (\d{1,9})/;
const OUTPUT = /^Hook (\S+) \(\w+\) (success|error):\s*(?:status code \d+\s*)?(.*)$/s;
/** Written as `/clear`, `/resume` or `/branch` leaves a session. The next one is named only when it is left in turn. */
const SESSION_LEFT = /^\S+ \[DEBUG\] Cleared all session hooks for session ([\da-f-]{36})$/;

/** A message with a line break in it is written as a JSON string. */
function unquoted(message: string): string {
  try {
    return message.startsWith('"') ? (asText(JSON.parse(message)) ?? '') : message;
  } catch {
    return '';
  }
}

/** After an error the streams have headings, unless there is only the host's own complaint. */
function streamsOf(output: string): { stdout: string; stderr: string } {
  if (!output.startsWith('stdout:\n')) return { stdout: '', stderr: output.replace(/^stderr:\s*/, '') };
  const [stdout = '', ...stderr] = output.slice('stdout:\n'.length).split('\nstderr:\n');
  return { stdout, stderr: stderr.join('\n') };
}

function runOf(name: string, label: string, ending: string, time: number): RecordedRun | undefined {
  const timing = /\((\d{1,9})ms\)$/.exec(ending)?.[1];
  const ms = timing === undefined ? undefined : Number(timing);
  const run = { recordedIn: 'trace', label, start: time - (ms ?? 0) } as const;
  // The time on this line is how long the hook took to start, not to finish.
  if (ending.startsWith('moved to the background')) return { ...run, async: true, outcome: 'background' };
  if (ending.startsWith('timed out')) return { ...run, ms, outcome: 'timed-out' };
  const status = EXITED.exec(ending)?.[1];
  if (status === undefined) return undefined;
  const exitCode = Number(status);
  return { ...run, ms, exitCode, outcome: outcomeOf(name, { exitCode, stdout: '', stderr: '' }) };
}

export function traceReader(first: string): LineReader {
  let session = first;
  let unnamed: RecordedEvent[] = [];
  const readRun = runReader();
  return (line) => {
    const left = SESSION_LEFT.exec(line.trimEnd())?.[1];
    if (left === undefined) {
      const recorded = readRun(line).map((seen) => ({ ...seen, session }));
      if (session === UNNAMED_SESSION) unnamed.push(...recorded);
      return recorded;
    }
    const named = unnamed.map((recorded) => ({ ...recorded, session: left }));
    for (const recorded of unnamed) recorded.withdrawn = true;
    [session, unnamed] = [UNNAMED_SESSION, []];
    return named;
  };
}

function runReader(): (line: string) => Omit<RecordedEvent, 'session'>[] {
  let latest: { name: string; run: RecordedRun } | undefined;
  return (line) => {
    const [, stamp = '', quoted = ''] = LINE.exec(line.trimEnd()) ?? [];
    const [time, message] = [Date.parse(stamp), unquoted(quoted)];
    if (Number.isNaN(time)) return [];

    // Output follows the line that ends its run. An async hook's comes later, and belongs to no run just seen.
    if (message.startsWith('Hooks: Found sync response')) latest = undefined;
    const [, answered, verdict, output = ''] = OUTPUT.exec(message) ?? [];
    if (latest && answered === latest.name) {
      const { run } = latest;
      const { stdout, stderr } = verdict === 'success' ? { stdout: output, stderr: '' } : streamsOf(output);
      run.stdout = stdout.slice(0, MAX_OUTPUT) || undefined;
      run.stderr = stderr.slice(0, MAX_OUTPUT) || undefined;
      if (run.exitCode === 0 && verdict === 'error') run.outcome = 'failed';
      else if (run.exitCode !== undefined)
        run.outcome = outcomeOf(answered, { exitCode: run.exitCode, stdout, stderr });
      latest = undefined;
    }

    const [, name = '', label = '', ending = ''] = RUN.exec(message) ?? [];
    const run = runOf(name, label, ending, time);
    if (!run) return [];
    latest = { name, run };
    return [{ host: 'claude', ...splitHookName(name), at: run.start, run }];
  };
}
