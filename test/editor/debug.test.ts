import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { prepareCodex } from '../support/codex';
import { serveOnLoopback, type LoopbackServer } from '../support/loopback';
import { LifecyclePage, TimelinePage } from '../support/editor/activity-pages';
import { editorForSuite } from '../support/editor/editor';
import { LanguageFeatures } from '../support/editor/language';
import { eventually } from '../support/eventually';
import { recordCommands } from '../support/past-calls';
import { runRuntime } from '../support/run';
import { payload } from '../support/fixtures';
import { Scratch } from '../support/scratch';
import { group } from '../unit/debug/project';
import { codexHome } from '../../hosts/codex/registration';

const MARKUP = '<img src=x onerror=alert(1)> [x](command:workbench.action.quit)';
const GUARD = `#!/bin/sh
touch "$CLAUDE_PROJECT_DIR/guard-ran"
grep -q 'git push' && { echo 'No pushes. ${MARKUP}' >&2; exit 2; }
echo 'Unknown branch' >&2; exit 1
`;

describe('debugging hooks in the editor', () => {
  const scratch = new Scratch({
    git: true,
    tools: ['codex'],
    files: {
      '.claude/settings.json': {
        hooks: {
          PreToolUse: [
            group('Bash', '"$CLAUDE_PROJECT_DIR/guard.sh"'),
            group('Edit|Write', { command: 'sh lint.sh', if: 'Edit(*.py)' }),
          ],
          Stop: [group(undefined, { command: 'date', timeout: 5 })],
          Notification: [group(undefined, 'true')],
        },
      },
      '.codex/hooks.json': { hooks: { Stop: [group(undefined, 'date')] } },
      'guard.sh': GUARD,
      'lint.sh': 'jq -r .tool_input.file_path',
    },
  });
  let model: LoopbackServer;
  before(async () => {
    model = await serveOnLoopback((_request, response) => response.writeHead(404).end());
    prepareCodex(scratch, model.url);
  });
  after(() => model.close());
  const editor = editorForSuite(scratch, { trusted: false });
  const lens = (title: string) =>
    editor.page.locator('.codelens-decoration a').filter({ hasText: new RegExp(`^\\s*${title}$`), visible: true });
  const report = () => editor.webview().locator('main');
  const reportSays = (text: RegExp) => eventually(async () => assert.match(await report().innerText(), text));
  const press = (name: string) => report().getByRole('button', { name, exact: true }).click();

  it('explains, but runs nothing, in Restricted Mode', async () => {
    await editor.openFile('.claude/settings.json');
    await lens('Explain').first().click();
    await reportSays(/1 hook fires[^]*guard\.sh[^]*lint\.sh[^]*"Edit\|Write" does not match "Bash"/);
    assert.doesNotMatch(await report().innerText(), /Run the Hook/);
    assert.equal(await lens('Run the Hook').count(), 0);
    assert.equal(await lens('Try on Past Calls').count(), 0);
    assert.equal(scratch.exists('guard-ran'), false);
    assert.deepEqual(readdirSync(codexHome(scratch.places)), ['config.toml'], 'Codex was started');
    await editor.grantTrust();
  });

  it('tests a hook from its lens, then on an edited payload', async () => {
    await press('.claude/settings.json:7');
    await lens('Test').first().click();
    await editor.quickInput.pick(/Run on a sample/);
    await reportSays(/Not blocked: exit 1 is only a warning[^]*Unknown branch/);

    await editor.tab(/PreToolUse\.payload/).click();
    await eventually(async () => assert.match((await editor.cursor()).file, /PreToolUse\.payload/));
    await editor.textEditor.click();
    await editor.replaceText(
      JSON.stringify(payload(scratch, 'claude/PreToolUse.Bash', { tool_input: { command: 'git push' } }), null, 2),
    );
    await press('Run Again');
    await reportSays(/Blocked by exit 2/);
    assert.equal(await report().locator('pre').first().innerText(), `No pushes. ${MARKUP}`);
    assert.equal(await report().locator('img, a').count(), 0);
  });

  it('saves the run as a case, which the Testing view runs', async () => {
    await press('Save as Test Case…');
    await editor.quickInput.waitFor('Save as Test Case');
    await editor.quickInput.pick('It is blocked');
    await editor.quickInput.waitFor('Name the case');
    await editor.quickInput.type('Refuses a push');
    await editor.quickInput.accept();
    await eventually(() =>
      assert.equal(scratch.readJson('.claude/hook-tests/refuses-a-push.json').expect.outcome, 'blocked'),
    );

    await editor.tab(/refuses-a-push/).waitFor();
    await eventually(async () => assert.match((await editor.cursor()).file, /refuses-a-push/));
    const summary = editor.page.locator('.test-explorer .result-summary');
    const row = (state: RegExp) => editor.page.locator('.test-explorer').getByRole('treeitem', { name: state }).first();
    await editor.page.locator('.activitybar').getByRole('tab', { name: 'Testing' }).click();
    await row(/Hooks/).waitFor();
    await editor.runCommand('Test: Run All Tests');
    await row(/Passed/).waitFor();
    scratch.write({ 'guard.sh': GUARD.replace('exit 2', 'exit 1') });
    await editor.runCommand('Test: Run All Tests');
    await row(/Failed/).waitFor();
    await eventually(async () => assert.match(await summary.innerText(), /0\/1/));
  });

  it('tests a hook from the tree, which shows what Codex trusts', async () => {
    await editor.runCommand('View: Close All Editors');
    const view = await editor.view('Hooks');
    // The view was hidden, and its rows move when it catches up.
    await eventually(async () => assert.match((await view.rows())[0]!, /^Claude Code/));
    await view.inlineAction('guard.sh', 'Test Hook');
    await editor.quickInput.pick(/Run on a sample/);
    await reportSays(/guard\.sh\s+exit 1/);
    await view.collapse('Claude Code');
    await eventually(async () => assert.match((await view.rows()).join('\n'), /^date needs review/m));
  });

  it('shows drift between the hosts, and ports the missing hooks after a preview', async () => {
    const view = await editor.view('Parity');
    const rows = async () => (await view.rows()).join('\n');
    await eventually(async () => assert.match(await rows(), /date ?timeout differs[^]*guard\.sh ?missing in Codex/));
    await view.titleAction('Port Hooks to Another Host');
    await editor.quickInput.pick('Claude Code → Codex');
    await reportSays(/2 hooks to add[^]*"if".*is dropped[^]*lint\.sh reads file_path[^]*no Notification event/);
    assert.equal(scratch.readJson('.codex/hooks.json').hooks.PreToolUse, undefined);
    await press('Add 2 Hooks');
    await eventually(async () => assert.doesNotMatch(await rows(), /missing in Codex/));
    assert.equal(scratch.readJson('.codex/hooks.json').hooks.PreToolUse.length, 2);
  });

  it('ports a plugin that has hooks for one host only', async () => {
    scratch.write({
      '.claude-plugin/plugin.json': { name: 'tidy' },
      'hooks/hooks.json': { hooks: { Stop: [group(undefined, 'uptime')] } },
    });
    await editor.runCommand('Hookwright: Port Hooks to Another Host');
    await editor.quickInput.widget.getByText('hooks/codex-hooks.json').click();
    await reportSays(/set "hooks": "\.\/hooks\/codex-hooks\.json"/);
    await press('Add 1 Hook');
    await editor.tab(/^codex-hooks\.json(?! \(preview)/).waitFor();
    assert.match(scratch.read('hooks/codex-hooks.json'), /uptime/);
    for (const folder of ['.claude-plugin', 'hooks']) rmSync(scratch.path(folder), { recursive: true });
  });

  it('runs Doctor, again after its fix, and explains a recorded event', async () => {
    await editor.runCommand('Hookwright: Run Doctor');
    await reportSays(/not installed[^]*Install Hooks/);
    await press('Install Hooks');
    await editor.quickInput.pick('Local');
    await editor.quickInput.waitFor('Install Hooks (2/2)');
    await editor.quickInput.accept();
    await reportSays(/Round trip\s+The registered command answered/);

    await runRuntime(scratch, payload(scratch, 'claude/Stop'));
    await editor.runCommand('Hookwright: Explain Which Hooks Fire');
    await editor.quickInput.pick(/Stop/);
    await reportSays(/Claude Code · Stop\s+2 hooks fire/);
  });

  it('explains an event that the user describes', async () => {
    await editor.runCommand('Hookwright: Explain Which Hooks Fire');
    await editor.quickInput.pick(/Describe an event/);
    await editor.quickInput.pick('PreToolUse');
    await editor.quickInput.pick('Edit');
    await editor.quickInput.waitFor('Which file?');
    await editor.quickInput.type('notes.md');
    await editor.quickInput.accept();
    await reportSays(/The condition "Edit\(\*\.py\)" does not match/);
  });

  it('puts a report beside its payload, also after Doctor had the whole width', async () => {
    await editor.runCommand('View: Close All Editors');
    await editor.runCommand('Hookwright: Run Doctor');
    await reportSays(/Round trip/);
    await editor.runCommand('Hookwright: Explain Which Hooks Fire');
    await editor.quickInput.pick(/Stop/);
    await reportSays(/2 hooks fire/);
    await editor.page.getByText('"hook_event_name"').waitFor();
  });

  it('tries a hook on past calls once the user agrees, and can be cancelled', async () => {
    scratch.write({
      'guard.sh': GUARD.replace(
        'grep -q',
        'call=$(cat); case $call in *hang*) sleep 100 ;; *status*) exit 0 ;; esac\necho "$call" | grep -q',
      ),
    });
    recordCommands(scratch, 'past', ['git status', `git push ${MARKUP}`, 'git switch main', 'hang', 'ls']);
    rmSync(scratch.path('guard-ran'));
    await editor.runCommand('View: Close All Editors');
    await editor.openFile('.claude/settings.json');
    await lens('Try on Past Calls').first().click();
    await editor.dialog.getByText(/really runs guard\.sh on 5 recorded calls/).waitFor();
    assert.equal(scratch.exists('guard-ran'), false);
    await editor.dialog.getByRole('button', { name: 'Run' }).click();
    await editor
      .toast(/call 4 of 5/)
      .getByRole('button', { name: 'Cancel' })
      .click();
    await reportSays(/would have blocked 1 of 3 calls\s+Cancelled after 3 of 5[^]*git push <img[^]*git switch main/);
    assert.equal(await report().locator('img, a').count(), 0);
  });

  it("completes and explains the payload's fields in a hook's script", async () => {
    const language = new LanguageFeatures(editor);
    await editor.runCommand('View: Close All Editors');
    await editor.openFile('lint.sh', 1, 12);
    assert.match(await language.hover(), /tool_input: object[^]*Payload of PreToolUse in Claude Code/);
    await editor.openFile('lint.sh', 1, 28);
    await editor.page.keyboard.type(' // .tool_input.');
    await eventually(async () => assert.match((await language.suggestions()).join(' '), /^file_path old_string/));
    await editor.runCommand('File: Revert File');
  });

  it("shows Cursor's hooks and lifecycle as from its docs, and explains them but offers no run", async () => {
    const hooks = { beforeShellExecution: [{ command: 'uptime', matcher: 'status' }] };
    scratch.write({ '.cursor/hooks.json': { version: 1, hooks } });
    await editor.runCommand('View: Close All Editors');
    await editor.openFile('.cursor/hooks.json');
    await lens('Explain').waitFor();
    assert.equal(await lens('Test').count(), 0);
    await lens('Explain').click();
    await reportSays(/Cursor \(from its docs\)[^]*1 hook fires[^]*uptime/);
    assert.doesNotMatch(await report().innerText(), /Run the Hook/);

    await editor.runCommand('View: Close All Editors');
    const lifecycle = new LifecyclePage(editor);
    await lifecycle.open();
    await lifecycle.choose('Agent', 'Cursor (from its docs)');
    assert.match(await lifecycle.label('beforeShellExecution'), /1 hook: uptime.*can block/);
    assert.match(await lifecycle.label('preToolUse'), /guard\.sh/);
    rmSync(scratch.path('.cursor'), { recursive: true });
  });

  it('tries all hooks, and shows the time and health of those that Codex keeps no record of', async () => {
    scratch.write({
      '.claude/settings.json': {},
      '.codex/hooks.json': { hooks: { PreToolUse: [group('Bash', 'sleep 0.8', 'sh crash.sh', 'exit 3', 'exit 4')] } },
      'crash.sh': 'echo lost >&2; exit 1',
    });
    await editor.runCommand('View: Close All Editors');
    const view = await editor.view('Hooks');
    await view.row('crash.sh').waitFor();
    await view.row('guard.sh').waitFor({ state: 'hidden' });
    const timeline = new TimelinePage(editor);
    await editor.runCommand('Hookwright: Try All Hooks');
    await editor.dialog
      .getByText(/This really runs sleep 0\.8, crash\.sh, exit 3, exit 4, one after another/)
      .waitFor();
    await editor.dialog.getByRole('button', { name: 'Run' }).click();
    await eventually(async () => {
      const [slow, ...failed] = await timeline.verdicts();
      assert.match(slow, /^sleep 0\.8 is slow: ([89]\d\d ms|[\d.]+ s) when tried on PreToolUse/);
      assert.equal(failed.length, 2);
      for (const words of failed)
        assert.match(words, /^(crash\.sh|exit \d) failed when tried on PreToolUse\. .*exit \d/);
    });
    await editor.webview().getByText('The table has 1 more hook that failed.').waitFor();
    assert.match((await timeline.profile()).join('\n'), /^sleep 0\.8 tried slow PreToolUse Bash – no \d/m);
    await eventually(async () => assert.match(await view.row('crash.sh').innerText(), /tried: failed/));
  });
});
