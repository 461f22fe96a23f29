import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { features } from '../../hooks-runtime/features/list';
import { timelineView } from '../../src/activity/views/timeline';
import { COPILOT_CASES, copilotDisagreements } from '../support/answers/copilot';
import { runCopilot } from '../support/copilot';
import { gatedProject } from '../support/gates';
import { install } from '../support/installer';
import { compareCopilotFiles } from '../support/loading/copilot-files';
import { listCopilotHooks } from '../support/loading/copilot-listing';
import { recordsOf } from '../support/records';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

const create = (path: string, text: string) => ({ tool: 'create', input: { path, file_text: text } });
const bash = (command: string) => ({ tool: 'bash', input: { command, description: 'Run it' } });
const count = (texts: string[], part: string) => texts.join('\n').split(part).length - 1;

describe('the runtime under real GitHub Copilot', () => {
  const INSTALLS = {
    'its own install': ['copilot'],
    'a plain Claude Code install': ['claude'],
    'both installs': ['claude', 'copilot'],
  } as const;

  for (const [name, installs] of Object.entries(INSTALLS)) {
    it(`from ${name}: guards .env, tells of a lint error once, and names the host`, async () => {
      const scratch = new Scratch({ git: true, tools: ['ruff'], files: { '.env': 'A=1\n', 'sub/keep': '' } });
      for (const host of installs) await install(scratch, { host, switches: { guard: true } });
      const { told } = await runCopilot(scratch, {
        cwd: 'sub',
        turns: [
          create('.env', 'B=1\n'),
          { tool: 'edit', input: { path: scratch.path('.env'), old_str: 'A=1', new_str: 'A=2' } },
          create('a.py', 'print(missing)\n'),
          { tool: 'edit', input: { path: 'a.py', old_str: 'missing', new_str: '1' } },
        ],
      });
      assert.deepEqual([scratch.exists('sub/.env'), scratch.read('.env')], [false, 'A=1\n']);
      for (const refusal of [told[1], told[2]]) assert.match(refusal, /guard.*\.env/is);
      assert.match(told[3], /Created file.*a\.py:1:7 F821/s);
      assert.equal(count(told, 'F821'), 1);

      const sources = await recordsOf(scratch);
      const { sessions } = timelineView({ kind: 'all', text: '', more: {}, open: {} }, sources);
      assert.deepEqual(
        sessions.items.map(({ title }) => title.split(' · ')[0]),
        ['GitHub Copilot'],
      );
      const log = scratch.read('.claude/state/log/events.jsonl').trim().split('\n');
      const events = log.map((line) => JSON.parse(line)).map(({ host, event }) => `${host} ${event}`);
      assert.deepEqual(
        ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'].map((event) =>
          count(events, `copilot ${event}`),
        ),
        [1, 1, 4, 2, 1],
      );
    });
  }

  it('lets the agent work when the runtime, or Node, is missing', async () => {
    const probe = {
      hooks: { postToolUse: [{ bash: 'command -v node >/dev/null && echo node >>seen || echo none >>seen' }] },
    };
    const scratch = new Scratch({ git: true, files: { '.github/hooks/probe.json': probe } });
    for (const host of INSTALLS['both installs'])
      await install(scratch, { host, switches: { guard: true, notify: true } });
    rmSync(scratch.path('.claude/hooks/hookwright'), { recursive: true });
    symlinkSync('/bin/bash', join(scratch.bin, 'bash'));
    const withoutNode = () => {
      rmSync(join(scratch.bin, 'node'));
      return bash('echo >second');
    };
    await runCopilot(scratch, { turns: [bash('echo >first'), withoutNode], env: { PATH: scratch.bin } });
    assert.deepEqual(
      [scratch.exists('first'), scratch.exists('second'), scratch.read('seen')],
      [true, true, 'node\nnone\n'],
    );
  });

  it('from a user install: gates a commit on test receipts, and sends an unproven claim back', async () => {
    const scratch = gatedProject({});
    const switches = { 'commit-gate': true, 'stop-gate': true, receipts: true };
    await install(scratch, { host: 'copilot', scope: 'user', switches });
    await runCli(scratch, ['trust']);
    const { told } = await runCopilot(scratch, {
      turns: [
        create('a.txt', 'a\n'),
        bash('git add -A && git commit -m unproven'),
        { text: 'The tests pass.' },
        bash('./run-tests'),
        bash('git add -A && git commit -m proven'),
      ],
    });
    assert.match(told[2], /test/);
    assert.match(told[3], /The reply says that tests pass/);
    assert.equal(scratch.git('log', '--format=%s'), 'proven\nFirst commit');
  });

  it('keeps .claude/settings.json loading with every feature on', async () => {
    const own = { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] };
    const scratch = new Scratch({ git: true, files: { '.claude/settings.json': { hooks: own } } });
    const switches = Object.fromEntries(features.map(({ id }) => [id, true]));
    await install(scratch, { switches });
    await install(scratch, { host: 'copilot' });
    const { hooks, errors, warnings } = await listCopilotHooks(scratch, [scratch.project]);
    assert.deepEqual([errors, warnings], [[], []]);
    assert.equal(hooks.filter(({ hookType }) => hookType === 'agentStop').length, 3);
  });
});

// `npm run conformance` runs 300 files and the whole table of answers.
describe('Hookwright, held against real GitHub Copilot', () => {
  it('predicts which hooks of a file it loads', async () => {
    assert.deepEqual(await compareCopilotFiles(45, 2), []);
  });

  it('predicts what it does with an answer', async () => {
    const cases = COPILOT_CASES.filter(({ name }) =>
      /^[pP](re|ost)ToolUse: (exit [12]|nested (deny|context)|deny)$/.test(name),
    );
    assert.ok(cases.length >= 10);
    assert.deepEqual(await copilotDisagreements(cases), []);
  });
});
