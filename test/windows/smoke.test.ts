// The part of this suite that every change runs.
import assert from 'node:assert/strict';
import { assertGuards, succeeds } from '../support/windows/hooks';
import { machineForSuite } from '../support/windows/machine';

describe('Windows, in short', () => {
  const windows = machineForSuite();

  it('installs, guards in Git Bash and PowerShell, logs, passes Doctor and uninstalls', async () => {
    const machine = windows();
    await succeeds(machine.cli(['install', '--scope', 'local', '--enable', 'guard']));
    await assertGuards(machine, 'claude', 'local', 'Git Bash');
    await assertGuards(machine, 'claude', 'local', 'pwsh');
    assert.equal((await succeeds(machine.cli(['log']))).match(/secret-file/g)?.length, 2);

    const env = { CLAUDE_CODE_GIT_BASH_PATH: machine.bash };
    assert.match(await succeeds(machine.cli(['doctor'], { env })), /The registered command answered/);

    await succeeds(machine.cli(['uninstall', '--scope', 'local']));
    assert.equal(machine.scratch.exists('.claude/settings.local.json'), false);
  });
});
