import assert from 'node:assert/strict';
import { diagnose } from '../../../src/debug/doctor/doctor';
import { planInstall } from '../../../src/install/plan';
import { loadInventory } from '../../../src/manifests/inventory';
import { install, installerOf } from '../../support/installer';
import { Scratch } from '../../support/scratch';

describe('an install that git would leave out', () => {
  const scratch = new Scratch({ git: true });
  const notesWith = (rules: string, scope: 'project' | 'local' = 'project', host: 'claude' | 'codex' = 'claude') => {
    scratch.write({ '.gitignore': rules });
    return planInstall(installerOf(scratch), scope, [host], { guard: true }).notes.join('\n');
  };
  const cases: Record<string, RegExp> = {
    '.claude/': /ignores \.claude\/settings\.json \("\.claude\/" in \.gitignore:1\), so teammates will not get/,
    '.claude/*\r\n!.claude/settings.json': /hookwright\.cjs .* but not \.claude\/settings\.json/,
    'core.*': /hookwright\/core\.cjs .* without a file that they need/,
    'hookwright.json': /ignores \.claude\/hookwright\.json/,
    '*.cjs\n!.claude/**': /^$/,
    node_modules: /^$/,
  };
  for (const [rules, note] of Object.entries(cases)) {
    it(`is judged under ${JSON.stringify(rules)}`, () => assert.match(notesWith(rules), note));
  }

  it("is noticed for Codex, whose runtime is in Claude Code's folder", () =>
    assert.match(notesWith('.claude/', 'project', 'codex'), /but not \.codex\/hooks\.json/));

  it('is what the local scope wants', () => {
    assert.match(notesWith('', 'local'), /keep it out of git/);
    assert.equal(notesWith('*.local.json', 'local'), '');
  });

  it('is a warning of Doctor until the files are added', async () => {
    const own = new Scratch({ git: true, files: { '.gitignore': 'hooks/\n' } });
    await install(own);
    const warnings = async () =>
      (await diagnose({ inventory: loadInventory(own.places), env: own.env })).filter(({ title }) => title === 'Git');
    assert.match((await warnings())[0]!.fix!.text, /git add --force/);
    own.git('add', '--force', '.claude/hooks');
    assert.deepEqual(await warnings(), []);
  });
});
