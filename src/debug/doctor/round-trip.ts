import { isRecord } from '../../../base/json';
import type { ProbeAnswer } from '../../../contract/probe';
import { launchFault } from '../../../hosts/answer/launch-faults';
import { excerpt, parseObject } from '../../../hosts/answer/stdout';
import type { Answer } from '../../../hosts/answer/verdict';
import { hosts } from '../../../hosts/hosts';
import { isPowerShell } from '../../../hosts/behaviour/running';
import type { Installation } from '../../install/installations';
import type { RegistrationProblem } from '../../install/problems';
import { runtimeCommand } from '../../install/registration';
import type { Hook } from '../../manifests/inventory';
import type { Stage } from '../run/environment';
import { launchOf } from '../run/launch';
import { runProcess, type Launch } from '../run/process';
import { passed, reinstall, type CheckResult } from './check';

const PROBE_TIMEOUT_MS = 30_000;
const ABOUT = { topic: 'round-trip', title: 'Round trip' } as const;

export type Probe = ProbeAnswer['hookwright'];

function causeOf(answer: Answer): string {
  const complaint = /^\w*Error\b.*/m.exec(answer.stderr)?.[0] ?? (answer.stderr.trim() || answer.stdout.trim());
  const ending = answer.timedOut
    ? 'It timed out'
    : `It ended with ${answer.exitCode === null ? 'no exit code' : `exit ${answer.exitCode}`}`;
  return (
    launchFault(answer) ??
    answer.startError ??
    `${ending} and ${complaint ? `said ${excerpt(complaint)}` : 'said nothing'}.`
  );
}

/** Whether the shell fails on the simplest command too, so that no registration would do better. */
async function shellFault(hook: Hook, launch: Launch, cancel?: AbortSignal): Promise<CheckResult | undefined> {
  const { name, running } = hosts[hook.source.host];
  const shell = running.shell(hook.fields, launch.env);
  const [file, ...flags] = shell;
  const answer = await runProcess({ ...launch, file, args: [...flags, 'echo alive'] }, '', cancel);
  if (answer.stdout.includes('alive')) return undefined;
  const spare = `PowerShell 7${running.windowsShell === 'bash' ? ' or Git for Windows' : ''}`;
  return {
    ...ABOUT,
    status: 'error',
    detail: `${name} starts hooks with ${file}, which does not run even "echo" here, so no hook runs. ${causeOf(answer)}`,
    fix: { text: `Repair that shell${isPowerShell(shell) ? `, or install ${spare}` : ''}.` },
  };
}

/** Installing again is advised only where it would change something. */
function remedyFor(
  installation: Installation,
  isAmiss: boolean,
  { command = '' }: Hook,
  stage: Stage,
): CheckResult['fix'] {
  const { host, scope, interpreter } = installation;
  const isCurrent =
    !interpreter || command.startsWith(runtimeCommand(stage.inventory.places, host, scope, interpreter));
  if (isAmiss || !isCurrent) return reinstall(installation);
  const target = `--scope ${scope} --host ${host}`;
  return {
    text: interpreter?.isUnawaited
      ? `PowerShell does not wait for the editor in this command. Run "hookwright uninstall ${target}", then "hookwright install ${target}".`
      : `The install is whole, so the fault lies in ${interpreter?.path ?? 'node'} or in its environment. See that it starts in a terminal, and look at NODE_OPTIONS and PATH.`,
  };
}

/** Sends a probe through the registered command, just as the host would start it. */
export async function roundTrip(
  installation: Installation,
  problem: RegistrationProblem | undefined,
  hook: Hook,
  stage: Stage,
  cancel?: AbortSignal,
): Promise<{ finding: CheckResult; probe?: Probe }> {
  const started = performance.now();
  const launch = { ...launchOf(hook, stage), timeoutMs: PROBE_TIMEOUT_MS };
  const answer = await runProcess(launch, JSON.stringify(stage.occurrence.payload), cancel);
  const reply = parseObject(answer.stdout)?.hookwright;
  if (answer.exitCode === 0 && isRecord(reply) && typeof reply.node === 'string') {
    const detail = `The registered command answered in ${Math.round(performance.now() - started)} ms`;
    return { finding: passed(ABOUT.topic, ABOUT.title, detail), probe: reply as Probe };
  }
  const fix = answer.stdout.includes('{"hookwright":')
    ? { text: "Make the shell's start-up files print nothing when it is not interactive." }
    : remedyFor(installation, problem !== undefined, hook, stage);
  const detail = `The registered command gave no clean answer. ${causeOf(answer)}`;
  return { finding: (await shellFault(hook, launch, cancel)) ?? { ...ABOUT, status: 'error', detail, fix } };
}
