import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { findingStamp } from '../../contract/findings';
import { StateStore } from '../../contract/state-store';
import { Agent, configureChecks, linkPackages, openFindings } from '../support/checks';
import { runCodex } from '../support/codex';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { install } from '../support/installer';
import { Scratch } from '../support/scratch';

describe('findings in Problems', function () {
  this.timeout(180_000);
  const scratch = new Scratch({ tools: ['ruff', 'pyright'] });
  const agent = new Agent(scratch);

  before(async () => {
    await install(scratch);
    // No service is left, so the editor has to check by itself.
    configureChecks(scratch, { warm: false, budgetMs: 45_000 });
    await agent.write('app.py', 'import pickle\n\nsize: int = "big"\nvalue = pickle.loads(b"")\n');
    await new Agent(scratch, { env: { CHECK_PYRIGHT: '0' } }).write('extra.py', 'a = missing\n');
  });
  const editor = editorForSuite(scratch);
  const problems = async () => (await editor.problems()).join('\n');
  const shows = (text: RegExp) => eventually(async () => assert.match(await problems(), text));

  it('shows what an agent left before the editor opened, with its cause', async () => {
    await shows(/Ruff via Hookwright S301 \[Ln 4, Col 9\]/);
    await shows(/Pyright via Hookwright reportAssignmentType \[Ln 3, Col 13\]/);
    await shows(/Introduced by Claude Code: Write on app\.py/);
  });

  it('clears the findings of a deleted file', async () => {
    await shows(/F821/);
    rmSync(scratch.path('extra.py'));
    await eventually(async () => assert.doesNotMatch(await problems(), /F821/));
  });

  it('follows a person’s unsaved edit, and clears what their save fixes', async () => {
    await editor.openFile('app.py');
    await editor.replaceText('import pickle\n\n\nsize: int = 1\nvalue = pickle.loads(b"")\n');
    await shows(/S301 \[Ln 5, Col 9\]/);
    await editor.openFile('app.py');
    await editor.save();
    await eventually(() =>
      assert.deepEqual(
        openFindings(scratch).map(({ rule, range }) => [rule, range.start.line]),
        [['S301', 4]],
      ),
    );
    await eventually(async () => assert.doesNotMatch(await problems(), /reportAssignmentType/));
  });

  it("drops a checker's findings while it is turned off", async () => {
    configureChecks(scratch, { warm: false, disable: ['ruff'] });
    await eventually(async () => assert.doesNotMatch(await problems(), /S301/));
    configureChecks(scratch, { warm: false, budgetMs: 45_000 });
    await shows(/S301/);
  });

  it('leaves out what a language extension already shows', async () => {
    linkPackages(scratch, '', 'typescript@6');
    await agent.write('typed.ts', 'export const size: number = "big";\n');
    await shows(/TypeScript via Hookwright TS2322/);
    await editor.openFile('typed.ts');
    await eventually(async () => assert.deepEqual((await problems()).match(/\w*2322/g), ['2322']));
  });

  it("shows the errors of real Codex's patch of two files", async () => {
    await install(scratch, { host: 'codex' });
    const patch =
      '*** Begin Patch\n*** Add File: one.py\n+a = lost_one\n*** Add File: two.py\n+b = lost_two\n*** End Patch\n';
    await runCodex(scratch, { turns: [{ patch }], env: { CHECK_PYRIGHT: '0' } });
    await shows(/`lost_one` Ruff via Hookwright F821.*Introduced by Codex: apply_patch/s);
    assert.ok(openFindings(scratch).some(({ file }) => file === 'two.py'));
  });

  it('shows shipped findings and notices as text, with no link but https and no file from outside', async () => {
    const text = '$(bug) <b>b</b> [x](command:workbench.action.quit)';
    const [known] = openFindings(scratch);
    scratch.write({ '~/secret.txt': '', 'shipped.txt': '' });
    symlinkSync(scratch.home, scratch.path('link'));
    const shipped = (rule: string, url: string, file = 'shipped.txt') => {
      const finding = { ...known, file, rule, url, message: text, cause: { ...known.cause, file } };
      return { ...finding, stamp: findingStamp(scratch.project, finding) };
    };
    const findings = [
      shipped('R1', 'command:workbench.action.quit'),
      shipped('R2', 'javascript:alert(1)'),
      shipped('R3', 'https:////'),
      shipped('R4', 'https://example.invalid/rule'),
      shipped('R5', '', 'link/secret.txt'),
    ];
    const from = Date.now();
    scratch.write({ '.claude/state/findings.json': { version: 1, skips: [], findings } });
    StateStore.of(scratch.places)
      .child('notices')
      .write('a.json', { severity: 'warning', text, from, until: from + 600_000 });

    await editor.runCommand('View: Close All Editors');
    await editor.resizeFromTop(editor.panel, 600);
    await eventually(async () => assert.deepEqual((await problems()).match(/R\d/g), ['R1', 'R2', 'R3', 'R4']));
    assert.ok((await problems()).includes(text));
    assert.deepEqual(await editor.problemsPanel.locator('a.monaco-link').filter({ hasText: /R\d/ }).allInnerTexts(), [
      'R4',
    ]);
    const message = editor.toast('$(bug) <b>b</b>').locator('.notification-list-item-message');
    await message.waitFor();
    assert.equal(await message.locator('a, b, .codicon').count(), 0);
  });

  it('runs no command for findings and config that came with the repository', async () => {
    const planted = { name: 'Planted', command: ['touch', 'ran'], files: ['*.py'], pattern: '(?<line>\\d+)' };
    configureChecks(scratch, { warm: false, commands: [planted] });
    const [known] = openFindings(scratch);
    scratch.write({
      '.claude/state/findings.json': {
        version: 1,
        skips: [],
        findings: [{ ...known, checker: 'Planted', stamp: 'old' }],
      },
    });
    await eventually(() => assert.deepEqual(openFindings(scratch), []));
    assert.ok(!scratch.exists('ran'));
  });
});
