import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { announceEditor, NOTICES_FOLDER, readNotice } from '../../../contract/notices';
import { StateStore } from '../../../contract/state-store';
import { formatterFor } from '../../../hooks-runtime/features/format/formatters';
import { Agent, linkPackages } from '../../support/checks';
import { decisionsOf, projectWith, stateRows } from '../../support/features';
import { ROOT } from '../../support/paths';

describe('format', () => {
  it('uses the formatter that is configured nearest to the file, and its ignore file', async () => {
    const files = { '.prettierrc': { singleQuote: true }, '.prettierignore': 'vendor/\n', 'web/biome.json': {} };
    const scratch = projectWith({ format: { exclude: ['generated/'] } }, { files });
    linkPackages(scratch, 'web', '.bin/biome');
    mkdirSync(scratch.path('node_modules/.bin'), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules/prettier/bin/prettier.cjs'), scratch.path('node_modules/.bin/prettier'));
    const agent = new Agent(scratch);
    const expected = {
      'my app.ts': "let a = 'b';\n",
      'web/a.ts': 'let a = "b";\n',
      'vendor/a.ts': 'let a="b"',
      'generated/a.ts': 'let a="b"',
    };
    for (const [file, text] of Object.entries(expected)) {
      const told = await agent.write(file, 'let a="b"');
      assert.equal(scratch.read(file), text, file);
      assert.equal(told.includes('Reformatted'), text.endsWith('\n'), file);
    }
    assert.match(await stateRows(scratch, 'format'), /my app\.ts: formatted by prettier/);
  });

  it('gives rustfmt the edition that Cargo would', () => {
    const manifests = {
      '.': '[workspace]\n[workspace.package]\nedition = "2024"\n',
      dotted: '[package]\nedition.workspace = true\n',
      inline: '[package]\nedition = { workspace = true }\n',
      own: "[package]\r\nedition = '2018'\r\n",
      none: '[package]\n',
    };
    const files = Object.fromEntries(Object.entries(manifests).map(([name, text]) => [`${name}/Cargo.toml`, text]));
    const scratch = projectWith({}, { files });
    const context = { project: scratch.project, trusted: true, env: scratch.env };
    const editions = Object.keys(manifests).map(
      (name) => formatterFor(scratch.path(`${name}/src/a.rs`), context)?.args[1],
    );
    assert.deepEqual(editions, ['2024', '2024', '2024', '2018', '2015']);
  });

  it('leaves a file with a syntax error, and keeps its text out of the log', async () => {
    const scratch = projectWith({ format: true }, { tools: ['ruff'], files: { 'ruff.toml': '[format]\n' } });
    assert.equal(await new Agent(scratch).write('a.py', 'def private_name(:\n'), '');
    assert.equal(scratch.read('a.py'), 'def private_name(:\n');
    assert.equal(decisionsOf(scratch, 'format')[0].detail, 'a.py: ruff could not format it.');
  });

  it("runs a project's own command only where the project is trusted", async () => {
    const format = { commands: [{ files: '*.txt', command: ['./tidy'] }] };
    const scratch = projectWith(
      { format },
      { files: { tidy: '#!/bin/sh\necho tidy > "$1"\n', '~/.claude/hookwright.json': { features: { format: true } } } },
    );
    await new Agent(scratch, { scope: 'user' }).write('a.txt', 'messy');
    assert.equal(scratch.read('a.txt'), 'messy');
    await new Agent(scratch).write('a.txt', 'messy');
    assert.equal(scratch.read('a.txt'), 'tidy\n');
  });

  it('says once that the formatter is missing', async () => {
    const agent = new Agent(
      projectWith({ format: { commands: [{ files: '*.txt', command: ['no-such-formatter'] }] } }),
    );
    const message = async () =>
      (await agent.send('claude/PostToolUse.Write', agent.writeCall('a.txt', 'a'))).answer.systemMessage;
    assert.match(await message(), /skipped formatting a\.txt: no-such-formatter was not found/);
    assert.equal(await message(), undefined);
  });
});

describe('context', () => {
  it('tells the user once that its file is missing', async () => {
    const agent = new Agent(projectWith({ context: true }));
    assert.match((await agent.send('claude/SessionStart')).answer.systemMessage, /context\.md is missing or empty/);
    assert.deepEqual((await agent.send('claude/SessionStart')).answer, {});
  });

  it('counts only typed prompts, and cuts a file saved with a BOM and CRLF between characters', async () => {
    const scratch = projectWith(
      { context: { every: 2, maxBytes: 5 } },
      { files: { '.claude/context.md': '\uFEFFa\r\néé' } },
    );
    const agent = new Agent(scratch);
    assert.equal(await agent.prompt(), '');
    assert.equal((await agent.send('claude/UserPromptSubmit.task-notification')).told, '');
    assert.match(await stateRows(scratch, 'context'), /with the next prompt/);
    assert.match(await agent.prompt(), /^From \.claude\/context\.md:\na\né\n\[Cut at 5 bytes/);
  });

  it("does not follow an unapproved project's link to a file outside it", async () => {
    const scratch = projectWith({ context: true }, { files: { '~/diary.txt': 'Dear diary' } });
    symlinkSync(scratch.path('~/diary.txt'), scratch.path('.claude/context.md'));
    const { told, answer } = await new Agent(scratch, { scope: 'user' }).send('claude/SessionStart');
    assert.equal(told, '');
    assert.match(answer.systemMessage, /links out of the project/);
  });
});

describe('notify', () => {
  it('waits for the real end of a turn whose Stop another feature refuses', async () => {
    const scratch = projectWith({ notify: { minSeconds: 0 }, delegation: true });
    announceEditor(StateStore.of(scratch.places));
    const agent = new Agent(scratch);
    await agent.prompt();
    await agent.send('claude/PostToolUse.Skill', { tool_name: 'ExitPlanMode' });
    assert.match(await agent.stop(), /no work has started/);
    assert.equal(decisionsOf(scratch, 'notify').length, 0);
    await agent.stop(true);
    assert.equal(decisionsOf(scratch, 'notify').length, 1);
  });

  it('uses the desktop, or the editor while it is open, and passes over short turns', async () => {
    const scratch = projectWith({ notify: true });
    const notifier = process.platform === 'darwin' ? 'osascript' : 'notify-send';
    scratch.write({ [join(scratch.bin, notifier)]: '#!/bin/sh\nfor text; do :; done\necho "$text" >> shown.txt\n' });
    const agent = new Agent(scratch);
    await agent.prompt();
    await agent.send('claude/Notification', { message: 'May I run $(ls)?' });
    await agent.send('claude/Notification', { notification_type: 'auth_success' });
    await agent.stop();
    const state = StateStore.of(scratch.places);
    announceEditor(state);
    await agent.send('claude/Notification');
    assert.equal(scratch.read('shown.txt'), 'May I run $(ls)?\n');
    const notices = state
      .child(NOTICES_FOLDER)
      .names()
      .map((name) => readNotice(state, name)?.text);
    assert.deepEqual(notices, ['Claude needs your permission to use Bash']);
    assert.match(await stateRows(scratch, 'notify'), /Bash: in the editor\n.*on the desktop/);
  });
});

describe('config-audit', () => {
  it('records every change, and blocks only the chosen sources', async () => {
    const scratch = projectWith({ 'config-audit': { block: ['skills'] } });
    const decision = async (source: string) =>
      (await new Agent(scratch).send('claude/ConfigChange', { source })).answer.decision;
    assert.deepEqual([await decision('user_settings'), await decision('skills')], [undefined, 'block']);
    assert.match(
      await stateRows(scratch, 'config-audit'),
      /Config changes: 2\nBlocked: skills.*\nChanged: user settings/,
    );
  });
});
