import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { Agent, reported } from '../../support/checks';
import { Scratch, type Files } from '../../support/scratch';

/** Reports each name in a `.use` file that has no line in the given file. */
const checkAgainst = (names: string) =>
  `for file in $FILES; do grep -nvxFf ${names} "$file" | sed "s|^|$file:|"; done; true`;

// With no prompt there is no earlier result, as when the first edit comes before the first run has ended.
describe('a whole-project command on a first edit', function () {
  this.timeout(120_000);
  let scratch: Scratch;
  afterEach(() => scratch.remove());

  function start(command: string[], files: Files, folder = '.') {
    const pattern = '^(?<file>[^:]+):(?<line>\\d+):(?<message>.*)';
    const commands = [{ name: 'names', command, files: ['*.names', '*.use'], pattern }];
    scratch = new Scratch({
      files: { [`${folder}/.claude/hookwright.json`]: { features: { checks: { commands } } }, ...files },
    });
    scratch.git('init');
    scratch.commit('Start');
    return new Agent(scratch, { env: { CLAUDE_PROJECT_DIR: scratch.path(folder) } });
  }
  const FILES = { 'lib/a.names': 'one\n', 'b.use': 'old\none\n' };
  const rename = async (agent: Agent, file = 'lib/a.names') =>
    reported((await agent.edit(file, 'one', 'uno')) + (await agent.stop()));

  it('is a script that goes to its own folder', async () => {
    const script = `#!/bin/sh\ncd "\${0%/*}"; FILES=b.use; ${checkAgainst('lib/a.names')}`;
    const agent = start(['./check'], { ...FILES, check: script });
    chmodSync(scratch.path('check'), 0o755);
    assert.deepEqual(await rename(agent), ['b.use:2:1 one']);
  });

  it('asks git for the files', async () => {
    const agent = start(['sh', '-ec', `FILES=$(git ls-files "*.use"); ${checkAgainst('lib/a.names')}`], FILES);
    assert.deepEqual(await rename(agent), ['b.use:2:1 one']);
  });

  it('reads a workspace package through node_modules', async () => {
    const agent = start(['sh', '-c', `FILES=b.use; ${checkAgainst('node_modules/@own/lib/a.names')}`], FILES);
    mkdirSync(scratch.path('node_modules/@own'), { recursive: true });
    symlinkSync('../../lib', scratch.path('node_modules/@own/lib'));
    assert.deepEqual(await rename(agent), ['b.use:2:1 one']);
  });

  it('reads a file above a project that is one package of a repository', async () => {
    const files = { 'app/a.names': 'one\n', 'app/b.use': 'old\none\n', targets: 'b.use' };
    const agent = start(['sh', '-ec', `FILES=$(cat ../targets); ${checkAgainst('a.names')}`], files, 'app');
    assert.deepEqual(await rename(agent, 'app/a.names'), ['b.use:2:1 one']);
  });

  it('never puts an earlier text back into installed packages', async () => {
    const files = { 'node_modules/lib/a.names': 'one\n', 'venv/pyvenv.cfg': '', 'venv/a.names': 'one\n', ...FILES };
    const agent = start(['sh', '-c', `FILES=b.use; ${checkAgainst('lib/a.names')}`], files);
    for (const file of ['node_modules/lib/a.names', 'venv/a.names']) {
      await agent.edit(file, 'one', 'uno');
      assert.equal(scratch.read(file), 'uno\n');
    }
  });
});
