import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { hosts } from '../../hosts/hosts';
import { decodeEvent } from '../../hosts/wires';
import { explain } from '../../src/debug/explain';
import { hostOf } from '../../src/debug/occurrence';
import { samplePayload } from '../../src/debug/samples';
import { loadInventory } from '../../src/manifests/inventory';
import { checkInventory } from '../../src/rules/check';
import { checkPaths } from '../../src/rules/check-paths';
import { repairAll } from '../../src/rules/repair';
import { jsonFixture, payload, payloadNames } from '../support/fixtures';
import { mutated, seededPicks } from '../support/loading/mutations';
import { runCli, runRuntime } from '../support/run';
import { Scratch, type Files } from '../support/scratch';
import { checkMarked, oneHook, type Expectation } from './rules/marked';

const SETTINGS = '.gemini/settings.json';
const USERS = `~/${SETTINGS}`;
const guard = (handler: string | object, matcher?: string) => oneHook(handler, 'BeforeTool', matcher);

function firing(scratch: Scratch, events = ['SessionStart', 'BeforeTool', 'AfterTool', 'AfterAgent']) {
  const inventory = loadInventory(scratch.places);
  return events
    .map((event) => ({ event, payload: samplePayload('gemini', event, scratch.project) }))
    .flatMap((sample) => explain({ host: 'gemini', startedIn: scratch.project, ...sample }, inventory).hooks)
    .flatMap(({ fires, hook }) => (fires ? [hook.command!] : []));
}

describe('Gemini CLI: files with the verdict that it gave them', () => {
  for (const { id, files, hooks } of jsonFixture('gemini-load-cases.json')) {
    it(id, () => {
      const scratch = new Scratch({ files });
      const commandsThat = (ran: boolean): string[] =>
        hooks.filter((hook) => hook.ran === ran).map(({ command }) => command);
      assert.deepEqual(firing(scratch).sort(), commandsThat(true).sort());
      const errors = checkInventory(loadInventory(scratch.places), scratch.env).filter((f) => f.severity === 'error');
      const isMeant = /disabled-list|switched-off/.test(id);
      assert.equal(errors.length > 0, commandsThat(false).length > 0 && !isMeant);
    });
  }
});

describe('Gemini CLI: several files', () => {
  const both = (more: Files) =>
    new Scratch({ files: { [USERS]: guard('user'), [SETTINGS]: guard('project'), ...more } });

  it('adds up their hooks, and runs the same one once', () => {
    assert.deepEqual(firing(both({})), ['user', 'project']);
    assert.deepEqual(firing(both({ [SETTINGS]: guard('user') })), ['user']);
  });

  it('runs none when one is broken, or in a folder that the user refused', () => {
    assert.deepEqual(firing(both({ [USERS]: '{,}' })), []);
    const scratch = both({});
    const trust = (rules: object) => scratch.write({ '~/.gemini/trustedFolders.json': rules });
    trust({ [scratch.root]: 'TRUST_FOLDER', [scratch.project]: 'DO_NOT_TRUST' });
    assert.deepEqual(firing(scratch), []);
    trust({ [scratch.root]: 'DO_NOT_TRUST', [scratch.path('sub')]: 'TRUST_PARENT' });
    assert.deepEqual(firing(scratch), ['user', 'project']);
  });

  it("lets the administrator's switch outrank the project's, and the project's the user's", () => {
    const switched = (enabled: boolean) => ({ hooksConfig: { enabled } });
    const scratch = both({ [USERS]: switched(false), [SETTINGS]: { ...guard('project'), ...switched(true) } });
    assert.deepEqual(firing(scratch), ['project']);
    scratch.write({ [`${scratch.managed}/gemini/settings.json`]: switched(false) });
    assert.deepEqual(firing(scratch), []);
  });

  it('follows GEMINI_CLI_HOME, and a linked extension', () => {
    const scratch = both({
      'elsewhere/.gemini/extensions/a/.gemini-extension-install.json': { type: 'link', source: '../../../../mine' },
      'mine/gemini-extension.json': { name: 'a' },
      'mine/hooks/hooks.json': guard('extension'),
    });
    scratch.env.GEMINI_CLI_HOME = scratch.path('elsewhere');
    assert.deepEqual(firing(scratch), ['project', 'extension']);
  });
});

describe('Gemini CLI: validation', () => {
  const files = { 'a.sh': '#!/bin/sh\n' };
  const check = (rule: string, text: object, expected: Expectation = {}) =>
    checkMarked(rule, JSON.stringify(text, null, 2).replace(/"«(\w+)": (\d+)/, '«"$1": $2»'), {
      file: SETTINGS,
      files,
      ...expected,
    });
  const findings = (more: Files) => {
    const scratch = new Scratch({ files: { ...files, ...more } });
    return checkPaths([scratch.project], scratch.project, scratch.env).findings.map(({ rule }) => rule);
  };

  it('takes timeouts in milliseconds', () => {
    const timed = (timeout: number, key = 'timeout') => guard({ command: 'true', [key]: timeout });
    check('timeout-in-seconds', timed(30, '«timeout'), { fixed: timed(30_000), message: /after 0\.03 s/ });
    check('timeout-in-seconds', timed(600, '«timeout'), { fixed: timed(600_000) });
    for (const timeout of [250, 500, 5000, 60_000, 5_000_000])
      assert.deepEqual(findings({ [SETTINGS]: timed(timeout) }), []);
    assert.deepEqual(findings({ '.claude/settings.json': oneHook({ command: 'true', timeout: 30 }) }), []);
  });

  it('knows how Gemini quotes its folder variables', () => {
    check('twice-quoted-path', guard('«"$GEMINI_PROJECT_DIR/a.sh"»'), { fixed: guard('"${GEMINI_PROJECT_DIR}/a.sh"') });
    check('twice-quoted-path', guard('«"$CLAUDE_PROJECT_DIR"/a.sh»'), { fixed: guard('"${CLAUDE_PROJECT_DIR}"/a.sh') });
    check('twice-quoted-path', guard("«'$GEMINI_PROJECT_DIR/a.sh'»"));
    check('missing-script', guard('«$GEMINI_PROJECT_DIR/b.sh»'), { message: /exits 127, which blocks/ });
    for (const command of ['$GEMINI_PROJECT_DIR/a.sh', '"${GEMINI_PROJECT_DIR}/a.sh"', './a.sh'])
      assert.deepEqual(findings({ [SETTINGS]: guard(command) }), [], command);
  });

  it("reads an extension's placeholders", () => {
    const extension = (command: string) =>
      findings({ 'gemini-extension.json': {}, 'hooks/hooks.json': guard(command) });
    assert.deepEqual(extension('"${extensionPath}${/}a.sh"'), []);
    assert.deepEqual(extension('"${extensionPath}${/}b.sh"'), ['missing-script']);
    assert.deepEqual(extension('./a.sh'), ['relative-path']);
  });

  it('judges the hooks of a plugin for several hosts once, and only if they are meant for Gemini too', () => {
    const plugin = (hooks: object) =>
      findings({
        [USERS]: {},
        'gemini-extension.json': {},
        '.claude-plugin/plugin.json': { name: 'a' },
        '.codex-plugin/plugin.json': { name: 'a' },
        'hooks/hooks.json': hooks,
      });
    assert.deepEqual(plugin(oneHook('true', 'SessionStart', 'startup|clear')), []);
    const ofGemini = plugin(guard({ command: 'true', timeout: 5 })).filter((rule) => !rule.endsWith('-event'));
    assert.deepEqual(ofGemini, ['timeout-in-seconds']);
  });

  it("offers Gemini's names for Claude Code's", () => {
    check('dead-matcher', guard('true', '«Edit»|«Write»'), { fixed: guard('true', 'replace|write_file') });
    check('dead-matcher', guard('true', '«mcp__github__.*»'), { fixed: guard('true', 'mcp_github_.*') });
    for (const matcher of ['mcp_github_create_issue', 'mcp_.*', 'shell', ' glob '])
      assert.deepEqual(findings({ [SETTINGS]: guard('true', matcher) }), []);
  });

  it("knows that a session's matcher is one exact value", () => {
    const start = (matcher: string) => oneHook('true', 'SessionStart', matcher);
    check('dead-matcher', start('«startup|resume»'), { message: /one exact value/ });
    check('dead-matcher', start('«.*»'), { fixed: start('*') });
  });

  it("judges a guard's answer as Gemini does", () => {
    const of = (command: string) => findings({ [SETTINGS]: guard(command) });
    assert.deepEqual(of('echo "Blocked: no"; exit 2'), []);
    assert.deepEqual(of('echo "Blocked: no" >&2; exit 3'), []);
    assert.deepEqual(of(`echo '{"decision":"deny","reason":"no"}'`), []);
    assert.deepEqual(of('echo "Blocked: no" >&2; exit 1'), ['exit-1-does-not-block']);
    check('event-cannot-block', oneHook('echo "Blocked: no"; «exit 2»', 'SessionStart'), { message: /to BeforeTool/ });
    assert.deepEqual(of('grep -q rm && exit 2'), ['event-cannot-block']);
    assert.deepEqual(of(`echo '{"hookSpecificOutput":{"permissionDecision":"deny"}}'`), ['invalid-answer']);
  });

  it("is no longer taken for Claude Code's in odd places", () => {
    const scratch = new Scratch();
    for (const name of ['templates/gemini-settings.json', 'templates/a.json', 'bare/hooks/hooks.json']) {
      scratch.write({ [name]: guard({ command: 'true', timeout: 5 }) });
      const found = checkPaths([scratch.path(name)], scratch.project, scratch.env).findings;
      assert.deepEqual(
        found.map(({ rule }) => rule),
        ['timeout-in-seconds'],
        name,
      );
    }
  });

  it('fixes nothing in a file that a link makes Claude Code read too', async () => {
    const text = oneHook({ command: 'true', timeout: 30 }, 'SessionStart', '*');
    const both = [SETTINGS, '.claude/settings.json'];
    for (const [real, link] of [both, both.toReversed()]) {
      const scratch = new Scratch({ files: { [real]: text } });
      mkdirSync(scratch.path(`${link}/..`));
      symlinkSync(scratch.path(real), scratch.path(link));
      await runCli(scratch, ['check', '--fix', SETTINGS]);
      assert.deepEqual(scratch.readJson(real), text);
    }
  });

  it('keeps every comment, every other setting and every running hook through --fix', async () => {
    const scratch = new Scratch();
    const others = { mcpServers: { a: { command: 'a', timeout: 30 } }, ui: { theme: 'Default' } };
    let fixes = 0;
    for (const pick of seededPicks(150, 1)) {
      const handler = (command: string) => ({ type: 'command', command, timeout: pick([30, 5000, '30s']) });
      const group = { matcher: pick(['shell', 'Bash', '*shell']), hooks: [handler('true 1'), handler('true 2')] };
      const document = { ...mutated(pick, { hooks: { BeforeTool: [group] } }), ...others };
      const lines = JSON.stringify(document, null, 2).split('\n');
      const text = lines
        .map((line, index) => line + pick(['', '', '', '', ` // ${index}`, ` /* ${index} */`]))
        .join('\n');
      scratch.write({ [SETTINGS]: text });
      const before = firing(scratch, ['BeforeTool']);
      const paths = [scratch.path(SETTINGS)];
      fixes += (await repairAll(() => checkPaths(paths, scratch.project, scratch.env), [scratch.project])).repairs
        .length;
      const [after, comments] = [scratch.read(SETTINGS), /\/[/*] \d+/g];
      assert.deepEqual(after.match(comments), text.match(comments), text);
      const { mcpServers, ui } = JSON.parse(after.replace(/\/\/ \d+|\/\* \d+ \*\//g, ''));
      assert.deepEqual({ mcpServers, ui }, others);
      assert.deepEqual(
        before.filter((command) => !firing(scratch, ['BeforeTool']).includes(command)),
        [],
        text,
      );
    }
    assert.ok(fixes > 100);
  });
});

describe('Gemini CLI: payloads', () => {
  const scratch = new Scratch();
  const decoded = (name: string, overrides?: object) =>
    decodeEvent('gemini', payload(scratch, `gemini/${name}`, overrides), {})!;

  it('are known as its own, and hold no field that the event table lacks', () => {
    for (const name of payloadNames('gemini')) {
      const captured = payload(scratch, `gemini/${name}`);
      const event = hosts.gemini.events.find((each) => each.name === captured.hook_event_name)!;
      assert.equal(hostOf(captured, event.name, []), 'gemini', name);
      const known = [...hosts.gemini.commonInputFields, ...event.inputFields];
      assert.deepEqual(
        Object.keys(captured).filter((field) => !known.includes(field)),
        [],
      );
      assert.deepEqual(Object.keys(samplePayload('gemini', event.name, '')).sort(), Object.keys(captured).sort());
    }
  });

  it('show how a command ended, whatever it printed', () => {
    const resultOf = (text: string) => {
      const tool_response = { llmContent: `<untrusted_context>\n${text}\n</untrusted_context>` };
      return decoded('AfterTool.run_shell_command', { tool_response }).tool!.result!;
    };
    assert.deepEqual(decoded('AfterTool.run_shell_command').tool!.result, {
      output: 'hi',
      exitCode: 0,
      interrupted: false,
    });
    assert.equal(decoded('AfterTool.run_shell_command.exit3').tool!.result!.exitCode, 3);
    assert.equal(resultOf('Output: a\nExit Code: 0\nExit Code: 1\nProcess Group PGID: 5').exitCode, 1);
    assert.equal(resultOf('Output: a\nSignal: 9\nProcess Group PGID: 5').exitCode, undefined);
    assert.equal(resultOf('Command was cancelled by user before it could complete.').interrupted, true);
    assert.equal(resultOf('Command moved to background (PID: 5).').background, true);
  });

  it("give an edit's file and its earlier text, and none when it failed", () => {
    const [edit] = decoded('AfterTool.replace').tool!.edits;
    assert.deepEqual([edit.path, edit.before], [scratch.path('a.txt'), 'one\n']);
    assert.deepEqual(decoded('AfterTool.replace', { tool_response: { error: {} } }).tool!.edits, []);
  });

  it('give two commands that run at once a receipt each, though calls have no id', async () => {
    const project = new Scratch({ git: true });
    for (const event of ['BeforeTool', 'AfterTool']) {
      for (const command of ['npm test', 'pytest']) {
        const call = payload(project, `gemini/${event}.run_shell_command`, { tool_input: { command } });
        await runRuntime(project, call, { host: 'gemini' });
      }
    }
    assert.equal(project.read('.claude/state/log/events.jsonl').match(/"tests-pass"/g)?.length, 2);
  });

  it('leave the context of a start out of the prompt', () => {
    const prompt = '<hook_context>Be brief.</hook_context>\n\nreviewed: yes';
    assert.deepEqual(decoded('BeforeAgent', { prompt }).prompt, { text: 'reviewed: yes', machine: false });
  });

  it("reach the guard, which answers in Gemini's form", async () => {
    const guarded = new Scratch({ files: { '.claude/hookwright.json': { features: { guard: true } }, 'id.pem': 'a' } });
    const answer = async (tool_name: string, tool_input: object) =>
      (
        await runRuntime(guarded, payload(guarded, 'gemini/BeforeTool.read_file', { tool_name, tool_input }), {
          host: 'gemini',
        })
      ).json;
    assert.equal((await answer('read_many_files', { include: ['*.pem'] })).decision, 'deny');
    assert.equal((await answer('grep_search', { pattern: 'a', include_pattern: '*.pem' })).decision, 'deny');
    assert.equal(await answer('read_file', { file_path: 'a.txt' }), undefined);
    const question = await answer('write_file', { file_path: SETTINGS, content: '{}' });
    assert.equal(question.decision, 'ask');
    assert.match(question.systemMessage, /settings\.json/);
  });
});

describe('Gemini CLI: porting', () => {
  it('translates events, tools and timeouts, keeps comments, and then finds no drift', async () => {
    const handler = { type: 'command', command: '"$CLAUDE_PROJECT_DIR"/a.sh', timeout: 30 };
    const hooks = {
      PreToolUse: [{ matcher: 'Edit|Write|mcp__github__.*', hooks: [handler] }],
      SessionStart: [{ matcher: 'startup|resume', hooks: [handler] }],
    };
    const files = { '.claude/settings.json': { hooks }, 'a.sh': '#!/bin/sh\n', [SETTINGS]: '// Mine\n{}\n' };
    const scratch = new Scratch({ files });
    await runCli(scratch, ['port', '--from', 'claude', '--to', 'gemini', '--write']);
    const ported = [{ type: 'command', command: '"${GEMINI_PROJECT_DIR}"/a.sh', timeout: 30_000 }];
    assert.deepEqual(JSON.parse(scratch.read(SETTINGS).replace(/^\/\/ Mine\n/, '')).hooks, {
      BeforeTool: [{ matcher: '^(write_file|replace|mcp_github_.*)$', hooks: ported }],
      SessionStart: ['startup', 'resume'].map((matcher) => ({ matcher, hooks: ported })),
    });
    assert.deepEqual((await runCli(scratch, ['check', '--parity', '--format', 'json'])).json.findings, []);
  });
});

describe('Gemini CLI: porting away', () => {
  it('adds the quotes that Gemini would, and translates the folder of an extension', async () => {
    const scratch = new Scratch({
      files: {
        [SETTINGS]: guard('$GEMINI_PROJECT_DIR/a.sh "$GEMINI_CWD"'),
        'x/gemini-extension.json': {},
        'x/hooks/hooks.json': guard('"${extensionPath}${/}a.sh"'),
      },
    });
    const ported = async (file: string, into: string) => {
      await runCli(scratch, ['port', '--to', 'claude', '--file', file, '--into', into, '--write']);
      return scratch.readJson(into).hooks.PreToolUse[0].hooks[0].command;
    };
    assert.equal(await ported(SETTINGS, 'a.json'), '"${CLAUDE_PROJECT_DIR}"/a.sh "${CLAUDE_PROJECT_DIR}"');
    assert.equal(await ported('x/hooks/hooks.json', 'b.json'), '"${CLAUDE_PLUGIN_ROOT}/a.sh"');
  });
});

describe('Gemini CLI: the command line', () => {
  it('lists a hook by its name, saves a case of it, and notices when that no longer holds', async () => {
    const named = (command: string) => ({ [SETTINGS]: guard({ name: 'no-shell', command }) });
    const scratch = new Scratch({ files: named('echo No; exit 2') });
    assert.match((await runCli(scratch, ['list'])).stdout, /Gemini CLI[^]*BeforeTool[^]*no-shell/);
    await runCli(scratch, ['run', '--event', 'BeforeTool', '--save', 'refuses']);
    assert.equal((await runCli(scratch, ['test'])).code, 0);
    scratch.write(named('exit 2'));
    assert.equal((await runCli(scratch, ['test'])).code, 1);
    assert.match((await runCli(scratch, ['doctor'])).stdout, /hookwright install --host gemini/);
  });

  it('has Doctor try the install, and say when Gemini has it switched off', async () => {
    const scratch = new Scratch();
    await runCli(scratch, ['install', '--host', 'gemini']);
    assert.match((await runCli(scratch, ['doctor'])).stdout, /✓ Round trip/);
    scratch.write({ [USERS]: { hooksConfig: { disabled: ['hookwright'] } } });
    assert.match((await runCli(scratch, ['doctor'])).stdout, /do not run\. hooksConfig\.disabled lists it/);
  });
});

describe('a user who has only Claude Code', () => {
  it('hears nothing of Gemini, even beside the folders of other Google products', async () => {
    const files = { '.claude/settings.json': oneHook('true'), '.gemini/styleguide.md': '', '~/.gemini/GEMINI.md': '' };
    const scratch = new Scratch({ files });
    for (const args of [['install', '--host', 'all'], ['list'], ['check', '--parity'], ['doctor']]) {
      const { stdout, stderr } = await runCli(scratch, args);
      assert.doesNotMatch(stdout + stderr, /gemini/i, args[0]);
    }
    assert.equal(scratch.exists(SETTINGS), false);
  });
});
