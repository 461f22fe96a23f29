import { saveCase } from '../../debug/cases/save';
import { runReport } from '../../debug/hook-reports';
import { runHooks, type HookRun } from '../../debug/run/run';
import { displayPath } from '../../../base/paths';
import { printable } from '../../wording';
import { UsageError, type Command } from '../command';
import { eventOptions, explainInvocation } from '../event-options';
import { hookJson } from '../hook-json';
import { untilInterrupted } from '../interrupt';
import { reportText } from '../report-text';
import { warnInSubfolder } from '../subfolder';

function runJson({ hook, fires, certain, reason, result, description }: HookRun, cwd: string): object {
  const explained = { ...hookJson(hook, cwd), fires, certain, reason };
  if (!result) return { ...explained, exitCode: null, ms: null, notes: description ? [description] : [] };
  const { answer, ms, verdict } = result;
  const { summary, notes, ...effects } = verdict;
  const { exitCode, stdout, stderr, timedOut = false } = answer;
  return { ...explained, exitCode, ms, notes: [summary, ...notes], timedOut, stdout, stderr, ...effects };
}

export const runCommand: Command = {
  name: 'run',
  summary: 'Run the command and http hooks that an event fires, and say what the host would do',
  options: {
    ...eventOptions,
    save: { type: 'string', value: 'NAME', help: 'Keep the run as a test case with this name' },
  },
  async run(invocation) {
    const { cwd, env } = invocation;
    const name = invocation.text('save')?.trim();
    if (name === '') throw new UsageError('--save needs a name for the case.');
    if (name) warnInSubfolder(invocation);
    const explanation = await explainInvocation(invocation);
    const run = await untilInterrupted((cancel) => runHooks(explanation, { env, cancel }));
    const saved = name === undefined ? undefined : displayPath(await saveCase(name, run, cwd), cwd);
    const { host, event } = run.occurrence;
    const hooks = run.hooks.map((hook) => runJson(hook, cwd));
    return {
      exitCode: 0,
      text: reportText(runReport(run, cwd)) + (saved ? `\nSaved as ${printable(saved)}` : ''),
      json: { host, event, hooks, outcome: run.outcome, notes: run.notes, saved },
    };
  },
};
