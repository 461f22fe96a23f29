import assert from 'node:assert/strict';
import { HOST_IDS, runtimeFolder } from '../../contract/places';
import { registrationFile, scopesOf } from '../../hosts/wires';
import { assertAllAnswer, assertGuards, succeeds } from '../support/windows/hooks';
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
});
