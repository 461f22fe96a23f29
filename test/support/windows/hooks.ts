// What the tests of the windows suite ask of a registered command.
import assert from 'node:assert/strict';
import type { HostId, InstallScope } from '../../../contract/places';
import { PROBE_EVENT } from '../../../contract/probe';
import { wires } from '../../../hosts/wires';
import type { Machine, Options, WindowsShell } from './machine';
import { payloadNames } from '../fixtures';

/** A refusal repeats the path, so the letters must survive both ways. */
const SECRET = 'clés-鍵/.env';

type Shown = Awaited<ReturnType<Machine['run']>>;

export function answerOf({ code, stdout, stderr }: Shown) {
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /^\{/, stderr);
  return JSON.parse(stdout);
}

export async function succeeds(running: Promise<Shown>): Promise<string> {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

export const commandFor = (machine: Machine, host: HostId, scope: InstallScope, event: string): string =>
  machine.handlers(host, scope).find((handler) => handler.event === event)!.command;

let calls = 0;

/** The payload of a call to the host's shell tool. */
export function shellCall(machine: Machine, host: HostId, command: string, overrides: object = {}): string {
  const fields = { tool_input: { command }, tool_use_id: `call-${++calls}`, ...overrides };
  const name = payloadNames(host).find((known) => /^(PreToolUse\.Bash|BeforeTool\.run_shell_command)$/.test(known));
  return machine.payload(`${host}/${name}`, fields);
}

export async function assertGuards(
  machine: Machine,
  host: HostId,
  scope: InstallScope,
  shell: WindowsShell,
  options: Options = {},
) {
  const command = commandFor(machine, host, scope, wires[host].events['before-tool']!);
  const input = shellCall(machine, host, `cat ${SECRET}`);
  const answer = JSON.stringify(answerOf(await machine.shell(host, shell, command, { ...options, input })));
  assert.match(answer, /"deny"/);
  assert.match(answer, /clés-鍵\\\\\.env/);
}

/** Each different command of a registration reaches the runtime, which finds the project. */
export async function assertAllAnswer(machine: Machine, host: HostId, scope: InstallScope, shell: WindowsShell) {
  const input = JSON.stringify({ hook_event_name: PROBE_EVENT, session_id: 'probe', cwd: machine.project });
  for (const command of new Set(machine.handlers(host, scope).map((handler) => handler.command))) {
    const { hookwright } = answerOf(await machine.shell(host, shell, command, { input }));
    assert.equal(hookwright.project, machine.project, command);
    assert.equal(hookwright.stateProblem, undefined);
  }
}
