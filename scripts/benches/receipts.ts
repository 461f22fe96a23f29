// What the two hooks around a repeated test command cost, in a small repository and beside much untracked data.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { utimesSync } from 'node:fs';
import { readEvidence } from '../../contract/evidence';
import { StateStore } from '../../contract/state-store';
import { MEGABYTE } from '../../base/text-file';
import { payload } from '../../test/support/fixtures';
import { install } from '../../test/support/installer';
import { Scratch } from '../../test/support/scratch';
import { bareNode, interleavedMedians, processSubject, ratio, type Bench, type Figure } from '../support/measure';

const TRACKED_FILES = 1000;
const DATA_FILES = 256;

async function figuresFor(label: string, dataMegabytes: number): Promise<Figure[]> {
  const sources = Array.from({ length: TRACKED_FILES }, (_, index) => [`src/${index % 50}/${index}.js`, `${index}\n`]);
  const scratch = new Scratch({ files: Object.fromEntries(sources) });
  try {
    // Git reads again each file that is from its index's last second. In a real repository few are.
    for (const [file = ''] of sources) utimesSync(scratch.path(file), 1e9, 1e9);
    scratch.git('init');
    scratch.commit('Sources');
    await install(scratch, { switches: { guard: true, delegation: true } });
    scratch.write({ 'src/0/0.js': 'edited\n', 'src/new.js': 'new\n' });
    const data = randomBytes((dataMegabytes * MEGABYTE) / DATA_FILES);
    for (let index = 0; data.length > 0 && index < DATA_FILES; index++) scratch.write({ [`data/${index}.bin`]: data });

    const runtime = scratch.path('.claude/hooks/hookwright/hookwright.cjs');
    const hook = (event: string) =>
      processSubject(scratch, [process.execPath, runtime, '--host', 'claude', '--scope', 'project'], {
        input: payload(scratch, `claude/${event}.Bash`, { tool_input: { command: 'npm test' }, tool_use_id: 'call' }),
      });
    const [before, after] = [hook('PreToolUse'), hook('PostToolUse')];
    const start = performance.now();
    before();
    const firstSeconds = (performance.now() - start) / 1000;
    const ms = await interleavedMedians({ node: bareNode(scratch), both: () => [before(), after()] });
    // Hooks that give no receipt would be quick.
    assert.equal(readEvidence(StateStore.of(scratch.places))[0]?.status, 'pass');
    return [
      ratio(`A hook of a repeated test command, ${label}, to node -e 0`, ms.both / 2, ms.node, 2.5),
      { name: `The first such hook, ${label}`, value: firstSeconds, unit: 's' },
    ];
  } finally {
    scratch.remove();
  }
}

export const bench: Bench = async () => [
  ...(await figuresFor('no untracked data', 0)),
  ...(await figuresFor('1 GB of untracked data', 1024)),
];
