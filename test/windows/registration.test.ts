import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { HOST_IDS, runtimeFolder } from '../../contract/places';
import { registrationFile, scopesOf } from '../../hosts/wires';
import { answerOf, assertAllAnswer, assertGuards, commandFor, succeeds } from '../support/windows/hooks';
import { machineForSuite, shellsOf } from '../support/windows/machine';

describe('registrations on Windows', () => {
  const windows = machineForSuite();

  for (const host of HOST_IDS) {
    for (const scope of scopesOf(host)) {
      describe(`${host}, ${scope} scope`, () => {
        const target = ['--host', host, '--scope', scope];

        before(() => succeeds(windows().cli(['install', ...target, '--enable', 'guard'])));

        for (const shell of shellsOf(host)) {
          it(`starts the runtime with each command in ${shell}, and the guard refuses`, async () => {
            await assertAllAnswer(windows(), host, scope, shell);
            await assertGuards(windows(), host, scope, shell);
          });
        }

        // Codex falls back on it when a session has no shell.
        if (host === 'codex' && scope === 'project')
          it('does so in cmd', () => assertGuards(windows(), host, scope, 'cmd'));

        it('is not changed by a second install, draws no finding, and uninstalls', async () => {
          const { scratch } = windows();
          const file = registrationFile(scratch.places, host, scope);
          const before = scratch.read(file);
          await succeeds(windows().cli(['install', ...target]));
          assert.equal(scratch.read(file), before);
          const { findings } = JSON.parse(await succeeds(windows().cli(['check', '--format', 'json'])));
          assert.deepEqual(findings, []);

          await succeeds(windows().cli(['uninstall', ...target]));
          assert.equal(scratch.exists(file), false);
          const runtime = runtimeFolder(scratch.places, scope);
          assert.equal(scratch.exists(runtime), false);
        });
      });
    }
  }

  describe('with the shared runtime', () => {
    const team = machineForSuite();

    it("finds it in the user's folder, and without it says so and blocks nothing", async () => {
      const machine = team();
      const served = HOST_IDS.filter((host) => scopesOf(host).includes('project'));
      for (const host of served) {
        await succeeds(machine.cli(['install', '--host', host, '--runtime', 'shared', '--enable', 'guard']));
        for (const shell of shellsOf(host)) await assertGuards(machine, host, 'project', shell);
      }
      rmSync(runtimeFolder(machine.scratch.places, 'user'), { recursive: true });
      const command = commandFor(machine, 'claude', 'project', 'SessionStart');
      const input = machine.payload('claude/SessionStart');
      const { systemMessage } = answerOf(await machine.shell('claude', 'pwsh', command, { input }));
      assert.match(systemMessage, /Hookwright is not installed/);
    });
  });
});
