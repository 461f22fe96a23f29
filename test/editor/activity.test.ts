import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import { runClaude } from '../support/claude';
import { LifecyclePage, TimelinePage } from '../support/editor/activity-pages';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { install } from '../support/installer';
import { skipUnlessIsolated } from '../support/isolated';
import { Scratch } from '../support/scratch';
import { installTerminalClaude } from '../support/terminal-claude';

const MARKUP = '<img src=x class=injected>';
const command = (text) => ({ type: 'command', command: text });
const script = (name) => command(`"$CLAUDE_PROJECT_DIR"/hooks/${name}`);

describe('a traced session of Claude Code, in the editor', () => {
  const scratch = new Scratch({
    files: {
      'hooks/sleepy.sh': '#!/bin/sh\nsleep 0.7\n',
      'hooks/crash.sh': `#!/bin/sh\necho '${MARKUP} crashed' >&2\nexit 1\n`,
      '.claude/settings.json': {
        permissions: { allow: ['Bash(echo *)'] },
        hooks: {
          PreToolUse: [{ matcher: 'Bash', hooks: [script('sleepy.sh'), command(`true '${MARKUP}'`)] }],
          PostToolUse: [{ matcher: 'Bash', hooks: [script('crash.sh')] }],
        },
      },
    },
  });
  before(async function () {
    skipUnlessIsolated(this);
    await install(scratch);
    installTerminalClaude(scratch, [{ tool: 'Bash', input: { command: 'echo hello' } }, { text: 'Said hello.' }]);
  });
  const editor = editorForSuite(scratch, {
    env: { CLAUDE_CONFIG_DIR: scratch.places.claudeHome },
    settings: { 'terminal.integrated.gpuAcceleration': 'off' },
  });
  const [lifecycle, timeline] = [new LifecyclePage(editor), new TimelinePage(editor)];
  const labelSays = (event: string, text: RegExp) =>
    eventually(async () => assert.match(await lifecycle.label(event), text));
  const isAt = (event: string) => eventually(async () => assert.equal(await lifecycle.eventThatIs('.current'), event));
  const injected = () => editor.webview().locator('.injected').count();
  const hasFocus = (part: Locator) => part.and(editor.webview().locator(':focus')).waitFor();
  const exported = async (format: string, file: string) => {
    await lifecycle.button(`Export as ${format}`).click();
    const { input, widget } = editor.quickInput;
    await eventually(async () => /lifecycle\.\w+$/.test(await input.inputValue()));
    await input.fill(scratch.path(file));
    await widget.getByRole('button', { name: 'OK' }).click();
    return eventually(() => scratch.read(file) || false);
  };

  it('draws the main path and the registered hooks before anything has fired', async () => {
    await lifecycle.open();
    assert.match(await lifecycle.label('PreToolUse'), /hooks: .*sleepy\.sh.*; can block$/);
    assert.equal(await lifecycle.node('FileChanged').count(), 0);
    await (await editor.view('State')).welcome.getByText(/No session yet/).waitFor();
  });

  it('names a silent hook that sleeps as the slow one, and a crashing one as failing', async () => {
    await editor.runCommand('Hookwright: Start Traced Session');
    // The page takes the focus as it loads.
    await timeline.timeline.waitFor();
    const terminal = editor.panel.locator('.xterm-rows');
    await terminal
      .getByText(/shortcuts|shift\+tab/)
      .first()
      .waitFor();
    await terminal.click({ force: true });
    await editor.page.keyboard.type('Say hello');
    await terminal.getByText('Say hello').waitFor();
    await editor.page.keyboard.press('Enter');
    await terminal.getByText('Said hello.').waitFor();
    await eventually(async () => (await timeline.events()).includes('Stop'));
    await terminal.click({ force: true });
    await editor.page.keyboard.type('/exit');
    await terminal.getByText('/exit').first().waitFor();
    await editor.page.keyboard.press('Enter');
    await terminal.waitFor({ state: 'hidden' });

    await eventually(async () => {
      assert.ok((await timeline.events()).includes('SessionEnd'));
      const verdicts = await timeline.verdicts();
      assert.match(verdicts.join('\n'), /^sleepy\.sh is slow: median (\d{3} ms|[\d.]+ s) on PreToolUse/m);
      assert.equal(verdicts.at(-1), 'crash.sh failed in 1 of 1 run on PostToolUse.');
    });
    assert.match(await (await timeline.unfold('sleepy.sh')).innerText(), /Observed in the session's trace/);
  });

  it('makes the timeline one stop for Tab, in which the arrows move and fold', async () => {
    const { keyboard } = editor.page;
    const crash = timeline.run('crash.sh').locator('.unfolder');
    const [session, turn] = [0, 1].map((index) => timeline.timeline.locator('.group').nth(index));
    await crash.press('ArrowRight');
    await timeline.run('crash.sh').locator('.details').waitFor();
    await hasFocus(crash);
    await keyboard.press('ArrowLeft');
    await timeline.run('crash.sh').locator('.details').waitFor({ state: 'detached' });
    await hasFocus(crash);

    await keyboard.press('Home');
    await hasFocus(session);
    await keyboard.press('ArrowDown');
    await hasFocus(turn);
    assert.equal(await timeline.tabStops.count(), 1);
    await keyboard.press('Shift+Tab');
    await editor.webview().getByRole('region', { name: 'Profile' }).locator(':focus').waitFor();
    await keyboard.press('Tab');
    await hasFocus(turn);
    await keyboard.press('ArrowUp');
    await hasFocus(session);
  });

  it('keeps markup in a command and in its output as text', async () => {
    assert.ok((await (await timeline.unfold('crash.sh')).innerText()).includes(`${MARKUP} crashed`));
    assert.ok((await (await timeline.unfold('true')).innerText()).includes(MARKUP));
    assert.equal(await injected(), 0);
  });

  it('keeps a click on a row that is redrawn while the button is down', async () => {
    const run = timeline.run('true');
    await run.getByRole('button', { expanded: true }).hover();
    await editor.page.mouse.down();
    // An answer comes, and with it other rows, before the release.
    await timeline.whileUpdated(() => timeline.showOnly('Slow'));
    await editor.page.mouse.up();
    await run.getByRole('button', { expanded: false }).waitFor();
  });

  it('filters the timeline', async () => {
    await timeline.showOnly('Failures');
    await eventually(async () => assert.deepEqual(await timeline.events(), ['PostToolUse']));
  });

  it('shows counts and health on the diagram, and an event in detail by keyboard', async () => {
    await lifecycle.open();
    await labelSays('PreToolUse', /needs attention; can block; fired 1 time; median wait/);
    await labelSays('PostToolUse', /; failing; /);

    await lifecycle.node('SessionStart').focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await editor.page.keyboard.press(key);
    await lifecycle.details.getByRole('heading', { name: 'PreToolUse' }).waitFor();
    const details = await lifecycle.details.innerText();
    for (const words of [MARKUP, 'It is slow', 'tool_input']) assert.ok(details.includes(words), words);
    assert.equal(await injected(), 0);
  });

  it('steps back through the session', async () => {
    await isAt('SessionEnd');
    await lifecycle.button('Previous event').click();
    await isAt('Stop');
    assert.doesNotMatch(await lifecycle.label('SessionEnd'), /fired/);
    await lifecycle.button('Go Live').press('Enter');
    await isAt('SessionEnd');
    // The button has gone, and its neighbour has the keyboard.
    await hasFocus(lifecycle.button('All 35 events'));
  });

  it('exports SVG and Mermaid', async () => {
    for (const [format, file, start] of [
      ['SVG', 'lifecycle.svg', /^<svg xmlns=.*>PreToolUse</s],
      ['Mermaid', 'lifecycle.mmd', /^flowchart TD\n.*PreToolUse\[.*sleepy\.sh/s],
    ] as const) {
      const text = await exported(format, file);
      assert.match(text, start);
      assert.ok(!text.includes('<img'));
    }
  });

  it('shows each last run in the Hooks view, a failed one first', async () => {
    const view = await editor.view('Hooks');
    await eventually(async () =>
      assert.match(
        (await view.rows()).join('\n'),
        /^PostToolUse.*\nBash\ncrash\.sh failed at[^]*sleepy\.sh [\d.]+ m?s/,
      ),
    );
  });

  it('shows the session in the State view and the status bar, and corrupt state as corrupt', async () => {
    const state = await editor.view('State');
    await eventually(async () => assert.match((await state.rows()).join('\n'), /^Session \w+ ?ended.*\nTurn 1 ?took/));
    await editor.statusBar.getByRole('button', { name: /Hookwright: session ended/ }).waitFor();

    scratch.write({ '.claude/state/turn_durations.json': '{"vers' });
    await state.inlineAction(/^Corrupt: turn_durations/, 'Reset State');
    await editor.dialog.getByText(/Reset "Corrupt: turn_durations/).waitFor();
    await editor.dialog.getByRole('button', { name: 'Reset' }).click();
    await eventually(() => !scratch.exists('.claude/state/turn_durations.json'));
  });

  it('has a place for every event, keeps its state across a reload, and opens a hook', async () => {
    await lifecycle.button('All 35 events').click();
    await eventually(async () => assert.equal(await lifecycle.nodes.count(), 35));
    await editor.reload();
    await eventually(async () => assert.equal(await lifecycle.nodes.count(), 35));
    assert.equal(await lifecycle.eventThatIs('.selected'), 'PreToolUse');
    assert.deepEqual(
      editor.consoleErrors.filter((error) => /Content Security Policy/.test(error) && /hookwright/i.test(error)),
      [],
    );

    await labelSays('PreToolUse', /fired 1 time; median wait/);
    await lifecycle.button('Open sleepy.sh').click();
    await eventually(async () => assert.equal((await editor.cursor()).file, scratch.path('.claude/settings.json')));
  });

  it('says of a session without a trace that some hooks were not timed, also in the export', async () => {
    const hooks = [command('sleep 0.8'), { ...command('echo touched'), if: 'Bash(touch *)' }];
    scratch.write({ '.claude/settings.local.json': { hooks: { PostToolUse: [{ matcher: 'Bash', hooks }] } } });
    await runClaude(scratch, { turns: [{ tool: 'Bash', input: { command: 'cd .\ntouch c.txt' } }] });
    await lifecycle.open();
    await labelSays('PostToolUse', /sleep.*median wait at least \d.*, as hooks may have run that were not timed/);
    assert.match(await exported('SVG', 'untraced.svg'), />≥ hooks may have run that were not timed<.*>1× ≥\d/s);
  });

  it("explains a timeline row by its own call, and says when it has only a sample's", async () => {
    const report = editor.webview().locator('main').filter({ hasText: 'Explain Again' });
    await editor.runCommand('View: Close All Editors');
    await timeline.open();
    await timeline.explain('PostToolUse');
    assert.match(
      await report.innerText(),
      /recorded call “cd \. touch c\.txt”[^]*echo touched\n.*\n+.*"Bash\(touch \*\)" matches this call/,
    );
    assert.doesNotMatch(await report.innerText(), /sample/);

    await (await editor.view('Hooks')).contextMenu('sleepy.sh', 'Explain Which Hooks Fire');
    await report.getByText('This is a made-up sample call: “git status”.').waitFor();
  });
});
