import { UserError } from '../../../base/errors';
import { EXPECTATIONS, saveCase } from '../../debug/cases/save';
import { runReport } from '../../debug/hook-reports';
import { runHooks, type HookRun, type Run } from '../../debug/run/run';
import { absolutePath, displayPath } from '../../../base/paths';
import { hookName } from '../../manifests/hook-name';
import { printable } from '../../wording';
import { UsageError, type Command, type Invocation } from '../command';
import { eventOptions, explainInvocation } from '../event-options';
import { hookJson } from '../hook-json';
import { untilInterrupted } from '../interrupt';
import { reportText } from '../report-text';
import { historyOptions, runOnHistory } from '../run-history';
import { warnInSubfolder } from '../subfolder';

function runJson({ hook, fires, certain, reason, result, description }: HookRun, cwd: string): object {
  const explained = { ...hookJson(hook, cwd), fires, certain, reason };
  if (!result) return { ...explained, exitCode: null, ms: null, notes: description ? [description] : [] };
  const { answer, ms, verdict } = result;
  const { summary, notes, ...effects } = verdict;
  const { exitCode, stdout, stderr, timedOut = false } = answer;
  return { ...explained, exitCode, ms, notes: [summary, ...notes], timedOut, stdout, stderr, ...effects };
}

/** A broken hook's run does not show what should happen, and a case made from it would fail once the hook is mended. */
async function save(name: string, run: Run, { cwd, text, list }: Invocation): Promise<string> {
  const given = EXPECTATIONS.find((one) => one === text('expect'));
  const broken = run.hooks.find(({ result }) => result && result.verdict.health !== 'ok');
  if (!given && broken) {
    throw new UserError(
      `No case was saved, because ${hookName(broken.hook)} does not work (${broken.result?.verdict.summary}). Say what should happen with --expect ${EXPECTATIONS.join('|')}.`,
    );
  }
  const files = list('with').map((file) => absolutePath(cwd, file));
  return displayPath(await saveCase({ name, expected: given ?? 'same', files }, run, cwd), cwd);
}

function requireWith({ text, flag }: Invocation, main: string, dependents: readonly string[]): void {
  const stray = dependents.find((option) => text(option) !== undefined);
  if (stray && !flag(main) && text(main) === undefined) throw new UsageError(`--${stray} goes with --${main}.`);
}

export const runCommand: Command = {
  name: 'run',
  summary: 'Run the command and http hooks that an event fires, and say what the host would do',
  options: {
    ...eventOptions,
    save: { type: 'string', value: 'NAME', help: 'Keep the run as a test case with this name' },
    expect: {
      type: 'string',
      choices: EXPECTATIONS,
      help: 'What the saved case expects (default: the same as in this run, unless a hook is broken)',
    },
    with: { type: 'string', value: 'FILE', repeats: true, help: 'A file that the saved case brings; may be repeated' },
    ...historyOptions,
  },
  async run(invocation) {
    requireWith(invocation, 'history', ['hook', 'limit']);
    if (invocation.flag('history')) return runOnHistory(invocation);
    requireWith(invocation, 'save', ['expect', 'with']);
    const { cwd, env } = invocation;
    const name = invocation.text('save')?.trim();
    if (name === '') throw new UsageError('--save needs a name for the case.');
    if (name) warnInSubfolder(invocation);
    const explanation = await explainInvocation(invocation);
    const run = await untilInterrupted((cancel) => runHooks(explanation, { env, cancel }));
    const saved = name === undefined ? undefined : await save(name, run, invocation);
    const { host, event } = run.occurrence;
    const hooks = run.hooks.map((hook) => runJson(hook, cwd));
    return {
      exitCode: 0,
      text: reportText(runReport(run, cwd)) + (saved ? `\nSaved as ${printable(saved)}` : ''),
      json: { host, event, hooks, outcome: run.outcome, notes: run.notes, saved },
    };
  },
};
