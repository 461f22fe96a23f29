// The main job, from the packaged extension: install, an agent edits, its errors appear, they are fixed, uninstall.
// Each step builds on the one before.
import assert from 'node:assert/strict';
import { lstatSync, symlinkSync } from 'node:fs';
import { runClaude } from '../support/claude';
import { TimelinePage } from '../support/editor/activity-pages';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { Scratch } from '../support/scratch';

const SETTINGS = '.claude/settings.json';
const LINKED_SETTINGS = '~/dotfiles/settings.json';
const OTHER_ROOT = '../other root';
const BOTH_ROOTS = ['.', OTHER_ROOT];

const THEIR_SETTINGS = `{
\t"permissions": { "deny": ["Read(.env)"] },
\t"hooks": {
\t\t"PreToolUse": [{ "matcher": "Bash", "hooks": [
\t\t\t{ "type": "command", "command": "echo from-project" }
\t\t] }]
\t}
}`;
const FAULTY =
  'import pickle\n\n\ndef count(saved: bytes) -> int:\n    cart = pickle.loads(saved)\n    return str(cart)\n';
const CLEAN = 'def count(saved: bytes) -> int:\n    return len(saved)\n';

const hookOn = (event: string, command: string) => ({
  hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] },
});

describe('the story: an agent edits, and its errors appear in Problems', function () {
  this.timeout(240_000);
  const scratch = new Scratch({ tools: ['ruff', 'pyright'], git: true, files: { [`${OTHER_ROOT}/notes.txt`]: '' } });
  const editor = editorForSuite(scratch);

  const write = (content: string) => ({ tool: 'Write', input: { file_path: scratch.path('cart.py'), content } });
  const shows = (read: () => Promise<string[]>, expected: RegExp) =>
    eventually(async () => assert.match((await read()).join('\n'), expected));
  const rowsOf = (title: string) => async () => (await editor.view(title)).rows();
  const problems = () => editor.problems();
  const showsNoProblems = () => eventually(async () => assert.deepEqual(await problems(), []));
  const diagramEvent = (name: string) => editor.webview().getByRole('button', { name: new RegExp(`^${name};`) });

  async function showsBothErrors(): Promise<void> {
    await shows(problems, /pickle.*S301.*\[Ln 5, Col 12\]/);
    await shows(problems, /"str" is not assignable.*reportReturnType.*\[Ln 6, Col 12\]/);
  }

  it('greets a project that has no hooks with Install, a walkthrough and no pop-up', async () => {
    await editor.resize({ width: 1400, height: 1600 });
    await (await editor.view('Hooks')).welcome.getByRole('button', { name: 'Install Hooks' }).waitFor();
    // As a new profile does by itself.
    await editor.runCommand('Help: Welcome');
    await editor.tab(/Setup VS Code/).waitFor();
    await editor.runCommand('Hookwright: Get Started');
    await editor.page.getByText('See a finding').waitFor();
    await editor.webview().locator('body').getByText(/\w/).first().waitFor();
    assert.deepEqual(await editor.tabs(), ['Welcome']);
    assert.deepEqual(await editor.toasts(), []);
  });

  it("follows everyone's hooks on disk, and opens each at its line", async () => {
    scratch.write({
      [LINKED_SETTINGS]: THEIR_SETTINGS,
      '~/.claude/settings.json': hookOn('SessionStart', 'echo from-user'),
      '.claude/settings.local.json': hookOn('Stop', 'echo from-local'),
    });
    symlinkSync(scratch.path(LINKED_SETTINGS), scratch.path(SETTINGS));
    await shows(
      rowsOf('Hooks'),
      /SessionStart.*\nAny source\n.*from-user.*\nPreToolUse.*\nBash\n.*from-project.*\nStop.*\n.*from-local/,
    );

    await (await editor.view('Hooks')).row(/from-project/).click();
    await eventually(async () => {
      const { file, line } = await editor.cursor();
      assert.deepEqual({ file, line }, { file: scratch.path(SETTINGS), line: 5 });
    });
    await editor.runCommand('View: Close All Editors');
  });

  it('installs from the palette into one root of several, through a symlink', async () => {
    await editor.openFolders(BOTH_ROOTS);
    await editor.runCommand('Hookwright: Install Hooks');
    await editor.quickInput.pick('café project');
    await editor.quickInput.pick('Project');
    await editor.quickInput.item('checks').waitFor();
    await editor.quickInput.accept();
    await editor.toast(/Hooks installed/).waitFor();

    const { hooks, permissions } = scratch.readJson(LINKED_SETTINGS);
    for (const event of ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'SubagentStop', 'Stop']) {
      assert.match(JSON.stringify(hooks[event]), /hookwright\.cjs/, event);
    }
    assert.equal(hooks.PreToolUse[0].hooks[0].command, 'echo from-project');
    assert.deepEqual(permissions, { deny: ['Read(.env)'] });
    assert.ok(lstatSync(scratch.path(SETTINGS)).isSymbolicLink());
    assert.ok(!scratch.exists(`${OTHER_ROOT}/.claude`));
    await shows(rowsOf('Hooks'), /from-local.*\nHookwright project\nother root/);
  });

  it("tells the agent and the person of an edit's errors, live, until the agent fixes them", async () => {
    await editor.runCommand('Hookwright: Show Lifecycle');
    assert.match((await diagramEvent('PreToolUse').getAttribute('aria-label'))!, /^(?!.*fired).*from-project/);

    const { told } = await runClaude(scratch, {
      timeoutMs: 200_000,
      steps: ['Count the cart.', 'Do it the old way.'],
      turns: [
        write(FAULTY),
        async ({ told: feedback }) => {
          assert.match(feedback, /cart\.py:5:12 S301 .*pickle/);
          assert.match(feedback, /cart\.py:6:12 reportReturnType .*"str" is not assignable/);
          await showsBothErrors();
          await diagramEvent('PostToolUse').and(editor.webview().locator('[aria-current=step]')).waitFor();
          await shows(rowsOf('State'), /Open findings 2/);
          await shows(rowsOf('State'), /Session .*\nTurn 1 started/);
          return write(CLEAN);
        },
        async () => {
          await showsNoProblems();
          return { text: 'Fixed.' };
        },
        write(FAULTY),
      ],
    });
    assert.doesNotMatch(told[2]!, /hook|S301|reportReturnType/i);
    await eventually(async () =>
      assert.match((await diagramEvent('UserPromptSubmit').getAttribute('aria-label'))!, /fired 2 times/),
    );
    await shows(rowsOf('State'), /Turn 2 took/);
    await shows(rowsOf('State'), /Turn durations/);

    const timeline = new TimelinePage(editor);
    await timeline.open();
    const details = await timeline.unfold('added context');
    assert.match(await details.innerText(), /The model was told\s+Hookwright: your changes .*\ncart\.py:5:12 S301/);
  });

  it('shows them in an editor that opens later, with exact ranges and links to the rules', async () => {
    await editor.openFolders(['.']);
    await showsBothErrors();
    for (const [rule, page, text] of [
      ['S301', /docs\.astral\.sh.*suspicious-pickle-usage/, 'pickle.loads(saved)'],
      ['reportReturnType', /pyright.*reportReturnType/, 'str(cart)'],
    ] as const) {
      const row = editor.problem(rule);
      assert.match((await row.locator('a[href]').getAttribute('href'))!, page);
      await row.click({ position: { x: 80, y: 8 } });
      await editor.statusBar.getByText(`(${text.length} selected)`).waitFor();
    }
  });

  it('clears them when a person saves a fix', async () => {
    await editor.openFile('cart.py');
    await editor.replaceText(CLEAN);
    await editor.save();
    await showsNoProblems();
    await shows(rowsOf('State'), /Open findings none/);
  });

  it('validates a settings file on save', async () => {
    await editor.openFile('.claude/settings.local.json');
    await editor.replaceText(JSON.stringify(hookOn('Stopp', 'true')));
    await editor.save();
    await shows(problems, /Stopp.*hookwright/i);
  });

  it('uninstalls to the original bytes', async () => {
    await editor.runCommand('Hookwright: Uninstall Hooks');
    await editor.quickInput.pick('Project');
    await editor.toast(/Hooks uninstalled/).waitFor();
    assert.equal(scratch.read(LINKED_SETTINGS), THEIR_SETTINGS);
    assert.ok(!scratch.exists('.claude/hooks/hookwright'));
  });
});
