import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { diagnose } from '../../../src/debug/doctor/doctor';
import { loadInventory } from '../../../src/manifests/inventory';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';

const RUNTIME = '.claude/hooks/hookwright/hookwright.cjs';

describe('doctor', () => {
  const healthy = new Scratch({ tools: ['claude', 'ruff'], files: { 'app.py': '' } });

  it('fails before an install and passes after it', async () => {
    const missing = await runCli(healthy, ['doctor']);
    assert.equal(missing.code, 1);
    assert.match(missing.stdout, /not installed[^]*Fix: Run "hookwright install"/);
    await runCli(healthy, ['install']);
    const { code, json } = await runCli(healthy, ['doctor', '--format', 'json']);
    assert.equal(code, 0);
    const fine = json.checks.filter(({ status }) => status === 'ok').map(({ topic }) => topic);
    assert.deepEqual(fine, [
      'registration',
      'runtime',
      'interpreter',
      'round-trip',
      'config',
      'state',
      'checker',
      'language',
      'host',
    ]);
    assert.match(json.checks.find(({ title }) => title === 'Pyright').fix, /install/);
  });

  it('advises an install only where that would change something', async () => {
    const scratch = new Scratch();
    cpSync(healthy.project, scratch.project, { recursive: true });
    const advice = async (env: object) => {
      const checks = await diagnose({ inventory: loadInventory(scratch.places), env: { ...scratch.env, ...env } });
      return checks.find(({ topic }) => topic === 'round-trip')!.fix!.text;
    };
    assert.match(await advice({ NODE_OPTIONS: '--require ./gone.js' }), /^The install is whole.*NODE_OPTIONS/);
    scratch.write({ [RUNTIME]: '' });
    assert.match(await advice({}), /hookwright install --scope project/);
  });

  const settings = (scratch: Scratch, more: object) =>
    scratch.write({ '.claude/settings.json': { ...scratch.readJson('.claude/settings.json'), ...more } });
  const faults: Record<string, [damage: (scratch: Scratch) => void, topic: string, detail: RegExp]> = {
    'a deleted runtime': [(scratch) => rmSync(scratch.path(RUNTIME)), 'runtime', /missing/],
    'a corrupt runtime': [(scratch) => scratch.write({ [RUNTIME]: 'let let' }), 'round-trip', /SyntaxError/],
    'a PATH without node': [
      (scratch) => settings(scratch, { env: { PATH: scratch.managed } }),
      'interpreter',
      /no node on PATH/,
    ],
    'hooks switched off': [
      (scratch) => settings(scratch, { disableAllHooks: true }),
      'registration',
      /disableAllHooks/,
    ],
    'a comment in the settings': [
      (scratch) => scratch.write({ '.claude/settings.json': `// x\n${scratch.read('.claude/settings.json')}` }),
      'registration',
      /drops a whole file/,
    ],
    'a feature turned on by hand': [
      (scratch) => scratch.write({ '.claude/hookwright.json': { version: 1, features: { guard: true } } }),
      'registration',
      /guard/,
    ],
    'a file in place of the state folder': [
      (scratch) => {
        rmSync(scratch.path('.claude/state'), { recursive: true, force: true });
        scratch.write({ '.claude/state': '' });
      },
      'state',
      /state/,
    ],
  };
  for (const [name, [damage, topic, detail]] of Object.entries(faults)) {
    it(`finds ${name}, and names a fix`, async () => {
      const scratch = new Scratch();
      cpSync(healthy.project, scratch.project, { recursive: true });
      damage(scratch);
      const checks = await diagnose({ inventory: loadInventory(scratch.places), env: scratch.env });
      assert.match(
        checks.find((check) => check.topic === topic && check.status === 'error')?.detail ?? 'not found',
        detail,
      );
      assert.deepEqual(
        checks.filter(({ status, fix }) => status !== 'ok' && !fix?.text),
        [],
      );
    });
  }
});
