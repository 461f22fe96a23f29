// How often the guard is wrong on ordinary and on harmful commands, and what asking git costs.
import assert from 'node:assert/strict';
import { payload } from '../../test/support/fixtures';
import { judgeTable } from '../../test/support/guard';
import { install } from '../../test/support/installer';
import { Scratch } from '../../test/support/scratch';
import { bareNode, interleavedMedians, processSubject, ratio, type Bench, type Figure } from '../support/measure';

async function costOfRestore(): Promise<Figure> {
  const scratch = new Scratch({ git: true, files: { 'a.js': '1\n', 'b.js': '1\n' } });
  await install(scratch, { switches: { guard: true } });
  scratch.write({ 'b.js': '2\n' });
  const runtime = scratch.path('.claude/hooks/hookwright/hookwright.cjs');
  const hook = (command: string) =>
    processSubject(scratch, [process.execPath, runtime, '--host', 'claude', '--scope', 'project'], {
      input: payload(scratch, 'claude/PreToolUse.Bash', { tool_input: { command } }),
    });
  assert.match(hook('git restore b.js')(), /"deny"/);
  assert.equal(hook('git restore a.js')(), '');
  const ms = await interleavedMedians({ node: bareNode(scratch), restore: hook('git restore a.js') }, { rounds: 15 });
  return ratio('A guarded git restore, which asks git, to node -e 0', ms.restore, ms.node);
}

export const bench: Bench = async () => {
  const ordinary = judgeTable('ordinary.txt');
  const harmful = judgeTable('harmful.txt');
  const total = ordinary.passed.length + ordinary.stopped.length;
  return [
    {
      name: 'Ordinary commands wrongly refused',
      value: (100 * ordinary.stopped.length) / total,
      unit: '%',
      atMost: 0.99,
      detail: `${ordinary.stopped.length} of ${total}`,
    },
    {
      name: 'Harmful commands let through',
      value: harmful.passed.length,
      unit: `of ${harmful.passed.length + harmful.stopped.length}`,
      atMost: 0,
    },
    await costOfRestore(),
  ];
};
