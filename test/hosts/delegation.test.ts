import assert from 'node:assert/strict';
import { join } from 'node:path';
import { readFileSync } from 'node:fs';
import { runClaude } from '../support/claude';
import type { ClaudeReply } from '../support/claude-model';
import { eventually } from '../support/eventually';
import {
  callsIn,
  decisionsOf,
  GRAPH,
  installedWith,
  jsonLines,
  SESSION,
  stateRows,
  taskGraph,
} from '../support/features';
import { SESSION_ID } from '../support/fixtures';
import type { HostProcess } from '../support/host-process';
import { uninstall } from '../support/installer';

const OWN_SESSION = ['--session-id', SESSION_ID];

/** Plays the user at the session's first permission dialog. Any later one would go unanswered. */
function approveOnce(host: HostProcess): void {
  void host
    .next(({ request }) => request?.subtype === 'can_use_tool')
    .then((asked) => {
      if (!asked) return;
      const response = { behavior: 'allow', updatedInput: asked.request.input };
      host.send({ type: 'control_response', response: { subtype: 'success', request_id: asked.request_id, response } });
    });
}

describe('delegation under real Claude Code', function () {
  this.timeout(180_000);

  it('plays the complete hook lifecycle', async () => {
    const scratch = await installedWith(
      {
        delegation: { workTools: ['Read', 'Bash', 'Write'] },
        checks: { feedback: 'block', warm: false, disable: ['pyright'] },
      },
      { tools: ['ruff'], files: { 'a.py': '', 'b.py': '', 'c.py': '' } },
    );
    const { read, write, agent } = callsIn(scratch);
    const counts: number[] = [];
    const counted = (reply: ClaudeReply) => () => {
      counts.push(scratch.readJson(`${SESSION}/delegation_violations.json`).violations);
      return reply;
    };
    const { told, requests } = await runClaude(scratch, {
      args: OWN_SESSION,
      env: { DEBUG_DELEGATION_HOOK: '1' },
      steps: ['look around', '/delegate Create test.py', 'thanks'],
      turns: [
        counted(read('a.py')),
        counted(read('b.py')),
        counted(read('c.py')),
        counted({ text: 'Looked.' }),
        counted(write('good.py', 'def hello() -> str:\n    return "world"\n')),
        write('bad.py', 'import pickle\ndata = pickle.loads(user_input)\n'),
        write('bad.py', 'data = 1\n'),
        agent('PART: create test.py'),
        counted({ text: 'Created.' }),
        counted(read('a.py')),
        counted({ text: 'Bye.' }),
      ],
      threads: { 'PART:': [write('test.py', 'x = 1\n'), { text: 'Written.' }] },
    });

    assert.match(told[0], /you coordinate.*\/delegate[^]*\/bypass[^]*Search before you read/s);
    assert.deepEqual(counts, [0, 1, 2, 3, 0, 0, 0, 1]);
    assert.doesNotMatch(told[1], /Delegation/);
    assert.match(told[2], /Delegation hint/);
    assert.match(told[3], /Delegation nudge: 3 direct/);
    assert.match(told[4], /Coordinate this task.*Create test\.py[^]*active_task_graph\.json/);
    assert.doesNotMatch(told[5], /Delegation|good\.py:\d/);
    assert.match(told[6], /bad\.py:2:\d+ S301 /);
    assert.match(told[8], /A subagent has finished: update the task list, then have another subagent verify/);
    assert.equal(scratch.read('test.py'), 'x = 1\n');
    assert.ok(requests.every(({ thread, told }) => thread === 'main' || !/Delegation (hint|nudge)/.test(told)));

    const debug = jsonLines(readFileSync(join(scratch.env.TMPDIR, 'delegation_hook_debug.log'), 'utf8'));
    assert.equal(debug[0].event, 'SessionStart');
    assert.deepEqual(debug.find(({ rule }) => rule === 'typed-command').markers, ['delegation_active']);
    assert.doesNotMatch(JSON.stringify(debug), /pickle|look around/);
    const ends = decisionsOf(scratch, 'delegation').filter(({ decision }) => decision === 'turn ended');
    assert.deepEqual(
      ends.map(({ metrics }) => [metrics.nudges, metrics.delegations]),
      [
        [2, 0],
        [0, 2],
        [0, 0],
      ],
    );
    assert.equal(scratch.readJson('.claude/state/turn_durations.json').durations.length, 3);
    for (const file of ['delegation_active', 'turn_start_timestamp.txt'])
      assert.ok(!scratch.exists(`${SESSION}/${file}`));
    await uninstall(scratch);
    assert.ok(!scratch.exists('.claude/commands/delegate.md'));
  });

  it('holds subagents to the task graph that the agent writes, for one approval', async () => {
    const scratch = await installedWith({ delegation: { compliance: 'deny' } });
    const { bash, write, agent } = callsIn(scratch);
    const { told, requests } = await runClaude(scratch, {
      args: [...OWN_SESSION, '--allowedTools', 'Skill', '--permission-prompt-tool', 'stdio'],
      turns: [
        { tool: 'Skill', input: { skill: 'delegate', args: 'Build it' } },
        write(GRAPH, JSON.stringify(taskGraph(undefined, 1))),
        agent('EARLY Phase ID: phase_1_0'),
        agent('FIRST Phase ID: phase_0_0'),
        agent('SECOND Phase ID: phase_1_0', { run_in_background: true }),
        { text: 'Waiting.' },
      ],
      threads: { EARLY: [], FIRST: [bash('true'), bash('true'), bash('true')], SECOND: [] },
      steps: [
        approveOnce,
        'go',
        () =>
          eventually(() =>
            decisionsOf(scratch, 'delegation').some(
              ({ rule, decision }) => rule === 'reminder' && decision === 'context',
            ),
          ),
      ],
    });
    assert.match(told[3], /phase_1_0 belongs to wave 1\. Finish wave 0/);
    assert.match(told[4], /has finished.*verify[^]*1 atomic phase has a depth under 3/);
    assert.deepEqual(
      [...new Set(requests.map(({ thread }) => thread))].filter((name) => /^[A-Z]/.test(name)),
      ['FIRST', 'SECOND'],
    );
    const later = told.slice(5).join('\n');
    assert.match(later, /A subagent has finished: update the task list\./);
    assert.doesNotMatch(later, /depth under/);
    assert.match(await stateRows(scratch, 'delegation'), /Task graph: 2 of 2 completed\nWave 0: 1 of 1 completed/);
  });

  it('sends the agent on, once, when it stops after an approved plan', async () => {
    const scratch = await installedWith({ delegation: true });
    const { told } = await runClaude(scratch, {
      permissions: ['--permission-mode', 'plan', '--permission-prompt-tool', 'stdio'],
      turns: [{ tool: 'ExitPlanMode' }, { text: 'Approved.' }, { text: 'Still idle.' }],
      steps: [approveOnce, 'go'],
    });
    assert.match(told[1], /The plan is approved\. Execute it now/);
    assert.match(told[2], /no work has started.*Follow the task list/);
    assert.equal(told.length, 3);
  });
});
