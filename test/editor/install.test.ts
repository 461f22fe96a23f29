import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { editorIsOpen } from '../../contract/notices';
import { StateStore } from '../../contract/state-store';
import { LifecyclePage, TimelinePage } from '../support/editor/activity-pages';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { payload } from '../support/fixtures';
import { decisionOn, gatedProject, prompt, runWitnessed } from '../support/gates';
import { install } from '../support/installer';
import { append, LOG, logLine } from '../support/records';
import { runRuntime } from '../support/run';

const STAMP = '.claude/hooks/hookwright/runtime.json';
const LOCAL = '.claude/settings.local.json';

describe('installing and steering gates in the editor', () => {
  const features = { 'pr-preflight': true, 'commit-gate': true, 'design-gate': true, auditors: { escalateAfter: 0.1 } };
  const scratch = gatedProject(features, { 'plan.md': '# Plan\n', [LOCAL]: '{}\n' });
  before(async () => {
    await install(scratch);
    scratch.write({ [STAMP]: { runtime: '0.0.1' } });
  });
  const editor = editorForSuite(scratch, { trusted: false });
  const press = async (toast: RegExp, name: string) => {
    await editor.toast(toast).getByRole('button', { name, exact: true }).click();
    await editor.toast(toast).waitFor({ state: 'hidden' });
  };
  const stateRows = async () => {
    const view = await editor.view('State');
    await view.expandAll();
    return (await view.rows()).join('\n');
  };

  it('upgrades an older runtime, but only once the workspace is trusted', async () => {
    const hooks = await editor.view('Hooks');
    await eventually(async () => (await hooks.rows()).length > 0);
    assert.equal(scratch.readJson(STAMP).runtime, '0.0.1');
    await editor.grantTrust();
    await eventually(() => scratch.readJson(STAMP).runtime !== '0.0.1');
  });

  it('keeps unsaved edits through an install and an uninstall', async () => {
    await editor.openFile(LOCAL);
    await editor.replaceText('{"model": "unsaved"}');
    await editor.runCommand('Hookwright: Install Hooks');
    await editor.quickInput.pick('Local');
    await editor.quickInput.item('checks').waitFor();
    await editor.quickInput.accept();
    await editor.dialog.getByRole('button', { name: 'Save and Continue' }).click();
    await editor.toast(/Hooks installed/).waitFor();
    assert.equal(scratch.readJson(LOCAL).hooks.Stop.length, 1);
    await editor.runCommand('Hookwright: Uninstall Hooks');
    await editor.quickInput.pick('Local');
    await eventually(() => assert.deepEqual(scratch.readJson(LOCAL), { model: 'unsaved' }));
  });

  it('binds a design', async () => {
    const edit = { tool_name: 'Write', tool_input: { file_path: scratch.path('a.txt') } };
    await prompt(scratch, 'go');
    assert.equal((await decisionOn(scratch, edit)).decision, 'deny');
    await editor.runCommand('Hookwright: Bind Design Document');
    await editor.quickInput.pick('plan.md');
    await editor.toast(/Bound plan\.md to main/).waitFor();
    assert.equal((await decisionOn(scratch, edit)).decision, 'allow');
  });

  it('shows a receipt as fresh, and as stale after an edit by anyone', async () => {
    await runWitnessed(scratch, './run-tests');
    await eventually(async () => assert.match(await stateRows(), /Test receipts\s*passed · fresh/));
    scratch.write({ 'answer.txt': '43\n' });
    await eventually(async () => assert.match(await stateRows(), /Test receipts\s*passed · stale/));
  });

  it('asks whether a pull request was read', async () => {
    await eventually(() => editorIsOpen(StateStore.of(scratch.places)));
    for (const [choice, expected] of [
      ['Approve', 'allow'],
      ['Decline', 'deny'],
    ]) {
      const answer = decisionOn(scratch, 'gh pr ready');
      await press(/Have you read the change/, choice);
      assert.equal((await answer).decision, expected);
    }
  });

  it('offers to override a slow audit, with a reason', async () => {
    const auditor = { agent_id: 'a1', agent_type: 'auditor' };
    assert.equal((await decisionOn(scratch, 'git commit -am x')).decision, 'deny');
    await runRuntime(scratch, payload(scratch, 'claude/SubagentStart', auditor));
    await press(/auditor subagent has been working/, 'Override');
    await editor.quickInput.waitFor('Override Gates');
    await editor.quickInput.type('release day');
    await editor.quickInput.accept();
    await eventually(async () => assert.match(await stateRows(), /overridden: release day/));
    assert.equal((await decisionOn(scratch, 'git commit -am x')).decision, 'allow');
    assert.match((await decisionOn(scratch, auditor)).reason, /was cancelled/);
  });

  it('switches to a launcher, and supplies its runtime when the project opens', async () => {
    await editor.runCommand('Hookwright: Install Hooks');
    await editor.quickInput.item('Project, launcher only').waitFor();
    assert.match((await editor.quickInput.items()).join('\n'), /installed[^]*switches this project/);
    await editor.quickInput.pick('Project, launcher only');
    await editor.quickInput.item('checks').waitFor();
    await editor.quickInput.accept();
    await editor.toast(/Teammates need the runtime/).waitFor();
    assert.deepEqual(readdirSync(dirname(scratch.path(STAMP))), ['hookwright.cjs']);

    rmSync(scratch.path('~/.claude/hookwright'), { recursive: true });
    await Promise.all([editor.page.waitForEvent('load'), editor.runCommand('Developer: Reload Window')]);
    await eventually(() => scratch.exists('~/.claude/hookwright/runtime.json'));
  });

  it('says that a transcript cannot be read, and records calls with hooks again', async () => {
    const transcript = scratch.path('~/.claude/projects/any/s.jsonl');
    const turn = ['UserPromptSubmit', 'Stop'].map((event, at) => logLine({ event, transcript, time: Date.now() + at }));
    append(scratch, LOG, turn.join(''));
    const notice = () => editor.webview().getByText(/Tool calls such as Read may be missing/);
    await new TimelinePage(editor).open();
    await notice().waitFor();
    await editor.runCommand('View: Close All Editors');
    const lifecycle = new LifecyclePage(editor);
    await lifecycle.open();
    await notice().waitFor();
    await lifecycle.button('Record Calls with Hooks').click();
    await notice().waitFor({ state: 'hidden' });
    assert.match(scratch.read('.claude/settings.json'), /Read[^]*--async/);
  });
});
