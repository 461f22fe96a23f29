// What a guarded Bash call costs, beside cc-safety-net, and what compact-output saves.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND_OUTPUTS, finishedCommand } from '../../test/support/command-output';
import { payload, readFixture } from '../../test/support/fixtures';
import { install } from '../../test/support/installer';
import { TOOL_MODULES } from '../../test/support/paths';
import { Scratch } from '../../test/support/scratch';
import { bareNode, interleavedMedians, processSubject, ratio, type Bench } from '../support/measure';

export const bench: Bench = async () => {
  const scratch = new Scratch({ git: true });
  await install(scratch, { switches: { guard: true, delegation: true, 'compact-output': true } });
  const runtime = scratch.path('.claude/hooks/hookwright/hookwright.cjs');
  const hook = (input: object) =>
    processSubject(scratch, [process.execPath, runtime, '--host', 'claude', '--scope', 'project'], { input });
  const peerFolder = join(TOOL_MODULES, 'cc-safety-net');
  const peerBin = JSON.parse(readFileSync(join(peerFolder, 'package.json'), 'utf8')).bin['cc-safety-net'];
  const peer = (input: object) =>
    processSubject(scratch, [process.execPath, join(peerFolder, peerBin), 'hook', '--claude-code'], { input });
  const bash = (command: string) => payload(scratch, 'claude/PreToolUse.Bash', { tool_input: { command } });

  // A guard that is not at work would be quick.
  for (const guard of [hook, peer]) assert.match(guard(bash('git reset --hard'))(), /"deny"/);
  const everyday = bash('cd src && git status --short | head -20');
  const ms = await interleavedMedians({ node: bareNode(scratch), ours: hook(everyday), peer: peer(everyday) });

  const savings = Object.entries(COMMAND_OUTPUTS).map(([name, command]) => {
    const full = readFixture(`command-output/${name}.txt`);
    const short = JSON.parse(hook(finishedCommand(scratch, command, full))()).hookSpecificOutput.updatedToolOutput
      .stdout;
    const detail = `${full.length} to ${short.length} characters`;
    return {
      name: `compact-output saving on ${name}`,
      value: 100 * (1 - short.length / full.length),
      unit: '%',
      detail,
    };
  });
  return [
    ratio('Bash call with guard and delegation, to node -e 0', ms.ours, ms.node, 1.8),
    ratio('The same call through cc-safety-net, to node -e 0', ms.peer, ms.node),
    ...savings,
  ];
};
