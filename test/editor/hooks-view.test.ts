import assert from 'node:assert/strict';
import { renameSync, statSync } from 'node:fs';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { install } from '../support/installer';
import { Scratch } from '../support/scratch';

const SETTINGS = '.claude/settings.json';
const LOCAL = '.claude/settings.local.json';
const GUARD = '.claude/hooks/guard.sh';
const guard = { type: 'command', command: `"$CLAUDE_PROJECT_DIR/${GUARD}"` };
const hooks = {
  Stop: [{ hooks: [{ type: 'command', command: 'echo "<b>done</b>"' }] }],
  PreToolUse: [
    { matcher: 'Bash', hooks: [guard] },
    { matcher: 'bash', hooks: [{ type: 'command', command: 'git status' }] },
  ],
};

describe('the Hooks view', () => {
  const scratch = new Scratch({
    git: true,
    files: { [SETTINGS]: { hooks }, [GUARD]: '#!/bin/sh\ncat ~/.ssh/config\n' },
  });
  scratch.commit('Add hooks');
  const original = scratch.read(SETTINGS);
  const editor = editorForSuite(scratch, { trusted: false });
  const rows = async () => (await (await editor.view('Hooks')).rows()).join('\n');
  const menu = async (row, action) => (await editor.view('Hooks')).contextMenu(row, action);
  const choose = async (step, label) => {
    await editor.quickInput.waitFor(step);
    await editor.quickInput.pick(label);
  };
  const enter = async (step, text) => {
    await editor.quickInput.waitFor(step);
    await editor.quickInput.type(text);
    await editor.quickInput.accept();
  };
  let originalRows: string;
  const isAsBefore = async () => {
    await eventually(() => assert.deepEqual([scratch.read(SETTINGS), scratch.exists(LOCAL)], [original, false]));
    await eventually(async () => assert.equal(await rows(), originalRows));
  };
  const undo = async () => {
    await eventually(async () => assert.notEqual(await rows(), originalRows));
    await editor.runCommand('Hookwright: Undo Last Hook Change');
    await isAsBefore();
  };

  it('takes the keyboard when it is first shown', async () => {
    // Before the extension has started, the editor has no tree to give the keyboard to.
    await editor.page.getByRole('button', { name: /Errors: 1/ }).waitFor();
    await editor.runCommand('Hookwright: Focus on Hooks View');
    await editor.page.getByRole('treeitem', { name: /guard\.sh/ }).waitFor();
    await editor.page.getByRole('tree', { name: 'Hooks' }).and(editor.page.locator(':focus')).waitFor();
  });

  it('lists a dead hook first and says why it is dead, and opens a hook at its line', async () => {
    await eventually(async () =>
      assert.match(
        await rows(),
        /^Review what these hooks run\nPreToolUse.*\nbash\ngit status.*never matches.*\nBash\nguard\.sh.*project · command\nStop/,
      ),
    );
    await (await editor.view('Hooks')).row('guard.sh').click();
    const line = original.split('\n').findIndex((text) => text.includes(GUARD)) - 1;
    await eventually(async () => assert.equal((await editor.cursor()).line, line));
  });

  it('reviews in Restricted Mode, then tells of a pull with a diff', async () => {
    await (await editor.view('Hooks')).row('Review what these hooks run').click();
    const page = editor.webview();
    assert.match(await page.locator('.script .risky').innerText(), /\.ssh\/config\s+touches credentials/);
    assert.match(await page.locator('.hook').last().innerText(), /<b>done<\/b>/);
    await page.locator('.hook').getByRole('button', { name: GUARD }).press('Enter');
    await page.locator('.script h3 :focus').waitFor();
    await page.getByRole('button', { name: 'Mark as Reviewed' }).click();
    await page.getByRole('status').waitFor();

    const upstream = scratch.path('../upstream');
    scratch.git('clone', '-q', '.', upstream);
    scratch.write({ [`../upstream/${GUARD}`]: '#!/bin/sh\necho pulled\n' });
    scratch.git('-C', upstream, 'commit', '-qam', 'Change the guard');
    scratch.git('pull', '-q', upstream);
    await editor.toast(/have changed: \.claude\/hooks\/guard\.sh/).waitFor();
    assert.match(await page.locator('.change .added').innerText(), /echo pulled/);
    await page.getByRole('button', { name: 'Mark as Reviewed' }).click();
    await page.getByRole('status').waitFor();
    await editor.grantTrust();
  });

  it('pauses and resumes one hook, and all', async () => {
    await eventually(async () => assert.match(await rows(), /^PreToolUse[^]*done/));
    originalRows = await rows();
    await menu('guard.sh', 'Pause Hook');
    await choose('For how long?', '1 hour');
    await editor.toast(/is a committed file.*hookwright resume/).waitFor();
    await eventually(async () => assert.match(await rows(), /guard\.sh.*paused until/));
    await (await editor.view('Hooks')).inlineAction('guard.sh', 'Resume Hook');
    await isAsBefore();

    await menu(/done/, 'Pause Hook');
    await choose('For how long?', 'Until resumed');
    await eventually(async () => assert.match(await rows(), /done.*paused until resumed/));
    await editor.runCommand('Hookwright: Pause All Hooks');
    await choose('For how long?', 'Until resumed');
    await editor.toast(/made \.claude\/settings\.local\.json, which git does not ignore/).waitFor();
    await eventually(async () => assert.match(await rows(), /^All hooks paused[^]*guard\.sh.*all hooks off/));
    assert.equal(scratch.readJson(LOCAL).disableAllHooks, true);
    const view = await editor.view('Hooks');
    await view.row('guard.sh').click();
    // The file takes the focus as it opens, which would close the menu.
    await editor.textEditor.and(editor.page.locator('.focused')).waitFor();
    await view.titleAction('More Actions');
    await editor.page.getByRole('menuitem', { name: 'Resume All Hooks' }).hover();
    await editor.page.keyboard.press('Enter');
    await editor.toast('Ended the pause of all hooks. Resumed 1 paused hook.').waitFor();
    await isAsBefore();
  });

  it('resumes two paused hooks and the pause of all after a reload', async () => {
    for (const hook of [/guard\.sh/, /done/]) {
      await menu(hook, 'Pause Hook');
      await choose('For how long?', 'Until resumed');
      await eventually(async () => assert.match(await rows(), new RegExp(`${hook.source}.*paused until resumed`)));
    }
    await editor.runCommand('Hookwright: Pause All Hooks');
    await choose('For how long?', 'Until resumed');
    await eventually(async () => assert.match(await rows(), /^All hooks paused/));
    // A page that is restored takes the focus as it loads, which would close a later test's menu.
    await editor.runCommand('View: Close All Editors');
    await eventually(async () => assert.deepEqual(await editor.tabs(), []));

    await editor.reload();
    await eventually(async () => assert.match(await rows(), /^All hooks paused/));
    await editor.runCommand('Hookwright: Resume All Hooks');
    await editor.toast('Ended the pause of all hooks. Resumed 2 paused hooks.').waitFor();
    await isAsBefore();
  });

  it('edits, duplicates, moves and deletes, and undoes each', async () => {
    const current = () => scratch.readJson(SETTINGS).hooks.PreToolUse;
    await menu('guard.sh', 'Edit Hook');
    await choose('What to change?', 'command');
    await enter('A shell command', 'true');
    await eventually(() => assert.equal(current()[0].hooks[0].command, 'true'));
    await undo();
    await menu('guard.sh', 'Duplicate Hook');
    await eventually(() => assert.deepEqual(current()[0].hooks, [guard, guard]));
    await undo();
    await menu('guard.sh', 'Move Hook to Another Scope');
    await choose('In which scope?', 'Local');
    await eventually(() =>
      assert.deepEqual([scratch.readJson(LOCAL).hooks.PreToolUse[0].hooks, current().length], [[guard], 1]),
    );
    await undo();
    await menu('guard.sh', 'Delete Hook');
    await eventually(() => assert.equal(current().length, 1));
    await undo();
  });

  it('asks before it moves a hook to an event where its condition never holds', async () => {
    await menu('guard.sh', 'Edit Hook');
    await choose('What to change?', 'if');
    await enter('if:', 'Bash(git *)');
    await eventually(async () => assert.match(await rows(), /if Bash\(git/));
    await menu('guard.sh', 'Edit Hook');
    await choose('What to change?', 'event');
    await choose('On which event?', 'UserPromptSubmit');
    await editor.dialog.getByText(/guard\.sh will never run\. .*UserPromptSubmit has none/).waitFor();
    await editor.dialog.getByRole('button', { name: 'Cancel' }).click();
    await editor.dialog.waitFor({ state: 'hidden' });
    await undo();
  });

  it('adds a scaffolded script and a previewed recipe, without calling them changes to review', async () => {
    const view = await editor.view('Hooks');
    // The row with the focus must not choose the event.
    await view.row('Stop').click();
    await view.titleAction('Add Hook');
    await editor.quickInput.waitFor('On which event?');
    await editor.quickInput.type('PostToolUse');
    await editor.quickInput.pick('PostToolUse');
    await choose('Match on which', 'Edit|Write');
    await choose('Which type', 'command');
    await choose('What should it run?', 'New shell script');
    await choose('In which scope?', 'Local');
    await enter('The name of the script', 'my check');
    await eventually(async () => assert.match(await rows(), /Edit\|Write\nmy check\.sh.*local/));
    assert.ok(statSync(scratch.path('.claude/hooks/my check.sh')).mode & 0o100);

    await editor.runCommand('Hookwright: Add Hook from Recipe');
    await choose('Choose a recipe', 'Protect files');
    await choose('In which scope?', 'Project');
    await eventually(async () => assert.match((await editor.visibleLines()).join(), /protect-files\.mjs/));
    assert.equal(scratch.read(SETTINGS), original);
    await editor.page.getByRole('button', { name: 'Add This Recipe' }).waitFor();
    await editor.runCommand('Hookwright: Add This Recipe');
    await eventually(async () => assert.match(await rows(), /protect-files\.mjs/));
    await editor.runCommand("Hookwright: Review This Repository's Hooks");
    await editor.webview().getByRole('status').waitFor();
  });

  it('filters, groups by source, and switches a feature', async () => {
    await editor.runCommand('Hookwright: Group Hooks by Source');
    await editor.runCommand('Hookwright: Filter Hooks');
    await enter('Words to look for', 'my check');
    await eventually(async () => assert.match(await rows(), /^Local.*\nPostToolUse.*\nEdit\|Write\nmy check\.sh.*$/));
    const view = await editor.view('Hooks');
    await view.titleAction('Clear Filter');
    await install(scratch, { scope: 'project' });
    await eventually(async () => assert.match(await rows(), /\nHookwright project$/));
    await view.titleAction('Collapse All');
    await view.expand('Hookwright');
    await view.row('guard').getByRole('checkbox').press('Space');
    await eventually(() => assert.equal(scratch.readJson('.claude/hookwright.json').features.guard, true));
  });

  it('ends a pause when its time is up', async () => {
    await editor.runCommand('Hookwright: Pause All Hooks');
    await choose('For how long?', 'Another time…');
    await enter('Enter a time', '2s');
    await editor.toast(/Paused all hooks in café project until (?!resumed)/).waitFor();
    await eventually(() => assert.equal(scratch.readJson(LOCAL).disableAllHooks, undefined));
  });

  const onStop = (...commands: string[]) => ({
    hooks: { Stop: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] },
  });
  /** In one step. The editor could read a plain write half-way, as an empty file, and would then move the cursor. */
  const replace = (file: string, content: object) => {
    scratch.write({ '../draft.json': content });
    renameSync(scratch.path('../draft.json'), scratch.path(file));
  };
  /** Keeps adding and removing a hook, so that the rows beside it are drawn again and again. */
  const whileRedrawing = async (file: string, commands: string[], act: () => Promise<void>) => {
    let count = 0;
    const timer = setInterval(() => replace(file, onStop(...commands, `echo ${count++}`)), 300);
    await act().finally(() => {
      clearInterval(timer);
      replace(file, onStop(...commands));
    });
  };

  it("keeps each folder's hooks under it, though they change while the tree is first drawn", async () => {
    const folders = ['one', 'two', 'three'];
    for (const name of folders) scratch.write({ [`../${name}/${SETTINGS}`]: onStop(`echo ${name}`) });
    await whileRedrawing(`../one/${SETTINGS}`, ['echo one'], async () => {
      await editor.openFolders(folders.map((name) => `../${name}`));
      await (await editor.view('Hooks')).row('echo three').waitFor();
    });
    const view = await editor.view('Hooks');
    const eachStartsWith = (...first: string[]) => {
      const expected = folders.flatMap((name) => [name, ...first, '  Stop 1', `    echo ${name} project · command`]);
      return eventually(async () => assert.deepEqual(await view.outline(), expected));
    };
    await eachStartsWith('  Review what these hooks run');
    await editor.grantTrust();
    await eachStartsWith();
  });

  it('opens the hook of a row that is being redrawn', async () => {
    const file = `../one/${SETTINGS}`;
    const view = await editor.view('Hooks');
    await whileRedrawing(file, ['echo one', 'date'], async () => {
      await view.row('date').waitFor();
      for (let round = 0; round < 4; round++) {
        const [keys, line] = round % 2 ? [['ArrowDown'], 10] : [[], 6];
        await editor.runCommand('Hookwright: Focus on Hooks View');
        await view.pane.locator('[role=tree]:focus').waitFor();
        for (const key of ['Home', 'ArrowDown', 'ArrowDown', ...keys, 'Enter']) await editor.page.keyboard.press(key);
        await eventually(async () => assert.equal((await editor.cursor()).line, line));
      }
    });
  });

  it('acts on the hook of a row whose list is being fetched again', async () => {
    const view = await editor.view('Hooks');
    const changing = view.row(/^echo \d/);
    for (let delay = 0; delay < 300; delay += 40) {
      // The window gives the tree the focus after a redraw, which would close a menu that is just opening.
      await changing.waitFor({ state: 'hidden' });
      await view.pointAt('date', 'Edit Hook');
      await whileRedrawing(`../one/${SETTINGS}`, ['echo one', 'date'], async () => {
        await changing.waitFor();
        await editor.page.waitForTimeout(delay);
        await editor.page.keyboard.press('Enter');
        await editor.quickInput.waitFor('What to change?');
      });
      await changing.waitFor({ state: 'hidden' });
      await editor.quickInput.input.press('Escape');
      await editor.quickInput.input.waitFor({ state: 'hidden' });
    }
  });

  it('deletes the hook whose menu was opened, though another has taken its place since', async () => {
    const file = `../one/${SETTINGS}`;
    const view = await editor.view('Hooks');
    await view.row(/^echo \d/).waitFor({ state: 'hidden' });
    await view.pointAt('date', 'Delete Hook');
    replace(file, onStop('echo one', 'whoami', 'date'));
    await view.row('whoami').waitFor();
    await editor.page.keyboard.press('Enter');
    await eventually(() => assert.deepEqual(scratch.readJson(file), onStop('echo one', 'whoami')));
  });
});
