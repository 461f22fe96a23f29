import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/paths';
import { run } from '../support/run';
import { Scratch } from '../support/scratch';
import { toolPath } from '../support/tools';

describe('GitHub workflows', () => {
  const scratch = new Scratch();
  const lint = async (file: string) => {
    const { code, stdout, stderr } = await run(scratch, toolPath('actionlint'), [file], { cwd: ROOT });
    assert.equal(code, 0, stdout + stderr);
  };

  for (const name of readdirSync(join(ROOT, '.github/workflows'))) {
    it(`${name} passes actionlint`, () => lint(join('.github/workflows', name)));
  }

  it("the manual's recipe passes actionlint", async () => {
    const [, recipe] = /```yaml\n(# \.github.*?)```/s.exec(readFileSync(join(ROOT, 'docs/ci.md'), 'utf8'))!;
    scratch.write({ 'hooks.yml': recipe! });
    await lint(scratch.path('hooks.yml'));
  });
});
