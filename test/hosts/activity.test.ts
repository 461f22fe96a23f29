import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { prepareTrace } from '../../src/activity/traced-session';
import { profileView } from '../../src/activity/views/profile';
import { lifecycleView } from '../../src/activity/views/lifecycle';
import { runClaude } from '../support/claude';
import { eventually } from '../support/eventually';
import { install } from '../support/installer';
import { runInteractiveClaude } from '../support/interactive-claude';
import { skipUnlessIsolated } from '../support/isolated';
import { LOG, recordsOf } from '../support/records';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'SubagentStart',
  'SubagentStop',
  'Stop',
];
const bash = (command) => ({ tool: 'Bash', input: { command } });
const hooks = (...commands) => [{ hooks: commands.map((command) => ({ type: 'command', command })) }];

describe('the history of a traced session of Claude Code', () => {
  it('counts each event as often as its hook really ran, though the log, transcript and trace all tell of it', async () => {
    const counters = Object.fromEntries(EVENTS.map((event) => [event, hooks(`echo >> ${event}.count`)]));
    counters.Stop.push(...hooks('mkdir once 2>/dev/null || exit 0; echo Go on >&2; exit 2'));
    const scratch = new Scratch({ files: { 'a.txt': 'a', '.claude/settings.json': { hooks: counters } } });
    await install(scratch);
    const read = { tool: 'Read', input: { file_path: scratch.path('a.txt') } };
    const agent = { tool: 'Agent', input: { description: 'Look', prompt: 'LOOK', run_in_background: false } };
    await runClaude(scratch, {
      args: prepareTrace(scratch.places, 'claude'),
      steps: ['first', 'second'],
      turns: [
        { tools: [read, read, bash('echo a')] },
        bash('false'),
        agent,
        { text: 'Done.' },
        { text: 'Really.' },
        { text: 'Yes.' },
      ],
      threads: { LOOK: [bash('echo b'), { text: 'Seen.' }] },
    });

    const sources = await recordsOf(scratch);
    assert.equal(sources.sessions.length, 1);
    const [{ firings }] = sources.sessions;
    const profile = profileView(sources.sessions, sources).hooks;
    const perEvent = (count) => Object.fromEntries(EVENTS.map((event) => [event, count(event)]));
    const real = perEvent((event) => scratch.read(`${event}.count`).length);
    assert.deepEqual(
      perEvent((event) => firings.filter((firing) => firing.event === event).length),
      real,
    );
    assert.deepEqual(
      perEvent((event) => profile.find(({ command }) => command.endsWith(` ${event}.count`))!.runs),
      real,
    );
    assert.equal(firings.at(-1)!.turn, 2);
    assert.deepEqual(
      profile.filter(({ failures, hookId }) => failures > 0 || !hookId),
      [],
    );
  });

  for (const isInstalled of [true, false]) {
    it(`puts each event once in its own session after /clear, /resume and /branch, ${isInstalled ? 'with' : 'without'} an install`, async function () {
      skipUnlessIsolated(this);
      const note = hooks('cat >> fired.jsonl');
      const idle = { hooks: [{ type: 'command', command: 'echo >> progress' }] };
      const watched = {
        SessionStart: [...note, idle],
        UserPromptSubmit: note,
        PreToolUse: note,
        Stop: [...note, idle],
      };
      const scratch = new Scratch({ files: { 'a.txt': 'a', '.claude/settings.json': { hooks: watched } } });
      if (isInstalled) await install(scratch, { switches: { checks: false } });
      const args = prepareTrace(scratch.places, 'claude');
      const read = { tool: 'Read', input: { file_path: 'a.txt' } };
      await runInteractiveClaude(scratch, {
        args,
        lines: ['first', '/clear', 'second', `/resume ${args.at(-1)}`, 'third', '/branch', 'fourth'],
        turns: [1, 2, 3, 4].flatMap(() => [read, { text: 'Done.' }]),
        progressFile: 'progress',
      });

      const fired = scratch
        .read('fired.jsonl')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      assert.equal(new Set(fired.map(({ session_id }) => session_id)).size, 3);
      const sources = await recordsOf(scratch);
      const shown = sources.sessions.flatMap(({ firings }) => firings).filter(({ event }) => event in watched);
      assert.deepEqual(
        shown
          .sort((a, b) => a.at - b.at)
          .map(({ session, event, runs }) => [
            session,
            event,
            runs.filter(({ recordedIn, label }) => recordedIn === 'trace' && label.startsWith('cat')).length,
          ]),
        fired.map(({ session_id, hook_event_name }) => [session_id, hook_event_name, 1]),
      );
      assert.equal(lifecycleView({}, sources, () => ({ findings: [] })).session, fired.at(-1).session_id);
    });
  }
});

describe('the calls that Hookwright only records', () => {
  const SERVER = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } },
      'tools/list': { tools: [{ name: 'find', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: 'found' }], isError: params?.arguments?.fail },
    }[method];
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} }));
  });`;
  const read = (file_path) => ({ tool: 'Read', input: { file_path } });
  const logged = async (scratch: Scratch) => (await runCli(scratch, ['log', '--format', 'json', '--limit', '99'])).json;

  async function callsOf(options: string[]) {
    const veto = { matcher: 'Glob', hooks: [{ type: 'command', command: 'echo No >&2; exit 2' }] };
    const settings = { hooks: { PreToolUse: [veto] }, permissions: { deny: ['Read(denied.txt)'] } };
    const scratch = new Scratch({
      files: { 'a.txt': 'a', 'denied.txt': '', 'server.cjs': SERVER, '.claude/settings.json': settings },
    });
    await runCli(scratch, ['install', '--disable', 'checks', ...options]);
    const mcp = { mcpServers: { notes: { command: process.execPath, args: [scratch.path('server.cjs')] } } };
    const calls = async () =>
      (await recordsOf(scratch)).sessions.flatMap(({ firings }) =>
        firings.map(({ event, subject }) => `${event} ${subject}`),
      );
    const whileRunning = async () => {
      await eventually(async () => assert.ok((await calls()).includes('PreToolUse Agent')));
      await eventually(async () => assert.ok((await calls()).includes('PostToolUse Grep')));
      return { text: 'Seen.' };
    };
    await runClaude(scratch, {
      permissions: ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Read,Grep,Glob,Agent,mcp__notes__find'],
      args: ['--mcp-config', JSON.stringify(mcp)],
      turns: [
        { tools: [read('a.txt'), read(scratch.path('server.cjs')), bash('echo --password hunter2222')] },
        { tools: [read('absent.txt'), read('denied.txt'), { tool: 'Read', input: {} }] },
        { tool: 'Glob', input: { pattern: '*' } },
        { tool: 'WebSearch', input: { query: 'never allowed' } },
        { tool: 'Write', input: { file_path: 'b.txt', content: 'b' } },
        { tools: [{ tool: 'mcp__notes__find' }, { tool: 'mcp__notes__find', input: { fail: true } }] },
        { tool: 'Agent', input: { description: 'Look', prompt: 'LOOK', run_in_background: false } },
      ],
      threads: { LOOK: [read('a.txt'), { tool: 'Grep', input: { pattern: 'a' } }, whileRunning] },
      // Background hooks end with the session.
      steps: ['go', () => eventually(() => options.length === 0 || /"PostToolUse".*"Agent"/.test(scratch.read(LOG)))],
    });
    return scratch;
  }

  it('come from the transcript as they came from hooks, also while they run and in a subagent', async () => {
    const [plain, hooked] = [await callsOf([]), await callsOf(['--record-calls'])];
    assert.doesNotMatch(plain.read(LOG), /"tool":"(Read|Grep|Agent|mcp)/);
    const fromTranscript = await logged(plain);
    // Without its transcript, the other has only what the hooks recorded.
    rmSync(hooked.path('~/.claude/projects'), { recursive: true });
    const fromHooks = await logged(hooked);
    const rows = ({ events }) =>
      events
        .map(({ turn, event, subject, summary, inSubagent }) => [turn, event, subject, summary, inSubagent].join(' '))
        .sort();
    assert.deepEqual(rows(fromTranscript), rows(fromHooks));
    for (const row of ['1 PostToolUse Read a.txt true', '1 PostToolUseFailure mcp__notes__find  false'])
      assert.ok(rows(fromTranscript).includes(row), row);
    assert.deepEqual([fromTranscript.problems, fromHooks.problems], [[], []]);
  });

  it('are said to be missing when the host keeps no transcript, and come back with the hooks that are offered', async () => {
    const scratch = new Scratch({ files: { 'a.txt': 'a' } });
    await install(scratch, { switches: { checks: false } });
    const session = { args: ['--no-session-persistence'], turns: [read('a.txt')] };
    await runClaude(scratch, session);
    const [, offered] = /transcript, which cannot be read: .* cannot be found.*run "hookwright (.*)"/.exec(
      (await logged(scratch)).problems[0],
    )!;
    await runCli(scratch, offered.split(' '));
    await runClaude(scratch, {
      ...session,
      steps: ['go', () => eventually(() => scratch.read(LOG).includes('"Read"'))],
    });
    const { events, problems } = await logged(scratch);
    assert.deepEqual([events.some(({ summary }) => summary === 'a.txt'), problems], [true, []]);
  });
});
