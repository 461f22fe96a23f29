import assert from 'node:assert/strict';
import { diagnose } from '../../../src/debug/doctor/doctor';
import { loadInventory } from '../../../src/manifests/inventory';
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
    assert.match(added!.stdout, /^ {2}create {2}\.claude\/hooks\/hookwright\/ \(\d+ files\)$/m);
    assert.ok(added!.stdout.includes(`subfolder of ${scratch.project}.`));
    assert.ok(removed!.stdout.includes(`Still installed in ${scratch.project}:`));
  });

  it("has Doctor name the root's install and the hooks that a session here misses", async () => {
    const settings = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } };
    const scratch = new Scratch({ files: { '.git/HEAD': '', 'src/a.txt': '', '.claude/settings.json': settings } });
    const registration = async () => {
      const inventory = loadInventory({ ...scratch.places, project: scratch.path('src') });
      const checks = await diagnose({ inventory, env: scratch.env });
      return checks.filter(({ topic }) => topic === 'registration').map(({ status, detail }) => `${status}: ${detail}`);
    };
    await install(scratch);
    assert.deepEqual(await registration(), [
      `error: Hookwright's hooks for Claude Code are installed in ${scratch.project}, and do not run in this subfolder.`,
      `warning: A Claude Code session that starts in this subfolder skips 1 hook in ${scratch.path('.claude/settings.json')}.`,
    ]);
    await install(scratch, { host: 'codex' });
    assert.match(
      (await registration()).join('\n'),
      /^warning: .*Claude Code.* do not run.*\nwarning: .*Codex.* not examined/,
    );
  });

  it('warns that a command leaves the root alone', async () => {
    const scratch = new Scratch({ files: { '.git/HEAD': '', 'src/a.txt': '', '.claude/settings.json': {} } });
    assert.ok((await runCli(scratch, ['resume'], { cwd: 'src' })).stderr.includes(`run it in ${scratch.project}.`));
    assert.equal((await runCli(scratch, ['resume'])).stderr, '');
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
