import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventOf } from '../../../hosts/hosts';
import { recipes } from '../../../src/recipes/gallery';
import { planRecipe } from '../../../src/recipes/recipe';
import { isOnPath, LANGUAGES, scriptFile } from '../../../src/scaffold/launch';
import { planScaffold } from '../../../src/scaffold/scaffold';
import { applyChanges } from '../../../src/manifests/edit/file-change';
import { loadInventory } from '../../../src/manifests/inventory';
import { standardSource } from '../../../src/manifests/sources/standard';
import { checkInventory } from '../../../src/rules/check';
import { ROOT } from '../../support/paths';
import { run } from '../../support/run';
import { Scratch } from '../../support/scratch';

const siteIn = ({ places, env }: Scratch, platform = process.platform) => ({
  source: standardSource(places, 'claude', 'project'),
  places,
  env,
  platform,
});
const findings = ({ places, env }: Scratch) =>
  checkInventory(loadInventory(places), env).map(({ rule, message }) => `${rule}: ${message}`);

describe('new scripts', () => {
  for (const language of ['shell', 'node', 'python'] as const) {
    it(`scaffolds a ${language} script that validates, lets a call through, and blocks by its example`, async () => {
      const scratch = new Scratch();
      const site = siteIn(scratch);
      const file = scriptFile(site, `my hook${LANGUAGES[language].extension}`);
      await applyChanges(
        planScaffold({ file, language, event: eventOf('claude', 'PreToolUse')!, matcher: 'Bash' }, site).changes,
      );
      assert.deepEqual(findings(scratch), []);
      const { command } = loadInventory(scratch.places).hooks[0]!;
      const { code, stdout, stderr } = await run(scratch, 'sh', ['-c', command!], {
        input: '{}',
        env: { CLAUDE_PROJECT_DIR: scratch.project },
      });
      assert.deepEqual([code, stdout, stderr], [0, '', '']);

      const [script, example] = scratch.read(file).split(/^.* For example:\n/m);
      scratch.write({ [file]: script + example!.replace(/^(#|\/\/) /gm, '') });
      const input = JSON.stringify({ tool_input: { command: 'do something' } });
      const answer = await run(scratch, 'sh', ['-c', command!], {
        input,
        env: { CLAUDE_PROJECT_DIR: scratch.project },
      });
      const lacksJq = language === 'shell' && !isOnPath('jq', site);
      assert.match(`${answer.code} ${answer.stderr}`, lacksJq ? /^1 .*needs jq/ : /^2 Say why/);
    });
  }

  for (const platform of ['linux', 'darwin', 'win32'] as const) {
    it(`writes recipes for ${platform} that the validator passes`, async () => {
      const scratch = new Scratch({
        files: {
          'bin/notify-send': '#!/bin/sh\n',
          'bin/osascript': '#!/bin/sh\n',
          'bin/powershell.exe': '#!/bin/sh\n',
        },
      });
      scratch.env.PATH += `:${scratch.path('bin')}`;
      const answers = { command: 'npm test', url: 'https://example.com/hooks', variable: 'HOOK_TOKEN' };
      for (const recipe of recipes)
        await applyChanges(planRecipe(recipe, answers, siteIn(scratch, platform), join(ROOT, 'media/recipes')).changes);
      assert.deepEqual(findings(scratch), []);
    });
  }

  it('protects the same files in Node and in Python', async () => {
    const scratch = new Scratch();
    for (const [program, script] of [
      ['node', 'protect-files.mjs'],
      ['python3', 'protect-files.py'],
    ]) {
      for (const [file_path, denied] of [
        ['a b/.env.local', true],
        ['.env.example', false],
      ] as const) {
        const input = JSON.stringify({ cwd: scratch.project, tool_input: { file_path } });
        const { code, stdout } = await run(scratch, program!, [join(ROOT, 'media/recipes', script!)], { input });
        assert.deepEqual([code, stdout.includes('"deny"')], [0, denied]);
      }
    }
  });
});
