// Recorded runs in words.
import { maskSecrets } from '../../../base/secrets';
import { isOurCommand } from '../../../contract/registration';
import { interpretAnswer } from '../../../hosts/answer/interpret';
import type { Verdict } from '../../../hosts/answer/verdict';
import { eventOf, hosts } from '../../../hosts/hosts';
import { clip, hookName, hookTarget } from '../../manifests/hook-name';
import type { Hook } from '../../manifests/inventory';
import type { HookRun } from '../attribution';
import { MAX_OUTPUT, type RunOutcome, type RecordSource } from '../../../hosts/behaviour/records';
import type { MissingCalls } from '../missing-calls';
import type { Profiler, TriedRun } from '../profile';
import type { Firing, Session } from '../session';

export interface ViewSources {
  sessions: readonly Session[];
  problems: string[];
  missingCalls?: (session: Session) => MissingCalls | undefined;
  profiler: Profiler;
  triedRunOf?: (hook: Hook) => TriedRun | undefined;
  env: NodeJS.ProcessEnv;
}

export type Tone = 'ok' | 'note' | 'warning' | 'error' | 'off';

export const WORST_FIRST: Tone[] = ['error', 'warning', 'note', 'ok', 'off'];
export const worst = (tones: Tone[]): Tone => WORST_FIRST.find((tone) => tones.includes(tone)) ?? 'off';

export interface RunDetails {
  command: string;
  /** Who saw the run, and what the host made of it. */
  notes: string[];
  /** What the host handed to the model. */
  told?: string;
  stdout?: string;
  stderr?: string;
  decisions?: string;
}

const SOURCES: Record<RecordSource, string> = {
  log: "Hookwright's log",
  transcript: "the host's transcript",
  trace: "the session's trace",
};

const OUTCOMES: Record<RunOutcome, [string, Tone]> = {
  ok: ['ok', 'ok'],
  context: ['added context', 'note'],
  asked: ['asked', 'warning'],
  blocked: ['blocked', 'warning'],
  stopped: ['ended the turn', 'note'],
  failed: ['failed', 'error'],
  'timed-out': ['timed out', 'error'],
  background: ['started', 'ok'],
};

/** The log knows a run by the runtime's arguments alone. */
export const isOurRun = ({ hook, label = '' }: { hook: Hook | undefined; label?: string }): boolean =>
  label.startsWith('--scope ') || isOurCommand(hook?.command ?? label);

/** Naming a hook reads its command as shell, which is too slow to repeat for every row. */
const names = new WeakMap<Hook, string>();

export function nameOf({ hook, label }: { hook: Hook | undefined; label?: string }, env: NodeJS.ProcessEnv): string {
  if (hook) {
    const name = names.get(hook) ?? maskSecrets(hookName(hook), env);
    names.set(hook, name);
    return name;
  }
  if (!label) return 'A hook that the host did not name';
  return isOurRun({ hook, label }) ? 'Hookwright' : clip(masked(label, env));
}

/** Masked before it is cut, or half a secret would stay. */
function masked(text: string, env: NodeJS.ProcessEnv): string {
  const safe = maskSecrets(text.slice(0, MAX_OUTPUT), env);
  return safe.length > MAX_OUTPUT * 0.75 ? `${safe.slice(0, MAX_OUTPUT * 0.75)} …` : safe;
}

export const commandOf = (
  { hook, label }: { hook: Hook | undefined; label?: string },
  env: NodeJS.ProcessEnv,
): string => masked(hook ? hookTarget(hook) : (label ?? ''), env);

function verdictOf(run: HookRun, { host, event, subject }: Firing): Verdict | undefined {
  const { exitCode, stdout = '', stderr = '' } = run;
  // Cut output would read as broken JSON.
  if (exitCode === undefined || stdout.length >= MAX_OUTPUT) return undefined;
  return interpretAnswer(
    hosts[host].answers,
    { event, tool: subject, fields: run.hook?.fields },
    { exitCode, stdout, stderr },
  );
}

export function outcomeOf(run: HookRun, firing: Firing): { text: string; tone: Tone } {
  const [text, tone] = OUTCOMES[run.outcome];
  if (run.outcome === 'blocked' && !eventOf(firing.host, firing.event)?.canBlock)
    return { text: 'gave feedback', tone: 'note' };
  if (run.stdout && run.exitCode === 0 && verdictOf(run, firing)?.health === 'ignored')
    return { text: 'output ignored', tone: 'warning' };
  return { text: run.outcome === 'failed' && run.exitCode ? `failed, exit ${run.exitCode}` : text, tone };
}

export function detailsOf(run: HookRun, firing: Firing, env: NodeJS.ProcessEnv): RunDetails {
  const shown = (text: string | undefined): string | undefined => (text ? masked(text, env) : undefined);
  const verdict = verdictOf(run, firing);
  const notes = [
    ...(verdict && !run.decisions ? [verdict.summary, ...verdict.notes] : []).map((note) => masked(note, env)),
    `Observed in ${SOURCES[run.recordedIn]}${run.ms === undefined ? ', which gives no time for it' : ''}.`,
  ];
  if (!run.hook && run.label) notes.push('The settings hold no such hook now.');
  return {
    command: commandOf(run, env),
    notes,
    told: shown(verdict?.toModel.join('\n')),
    stdout: shown(run.stdout),
    stderr: shown(run.stderr),
    decisions: shown(run.decisions),
  };
}

export function expectedDetails(hook: Hook, env: NodeJS.ProcessEnv): RunDetails {
  const { name, records } = hosts[hook.source.host];
  const why = records?.gaps ?? `${name} keeps no record of its hooks.`;
  return {
    command: commandOf({ hook }, env),
    notes: ['Not observed: the settings, as they are now, would run it here.', why],
  };
}
