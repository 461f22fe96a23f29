import assert from 'node:assert/strict';
import { install } from '../../support/installer';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';

describe('the command line in a subfolder', () => {
  it("points to the repository's root", async () => {
    const scratch = new Scratch({ files: { '.git/HEAD': '', 'src/a.txt': '' } });
    await install(scratch);
    const [added, removed] = await Promise.all(
      ['install', 'uninstall'].map((name) => runCli(scratch, [name, '--dry-run'], { cwd: 'src' })),
    );
    assert.ok(added!.stdout.includes(`subfolder of ${scratch.project}.`));
    assert.ok(removed!.stdout.includes(`Still installed in ${scratch.project}:`));
  });

  it("runs the repository's test cases", async () => {
    const scratch = new Scratch({
      files: {
        '.git/HEAD': '',
        'src/a.txt': '',
        '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2' }] }] } },
        '.claude/hook-tests/a.json': {
          version: 1,
          payload: { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: {} },
          expect: { outcome: 'blocked' },
        },
      },
    });
    const { json } = await runCli(scratch, ['test', '--format', 'json'], { cwd: 'src' });
    assert.deepEqual([json.passed, json.failed], [1, 0]);
  });
});

describe('hookwright install', () => {
  it('refuses a feature that is both enabled and disabled', async () => {
    const { code, stderr } = await runCli(new Scratch(), ['install', '--enable', 'guard', '--disable', 'guard']);
    assert.equal(code, 2);
    assert.match(stderr, /"guard" is in both/);
  });
});
