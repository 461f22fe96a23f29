import assert from 'node:assert/strict';
import { valueAt } from '../../src/manifests/edit/json-edit';
import { checkPaths } from '../../src/rules/check-paths';
import { repairAll } from '../../src/rules/repair';
import { GEMINI_CASES, geminiDisagreements } from '../support/answers/gemini';
import { runGemini } from '../support/gemini';
import { compareGeminiFiles } from '../support/loading/gemini-files';
import { recordsOf } from '../support/records';
import { runCli } from '../support/run';
import { GEMINI_PLAYS } from '../support/safe-fixes';
import { Scratch } from '../support/scratch';

const SETTINGS = '.gemini/settings.json';
const OWN_SETTINGS = '{\n  // The team likes it plain.\n  "ui": { "hideTips": true } /* Really. */\n}\n';

const shell = (command: string, dir_path?: string) => ({ tool: 'run_shell_command', input: { command, dir_path } });
const write = (file_path: string, content: string) => ({ tool: 'write_file', input: { file_path, content } });
const read = (file_path: string) => ({ tool: 'read_file', input: { file_path } });

describe('Gemini CLI', function () {
  this.timeout(180_000);

  describe('with the runtime installed for the project and the user', () => {
    let scratch: Scratch;
    let told: string[];
    before(async () => {
      const files = { [SETTINGS]: OWN_SETTINGS, 'notes.txt': 'a\n', 'keys/id.pem': 'secret\n', 'ruff.toml': '' };
      scratch = new Scratch({ git: true, tools: ['ruff'], files });
      for (const scope of ['project', 'user'])
        await runCli(scratch, ['install', '--host', 'gemini', '--scope', scope, '--enable', 'guard']);
      // Gemini's own file tools refuse .env before any hook hears of it, and its shell does not.
      const turns = [
        shell('echo TOKEN=1 > .env'),
        shell('cat id.pem', 'keys'),
        write('@keys/id.pem', 'other\n'),
        write('app.py', 'print(missing)\n'),
        read('notes.txt'),
        { text: 'Done.' },
        read('notes.txt'),
        { text: 'Still done.' },
      ];
      ({ told } = await runGemini(scratch, { turns }));
    });

    it('has the guard refuse a write to .env', () => {
      assert.match(told[1], /Tool execution blocked: Hookwright guard.*\.env/s);
      assert.equal(scratch.exists('.env'), false);
    });

    it("has the guard follow a command's dir_path, and a path that starts with @", () => {
      assert.match(told[2], /Hookwright guard/);
      assert.match(told[3], /Hookwright guard/);
      assert.equal(scratch.read('keys/id.pem'), 'secret\n');
    });

    it("tells the model of a lint error once, beside the tool's result", () => {
      assert.match(told[4], /Successfully created.*app\.py:1:7 F821/s);
      assert.equal(told.slice(0, 6).join().split('F821').length - 1, 1);
    });

    it('reminds it once at the end, though a tool call makes Gemini forget that it was sent back', () => {
      assert.match(told[6], /F821/);
      assert.equal(told.length, 8);
    });

    it('names Gemini in the timeline, with each event once and all in one turn', async () => {
      const { sessions } = await recordsOf(scratch);
      assert.deepEqual(
        sessions.map(({ host }) => host),
        ['gemini'],
      );
      const { firings } = sessions[0]!;
      const count = (event: string) => firings.filter((firing) => firing.event === event).length;
      assert.deepEqual(
        ['SessionStart', 'BeforeTool', 'AfterTool', 'AfterAgent', 'SessionEnd'].map(count),
        [1, 6, 3, 2, 1],
      );
      assert.equal(firings.at(-1)!.turn, 1);
    });

    it("replays the session's calls to a hook", async () => {
      const hooks = { BeforeTool: [{ matcher: 'shell', hooks: [{ type: 'command', command: 'cat >> seen' }] }] };
      scratch.write({ 'gemini-draft.json': { hooks } });
      await runCli(scratch, ['run', '--history', '--file', 'gemini-draft.json']);
      const commands = scratch
        .read('seen')
        .trim()
        .split('\n')
        .map((line): string => JSON.parse(line).tool_input.command);
      assert.deepEqual(commands.sort(), ['cat id.pem', 'echo TOKEN=1 > .env']);
    });

    it('leaves the settings as they were after an uninstall', async () => {
      for (const scope of ['project', 'user'])
        await runCli(scratch, ['uninstall', '--host', 'gemini', '--scope', scope]);
      assert.equal(scratch.read(SETTINGS), OWN_SETTINGS);
    });
  });

  it('carries context, formatting, receipts and the gates, and lets the guard ask', async () => {
    const scratch = new Scratch({
      git: true,
      tools: ['ruff', 'npm'],
      files: {
        '.claude/context.md': 'Prices are in cents.',
        'ruff.toml': '[format]\n',
        'package.json': { scripts: { test: 'test -f fixed' } },
      },
    });
    await runCli(scratch, ['install', '--host', 'gemini', '--enable', 'guard,context,format,commit-gate,stop-gate']);
    scratch.commit('Install');
    const commit = shell('git add --all && git commit --message Priced');
    const turns = [
      write('a.py', 'price=1\n'),
      { text: 'All tests pass.' },
      shell('npm test'),
      commit,
      write('fixed', ''),
      shell('npm test'),
      commit,
      write(SETTINGS, '{}'),
    ];
    const { told } = await runGemini(scratch, { turns });
    assert.match(told[0], /Prices are in cents/);
    assert.equal(scratch.read('a.py'), 'price = 1\n');
    assert.match(told[2], /stop-gate/);
    assert.match(told[4], /commit-gate.*fail/s);
    assert.equal(scratch.git('log', '-1', '--format=%s'), 'Priced');
    // Nobody is there to ask, so the run ends.
    assert.equal(told.length, turns.length);
    assert.match(scratch.read(SETTINGS), /hookwright/);
  });

  it('is not locked out when our command cannot start', async () => {
    const scratch = new Scratch();
    await runCli(scratch, ['install', '--host', 'gemini', '--enable', 'guard']);
    scratch.write({ [SETTINGS]: scratch.read(SETTINGS).replaceAll('"node ', '"no-such-node ') });
    const { told } = await runGemini(scratch, { turns: [shell('touch ran')] });
    assert.ok(scratch.exists('ran'));
    assert.equal(told.length, 2);
  });

  it("runs each guard that a safe fix has mended, and an extension's", async () => {
    const guard = 'sleep 0.2; echo "refused by $PLAY."; exit 2\n';
    const scratch = new Scratch({ files: { 'guard.sh': guard } });
    const groups: any[] = [];
    for (const [index, { rule, text }] of GEMINI_PLAYS.entries()) {
      scratch.write({ [SETTINGS]: `// Mine\n${JSON.stringify(text, null, 2)}` });
      const { repairs } = await repairAll(
        () => checkPaths([scratch.path(SETTINGS)], scratch.project, scratch.env),
        [scratch.project],
      );
      assert.deepEqual(
        repairs.map(({ finding }) => finding.rule),
        [rule],
        JSON.stringify(text),
      );
      assert.match(scratch.read(SETTINGS), /^\/\/ Mine\n/);
      const [group] = valueAt(scratch.read(SETTINGS), ['hooks', 'BeforeTool']) as any[];
      groups.push({ ...group, hooks: [{ ...group.hooks[0], name: `${index}`, env: { PLAY: `${index}` } }] });
    }
    const extension = (name: string) => ({
      [`~/.gemini/extensions/${name}/gemini-extension.json`]: { name, version: '1.0.0' },
      [`~/.gemini/extensions/${name}/guard.sh`]: guard,
      [`~/.gemini/extensions/${name}/hooks/hooks.json`]: {
        hooks: {
          BeforeTool: [{ hooks: [{ type: 'command', command: `PLAY=${name} sh "\${extensionPath}\${/}guard.sh"` }] }],
        },
      },
    });
    scratch.write({
      [SETTINGS]: { hooks: { BeforeTool: groups } },
      ...extension('on'),
      ...extension('off'),
      '~/.gemini/extensions/extension-enablement.json': { off: { overrides: [`!${scratch.root}/*`] } },
    });
    const expected = [...groups.keys(), 'on'].map((name) => `refused by ${name}.`);
    const { told } = await runGemini(scratch, { turns: [shell('true')] });
    assert.deepEqual(told[1].match(/refused by \w+\./g), expected);
    const { stdout } = await runCli(scratch, ['run', '--event', 'BeforeTool']);
    assert.deepEqual([...new Set(stdout.match(/refused by \w+\./g))], expected);
  });

  // `npm run conformance` runs these two in full.
  it('runs the hooks that explain says it does, in some generated files', async () => {
    assert.deepEqual(await compareGeminiFiles(8, 2), []);
  });

  it('does with some answers what run says', async () => {
    const cases = GEMINI_CASES.filter(({ name }) => /^BeforeTool: .*(exit|Claude|new input)/.test(name));
    assert.ok(cases.length >= 10);
    assert.deepEqual(await geminiDisagreements(cases), []);
  });
});
