import assert from 'node:assert/strict';
import { skipUnlessIsolated } from '../support/isolated';
import { installOldestClaude, runOldestClaude } from '../support/oldest-claude';
import { released } from '../support/released';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

const SETTINGS = '.claude/settings.json';
const permissions = { deny: ['Bash(touch:*)'] };
const bash = (command: string) => ({ tool: 'Bash', input: { command } });

describe('the oldest supported Claude Code', () => {
  before(function () {
    skipUnlessIsolated(this);
  });

  it('keeps its deny rules under a default install, hears findings after an edit and at a stop, and runs a paused hook', async () => {
    const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'echo > paused-ran' }] }] };
    const scratch = new Scratch({ git: true, tools: ['ruff'], files: { [SETTINGS]: { permissions, hooks } } });
    await runCli(scratch, ['install']);
    assert.match((await runCli(scratch, ['pause', 'paused-ran'])).stdout, /before 2\.1\.85 ignores a pause/);
    const { told } = await runOldestClaude(scratch, {
      turns: [
        bash('touch denied'),
        { tool: 'Write', input: { file_path: scratch.path('a.py'), content: 'print(missing)\n' } },
      ],
    });
    assert.deepEqual([scratch.exists('denied'), scratch.exists('paused-ran')], [false, true]);
    assert.match(told[2], /a\.py:1:7 F821/);
    assert.match(told[3], /Stop hook[^]*a\.py:1:7 F821/);

    installOldestClaude(scratch);
    const listed = (await runCli(scratch, ['list', 'paused-ran', '--format', 'json'])).json.hooks;
    assert.deepEqual(
      listed.map(({ active }) => active),
      [true],
    );
    assert.match((await runCli(scratch, ['doctor'])).stdout, /not paused and still runs/);
    await runCli(scratch, ['resume', 'paused-ran']);
    const refused = await runCli(scratch, ['pause', 'paused-ran']);
    assert.deepEqual([refused.code, scratch.read(SETTINGS).includes('Paused')], [1, false]);
    assert.match(refused.stderr, /2\.1\.77 ignores "if"/);
  });

  it("drops the file of version 0.1.0's install, which Doctor reports and an upgrade repairs", async () => {
    const scratch = released('v1');
    scratch.write({
      [SETTINGS]: { ...scratch.readJson(SETTINGS), permissions },
      '.claude/settings.local.json': {},
      '.claude/hooks/hookwright/hookwright.cjs': '',
      '.claude/hooks/hookwright/runtime.json': { version: 1, runtime: '0.1.0' },
    });
    await runOldestClaude(scratch, { turns: [bash('touch before')] });
    installOldestClaude(scratch);
    const { code, stdout } = await runCli(scratch, ['doctor']);
    assert.equal(code, 1);
    assert.match(stdout, /2\.1\.77 has no event[^]*including permissions\.deny/);
    assert.match((await runCli(scratch, ['install'])).stdout, /resume needs Claude Code 2\.1\.78.*Yours is 2\.1\.77/);
    await runOldestClaude(scratch, { turns: [bash('touch after')] });
    assert.deepEqual([scratch.exists('before'), scratch.exists('after')], [true, false]);
  });
});
