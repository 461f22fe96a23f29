import assert from 'node:assert/strict';
import { commandNamed, commandNames } from '../../../src/cli/command-list';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { group } from '../debug/project';

describe('hookwright list', () => {
  it('names a plugin as its plugin.json does, and gives a shared reason once', async () => {
    const scratch = new Scratch({
      files: {
        '.claude-plugin/plugin.json': { name: 'tidy' },
        'hooks/hooks.json': { hooks: { Stop: [group(undefined, 'date', 'true', 'sync')] } },
      },
    });
    const { stdout } = await runCli(scratch, ['list']);
    assert.equal(stdout.match(/plugin tidy.*hooks\/hooks\.json:\d+/g)?.length, 3);
    assert.equal(stdout.match(/Will not run\. The plugin tidy is not enabled/g)?.length, 1);
  });

  it("says in a subfolder why the root's hooks are not there", async () => {
    const hooks = { Stop: [group(undefined, 'date')] };
    const scratch = new Scratch({ git: true, files: { '.claude/settings.json': { hooks }, 'src/a.txt': '' } });
    assert.match((await runCli(scratch, ['list'], { cwd: 'src' })).stdout, /^No hooks[^]*not in this subfolder/);
    assert.doesNotMatch((await runCli(scratch, ['list'])).stdout, /subfolder/);
  });
});

describe('the command line', () => {
  const scratch = new Scratch();

  it('lists each command under its own name', async () => {
    for (const name of commandNames) assert.equal((await commandNamed(name))?.name, name);
  });

  for (const [args, message] of [
    [['chek'], /"chek" is not a command\. Did you mean "check"\?/],
    [['constructor'], /"constructor" is not a command\.\n/],
    [['check', '--strct'], /check has no option --strct\. Did you mean "--strict"\?/],
    [['list', '-x'], /list has no option -x\. See "hookwright list --help"/],
  ] as const) {
    it(`refuses "${args.join(' ')}" as wrong usage`, async () => {
      const { code, stderr } = await runCli(scratch, [...args]);
      assert.equal(code, 2);
      assert.match(stderr, message);
    });
  }
});
