import assert from 'node:assert/strict';
import type { HostId } from '../../contract/places';
import { payload } from './fixtures';
import { run, runRuntime } from './run';
import { Scratch, type Files } from './scratch';

/** Its test passes while `answer.txt` says 42. */
export const TESTED_PROJECT: Files = {
  'answer.txt': '42\n',
  'run-tests': '#!/bin/sh\ngrep -qx 42 "$(dirname "$0")/answer.txt"\n',
};

/** A git repository with these features on, and `./run-tests` known as its test command. */
export function gatedProject(features: object, files: Files = {}): Scratch {
  const config = { version: 1, features: { checks: false, receipts: { testCommands: ['./run-tests'] }, ...features } };
  return new Scratch({ git: true, files: { ...TESTED_PROJECT, '.claude/hookwright.json': config, ...files } });
}

export function addRemote(scratch: Scratch): void {
  scratch.git('init', '--bare', '--initial-branch=main', '../remote.git');
  scratch.git('remote', 'add', 'origin', '../remote.git');
  scratch.git('push', '--set-upstream', 'origin', 'main');
}

/** The runtime's answer before a call: `allow` when it says nothing. */
export async function decisionOn(scratch: Scratch, call: string | object, host: HostId = 'claude') {
  const overrides = typeof call === 'string' ? { tool_input: { command: call } } : call;
  const { json } = await runRuntime(scratch, payload(scratch, `${host}/PreToolUse.Bash`, overrides), { host });
  const { permissionDecision = 'allow', permissionDecisionReason = '' } = json?.hookSpecificOutput ?? {};
  return { decision: permissionDecision as string, reason: permissionDecisionReason as string };
}

/** Each call comes from a session of its own, so that the bound on repeats plays no part. */
export async function assertDecisions(scratch: Scratch, expected: Record<string, string>) {
  const commands = Object.keys(expected);
  const answers = await Promise.all(
    commands.map((command, index) => decisionOn(scratch, { tool_input: { command }, session_id: `s${index}` })),
  );
  assert.deepEqual(Object.fromEntries(answers.map(({ decision }, index) => [commands[index], decision])), expected);
}

export const prompt = (scratch: Scratch, text: string) =>
  runRuntime(scratch, payload(scratch, 'claude/UserPromptSubmit', { prompt: text }));

/** Runs a command between the events that Claude Code sends around it. */
export async function runWitnessed(scratch: Scratch, command: string): Promise<void> {
  const call = { tool_input: { command }, tool_use_id: 'call' };
  await runRuntime(scratch, payload(scratch, 'claude/PreToolUse.Bash', call));
  const { code, stdout } = await run(scratch, 'sh', ['-c', command]);
  await runRuntime(
    scratch,
    code === 0
      ? payload(scratch, 'claude/PostToolUse.Bash', { ...call, tool_response: { stdout } })
      : payload(scratch, 'claude/PostToolUseFailure.Bash', { ...call, error: `Exit code ${code}\n${stdout}` }),
  );
}
