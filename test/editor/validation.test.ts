import assert from 'node:assert/strict';
import { rmSync, statSync } from 'node:fs';
import { editorForSuite } from '../support/editor/editor';
import { LanguageFeatures } from '../support/editor/language';
import { eventually } from '../support/eventually';
import { Scratch } from '../support/scratch';
import { oneHook } from '../unit/rules/marked';

const SETTINGS = '.claude/settings.json';
const LOCAL = '.claude/settings.local.json';
const SCRIPT = '.claude/hooks/tidy.sh';
const QUOTED = `"\${CLAUDE_PROJECT_DIR}/${SCRIPT}"`;
const text = (settings: object) => JSON.stringify(settings, null, 2);

describe('validation and authoring in the editor', () => {
  const scratch = new Scratch({
    files: { [SETTINGS]: oneHook(QUOTED, 'PreToolUse', 'Bash'), [SCRIPT]: Buffer.from('#!/bin/sh\nexit 0\n') },
  });
  const editor = editorForSuite(scratch);
  const language = new LanguageFeatures(editor);
  const ours = async () => (await editor.problems()).filter((row) => /Hookwright.*\[Ln/.test(row));
  const goTo = async (line: number, column: number) => {
    await editor.openFile(SETTINGS, line, column);
    await eventually(async () =>
      assert.deepEqual(await editor.cursor(), { file: scratch.path(SETTINGS), line, column }),
    );
  };
  const shows = (...rules: string[]) =>
    eventually(async () =>
      assert.deepEqual(
        (await ours()).map((row) => /([a-z\d-]+)\W*\[Ln/.exec(row)?.[1]),
        rules,
      ),
    );

  it('reports on a closed file, and follows it and its script on disk', async () => {
    await shows('not-executable');
    scratch.write({
      [LOCAL]: '{ "hooks": { "Stop": [], }, "permissions": { "deny": ["Read(.env)"] } }',
    });
    await shows('not-executable', 'invalid-syntax');
    await eventually(async () =>
      assert.match((await ours())[1]!, /ignores this whole file, including permissions\.deny.*\[Ln 1, Col 24\]/),
    );
    rmSync(scratch.path(LOCAL));
    await shows('not-executable');
  });

  it("opens a rule's reference from its id", async () => {
    await editor.problemsPanel.getByText('not-executable').click();
    const heading = editor.webview().locator('h3#not-executable');
    await eventually(() => heading.evaluate((element) => Math.abs(element.getBoundingClientRect().top) < 200));
    assert.match(await heading.locator('+ p').innerText(), /Severity: error\.$/);
    await editor.resize({ width: 480, height: 900 });
    const page = editor.webview().locator('html');
    await eventually(() =>
      page.evaluate(({ scrollWidth, clientWidth }) => clientWidth < 480 && scrollWidth <= clientWidth),
    );
    await editor.resize();
    await editor.runCommand('View: Close All Editors');
  });

  it('repairs a script with a quick fix, and goes to it', async () => {
    await goTo(9, 40);
    await language.quickFix('Make tidy.sh executable');
    await shows();
    assert.ok(statSync(scratch.path(SCRIPT)).mode & 0o100);
    await goTo(9, 40);
    await editor.page.keyboard.press('F12');
    await eventually(async () => (await editor.cursor()).file === scratch.path(SCRIPT));
  });

  it('explains an event, and colours it and the placeholder', async () => {
    await goTo(3, 8);
    assert.match(await language.hover(), /about to run[^]*Can block[^]*permissionDecision/);
    await eventually(async () => {
      assert.notEqual(await language.colourOf('PreToolUse'), await language.colourOf('matcher'));
      assert.notEqual(await language.colourOf('CLAUDE_PROJECT_DIR'), await language.colourOf('Bash'));
    });
  });

  it('says what a hook can do, in the tree and on the review page', async () => {
    const view = await editor.view('Hooks');
    await view.expandAll();
    await view.row('tidy.sh').hover();
    await editor.page.locator('.workbench-hover, .monaco-hover').getByText('Only observes').waitFor();
    await editor.runCommand("Hookwright: Review This Repository's Hooks");
    await editor.webview().locator('article', { hasText: 'tidy.sh' }).getByText('Only observes').waitFor();
    await editor.runCommand('View: Close All Editors');
  });

  it("judges, explains and fixes Gemini CLI's settings by its own rules", async () => {
    const file = '.gemini/settings.json';
    const settings = (timeout: number) =>
      `// Mine\n${text(oneHook({ command: 'true', timeout }, 'BeforeTool', 'glob'))}`;
    scratch.write({ [file]: settings(30) });
    await shows('timeout-in-seconds');
    await editor.openFile(file, 4, 8);
    await eventually(async () => assert.match(await language.hover(), /Gemini CLI[^]*Can block[^]*tool_input/));
    await editor.page.keyboard.press('Escape');
    await editor.openFile(file, 11, 16);
    await language.quickFix('Change to 30000 milliseconds');
    await shows();
    await editor.save();
    assert.equal(scratch.read(file), settings(30_000));
    await editor.runCommand('View: Close All Editors');
    rmSync(scratch.path('.gemini'), { recursive: true });
  });

  it("judges, explains and fixes GitHub Copilot's hook files by its own rules", async () => {
    const file = '.github/hooks/team.json';
    const hooks = (matcher: string) => text({ version: 1, hooks: { preToolUse: [{ matcher, bash: 'true' }] } });
    scratch.write({ [file]: hooks('Read') });
    await shows('dead-matcher');
    await editor.openFile(file, 4, 8);
    await eventually(async () =>
      assert.match(await language.hover(), /GitHub Copilot[^]*at the top level[^]*toolArgs/),
    );
    await editor.page.keyboard.press('Escape');
    await editor.openFile(file, 6, 22);
    await language.quickFix(/view/);
    await shows();
    await editor.save();
    assert.equal(scratch.read(file), hooks('view'));
    await editor.runCommand('View: Close All Editors');
    rmSync(scratch.path('.github'), { recursive: true });
  });

  it('validates and fixes unsaved text, and switches a rule off', async () => {
    await editor.openFile(SETTINGS, 1);
    await editor.replaceText(text(oneHook({ command: QUOTED.slice(1, -1), timeout: 5000 }, 'PreToolUse', 'Bash')));
    await shows('unquoted-path', 'timeout-in-milliseconds');
    await goTo(9, 40);
    await language.quickFix('Quote the path');
    await shows('timeout-in-milliseconds');
    await goTo(10, 16);
    await language.quickFix(/Switch off/);
    await shows();
    assert.deepEqual(scratch.readJson('.claude/hookwright.json').rules, { 'timeout-in-milliseconds': 'off' });
  });

  it('completes an event into a hook that is valid', async () => {
    await editor.openFile(SETTINGS, 1);
    await editor.replaceText('{\n  "hooks": {\n    \n  }\n}');
    await goTo(3, 5);
    const { keyboard } = editor.page;
    await keyboard.type('"PostToolUseF', { delay: 30 });
    await eventually(async () => (await language.suggestions())[0] === 'PostToolUseFailure');
    await keyboard.press('Enter');
    await keyboard.press('Control+Space');
    await eventually(async () => (await language.suggestions())[0] === 'Bash');
    await keyboard.press('Enter');
    await keyboard.press('Tab');
    await keyboard.type('true');
    await keyboard.press('Escape');
    await editor.save();
    assert.deepEqual(scratch.readJson(SETTINGS), oneHook('true', 'PostToolUseFailure', 'Bash'));
  });

  it('leaves syntax errors and repeated keys to the JSON service, and adds what they cost once saved', async () => {
    const all = async () => (await editor.problems()).filter((row) => row.includes('[Ln')).join('\n');
    const showsOnly = (rows: RegExp) => eventually(async () => assert.match(await all(), rows));
    await editor.openFile(SETTINGS, 1);
    await editor.replaceText('{ "hooks": {} "model": "opus" }');
    await showsOnly(/^Expected comma jsonc.*$/);
    await editor.save();
    await showsOnly(
      /^(?=[^]*Expected comma jsonc)(?=[^]*(^|\n)Claude Code ignores this whole file\. Hookwright).*\n.*$/,
    );

    await editor.replaceText('// A comment, which the service allows here\n{}');
    await showsOnly(/^.*comment.*ignores this whole file.*invalid-syntax.*$/i);
    await editor.replaceText('{ "hooks": {}, // Mine\n}');
    await showsOnly(/^(?=[^]*JSON has no comments)(?=[^]*Trailing comma jsonc).*\n.*$/);
    await editor.replaceText('{\n  # Mine\n  "hooks": {}\n}');
    await showsOnly(/^(?=[^]*JSON has no comments.*\[Ln 2)(?=[^]*doublequoted)/);
    const stop = '"Stop": [{ "hooks": [{ "type": "command", "command": "date" }] }]';
    await editor.replaceText(`{ "hooks": { ${stop}, "Stop": [] }, "model": "a", "model": "b" }`);
    await editor.save();
    await eventually(async () =>
      assert.match((await ours()).join('\n'), /^Claude Code keeps only the last one, so the hooks here never run\..*$/),
    );
    await editor.replaceText('{}');
    await editor.save();
    await shows();

    // This one opens as plain JSON, where the service marks a comment too.
    scratch.write({ [LOCAL]: '{}' });
    await editor.openFile(LOCAL, 1);
    await editor.replaceText('// Mine\n{}');
    await editor.save();
    await showsOnly(
      /^(?=[^]*Comments are not permitted)(?=[^]*(^|\n)Claude Code ignores this whole file\. Hookw).*\n.*$/,
    );
    await editor.replaceText('{}');
    await editor.save();
    await shows();
  });

  it('builds a hook from nothing with completion alone', async () => {
    const { keyboard } = editor.page;
    const accept = async (typed: string, label: string) => {
      await keyboard.type(typed, { delay: 30 });
      await keyboard.press('Control+Space');
      await eventually(async () => (await language.suggestions())[0] === label);
      await keyboard.press('Enter');
    };
    await editor.openFile(SETTINGS, 1);
    await editor.replaceText('{ "hooks": { "Stop": [] } }');
    await goTo(1, 23);
    await accept('', 'command handler in a new group');
    await keyboard.type('$CLAUDE_PROJ', { delay: 30 });
    await eventually(async () => (await language.suggestions())[0] === '${CLAUDE_PROJECT_DIR}');
    await keyboard.press('Enter');
    await keyboard.type(`/${SCRIPT}`);
    await keyboard.press('Escape');
    await keyboard.press('End');
    await keyboard.press('Enter');
    await accept('timeo', 'timeout');
    await keyboard.press('Escape');
    await editor.save();
    assert.deepEqual(scratch.readJson(SETTINGS), JSON.parse(text(oneHook({ command: QUOTED, timeout: 30 }, 'Stop'))));
    await shows();
  });

  it("starts a file of Copilot's with one offer, which repeats none of VS Code's", async () => {
    const file = '.github/hooks/a.json';
    scratch.write({ [file]: '{}' });
    await editor.openFile(file, 1, 2);
    await editor.page.keyboard.press('Control+Space');
    await eventually(async () => (await language.suggestions()).includes('version and hooks'));
    const offered = await language.suggestions();
    assert.deepEqual(offered, [...new Set(offered)]);
    await editor.page.keyboard.type('versionand', { delay: 30 });
    await eventually(async () => (await language.suggestions())[0] === 'version and hooks');
    await editor.page.keyboard.press('Enter');
    await editor.page.keyboard.press('Escape');
    await editor.save();
    assert.deepEqual(scratch.readJson(file), { version: 1, hooks: {} });
    await shows();
  });

  it('fixes all of a skill at once, also what the first fix brings out', async () => {
    const file = '.claude/skills/a/SKILL.md';
    const skill = (...lines: string[]) => ['---', 'name: a', 'hooks:', ...lines, '---', 'Text', ''].join('\n');
    scratch.write({ [file]: skill('  stop:', `    - command: "$CLAUDE_PROJECT_DIR"/${SCRIPT}`) });
    await editor.openFile(file, 1);
    await shows('misspelled-event', 'invalid-syntax');
    await editor.runCommand('Fix All');
    await shows();
    await editor.save();
    assert.equal(
      scratch.read(file),
      skill(
        '  Stop:',
        '    - hooks:',
        '        - type: command',
        `          command: '"$CLAUDE_PROJECT_DIR"/${SCRIPT}'`,
      ),
    );
  });

  it('reports a fault in hookwright.json once', async () => {
    scratch.write({ '.claude/hookwright.json': { features: { trase: true } } });
    await shows('unknown-config-key');
    await editor.openFile('.claude/hookwright.json', 1);
    await editor.replaceText('{ "version": 1 "features": {} }');
    await shows();
    await eventually(async () => (await editor.problems()).filter((row) => row.includes('[Ln')).length === 1);
  });
});
