import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ourHandlers, ourMatcherSelects } from '../../../contract/registration';
import { features } from '../../../hooks-runtime/features/list';
import { Agent } from '../../support/checks';
import { GRAPH, installedWith, jsonLines, projectWith, SESSION, stateRows, taskGraph } from '../../support/features';
import { payload } from '../../support/fixtures';
import { runRuntime } from '../../support/run';

const COUNTS = `${SESSION}/delegation_violations.json`;
const PLAN = `${SESSION}/approved_execution_plan.json`;

function session(options: object | true = true, env = {}) {
  const scratch = projectWith({ delegation: options });
  const agent = new Agent(scratch, { env });
  const told = async (name: string, overrides = {}) => (await agent.send(`claude/${name}`, overrides)).told;
  return {
    scratch,
    agent,
    told,
    work: (overrides = {}) => told('PreToolUse.Bash', overrides),
    spawn: (prompt: string, input = {}) => told('PreToolUse.Agent', { tool_input: { prompt, ...input } }),
    approvePlan: (overrides = {}) => told('PostToolUse.Skill', { tool_name: 'ExitPlanMode', ...overrides }),
    violations: () => scratch.readJson(COUNTS).violations,
  };
}

describe('delegation', () => {
  it('introduces itself in under 1.5 KB, naming only commands that exist', async () => {
    const installed = await installedWith({ delegation: true });
    const { told } = await new Agent(installed).send('claude/SessionStart.compact');
    assert.ok(Buffer.byteLength(told) < 1500);
    assert.deepEqual(told.match(/(?<= \/)\w+/g), ['delegate', 'bypass']);
    for (const name of ['delegate', 'bypass']) assert.ok(installed.exists(`.claude/commands/${name}.md`));
    const byHand = await session(true, { CLAUDE_TOKEN_EFFICIENCY: '0' }).told('SessionStart');
    assert.match(byHand, /Agent tool/);
    assert.doesNotMatch(byHand, / \/\w|tokens/);
    assert.equal(await session({ stub: 'A', guide: 'B' }).told('SessionStart'), 'A\n\nB');
  });

  it('counts 50 parallel calls as 50, and gives each nudge once, as context', async () => {
    const { scratch, work, violations } = session();
    const answers = (await Promise.all(Array.from({ length: 50 }, () => work()))).filter(Boolean);
    assert.equal(violations(), 50);
    const numbers = answers.map((text) => Number(/\d+/.exec(text) ?? 2)).sort((a, b) => a - b);
    assert.deepEqual(numbers, [2, 3, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50]);
    assert.match(await stateRows(scratch, 'delegation'), /50 direct, 0 delegated\nNudges this turn: 12/);
  });

  it('does not count Read or a subagent, and resets only for a prompt that a person typed', async () => {
    const { told, work, violations } = session();
    await work();
    await told('PreToolUse.Read');
    await told('PreToolUse.Bash.in-subagent');
    await told('UserPromptSubmit.task-notification');
    await told('PostToolUse.Skill', { tool_input: { skill: 'undelegate' } });
    assert.equal(violations(), 1);
    await told('PostToolUse.Skill', { tool_input: { skill: 'some-plugin:delegate' } });
    await work();
    assert.equal(violations(), 0);
    assert.equal(await told('UserPromptSubmit'), '');
    await work();
    assert.equal(violations(), 1);
  });

  it('is bypassed for a turn, or until it is told otherwise', async () => {
    const { told, work, violations } = session();
    const counted: number[] = [];
    for (const prompt of ['/bypass fix it', 'next', '/bypass on', 'next', '/bypass off']) {
      await told('UserPromptSubmit', { prompt });
      await work();
      counted.push(violations());
    }
    assert.deepEqual(counted, [0, 1, 0, 0, 1]);
  });

  it('gates team tools by exact name, and spares a team the task graph', async () => {
    const off = session().agent;
    const call = async (tool_name: string) => (await off.send('claude/PreToolUse.mcp', { tool_name })).answer;
    assert.match((await call('TeamCreate')).hookSpecificOutput.permissionDecisionReason, /TeamCreate.*AGENT_TEAMS=1/);
    assert.deepEqual([await call('mcp__hr__list_teams'), await call('SendMessage')], [{}, {}]);
    const { scratch, spawn } = session(true, { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' });
    scratch.write({ [GRAPH]: taskGraph() });
    assert.equal(await spawn('no phase', { name: 'reviewer' }), '');
    assert.ok(scratch.exists(`${SESSION}/team_mode_active`));
    assert.equal(await spawn('no phase'), '');
  });

  it("reads the phase from the tool's input, and the wave from the statuses", async () => {
    const { scratch, spawn } = session();
    assert.equal(await spawn('no graph yet'), '');
    scratch.write({
      [GRAPH]: `${JSON.stringify({ execution_plan: { current_wave: 0, ...taskGraph('pending') } })}\r\n`,
    });
    assert.match(await spawn('no phase'), /names no phase.*left over from other work/);
    assert.equal(await spawn('no phase', { subagent_type: 'kit:delegation-orchestrator' }), '');
    assert.match(await spawn('Phase ID: phase_7_7'), /phase_7_7 is not in the graph/);
    assert.match(await spawn('Phase ID: phase_1_0'), /Finish wave 0/);
    scratch.write({ [GRAPH]: { current_wave: 0, ...taskGraph('completed') } });
    assert.equal(await spawn('Phase ID: phase_1_0'), '');
  });

  it('follows phases that have no status, until the graph is replaced', async () => {
    const { scratch, told } = session();
    scratch.write({ [GRAPH]: taskGraph() });
    await told('PostToolUse.Agent.background', {
      tool_input: { prompt: 'Phase ID: phase_0_0' },
      tool_response: { status: 'async_launched', agentId: 'a1' },
    });
    assert.match(await stateRows(scratch, 'delegation'), /Wave 0: current.*\nphase_0_0: in progress/);
    const prompt = '<task-notification><task-id>a1</task-id><status>killed</status>';
    assert.match(await told('UserPromptSubmit', { prompt }), /stopped before it was done/);
    assert.match(await stateRows(scratch, 'delegation'), /phase_0_0: failed/);
    scratch.write({ [GRAPH]: taskGraph() });
    assert.match(await stateRows(scratch, 'delegation'), /phase_0_0: pending/);
  });

  it('suggests only a verifier that the task graph would let through', async () => {
    const { scratch, told, spawn } = session({ minDepth: 0 });
    const finish = () => told('PostToolUse.Agent', { tool_input: { prompt: 'Phase ID: phase_0_0' } });
    scratch.write({ [GRAPH]: taskGraph() });
    assert.equal(await finish(), 'A subagent has finished: update the task list; phase_1_0 will verify the result.');
    scratch.write({ [GRAPH]: JSON.stringify(taskGraph()).replace('verification', 'implementation') });
    assert.equal(await spawn(/its prompt with "(.*)"/.exec(await finish())![1]), '');
  });

  it('does not tell the verifier to be verified', async () => {
    const finished = await session().told('PostToolUse.Agent', {
      tool_input: { subagent_type: 'task-completion-verifier' },
    });
    assert.equal(finished, 'A subagent has finished: update the task list.');
  });

  it("keeps one session's counter and plan from another", async () => {
    const { scratch, told, work, approvePlan, violations } = session();
    const other = { session_id: 'other' };
    await work();
    scratch.write({ [PLAN]: { goal: 'x'.repeat(50_000) }, 'sub/keep': '' });
    await approvePlan({ cwd: scratch.path('sub') });
    await told('UserPromptSubmit', other);
    await work(other);
    assert.equal(await told('Stop', other), '');
    assert.equal(violations(), 1);
    const reason = await told('Stop');
    assert.match(reason, /no work has started.*"goal":"x+… \(all of it is in /);
    assert.ok(reason.length < 5000);
    assert.ok(!scratch.exists('sub/.claude'));
  });

  it('drops the signal to continue after work, a new prompt or a blocked Stop', async () => {
    const { told, approvePlan } = session();
    for (const event of ['PreToolUse.Bash', 'UserPromptSubmit']) {
      await approvePlan();
      await told(event);
      assert.equal(await told('Stop'), '', event);
    }
    await approvePlan();
    assert.equal(await told('Stop', { stop_hook_active: true }), '');
  });

  for (const damage of ['[]', '{"violations":"many","durations":7,"waves":[null]\0']) {
    it(`heals when every state file holds ${JSON.stringify(damage)}`, async () => {
      const scratch = projectWith(
        { delegation: true, context: { every: 1 }, notify: true },
        { files: { [GRAPH]: {}, '.claude/context.md': 'Rules' } },
      );
      const agent = new Agent(scratch);
      const damageAll = () => {
        const entries = readdirSync(scratch.path('.claude/state'), { recursive: true, withFileTypes: true });
        for (const entry of entries.filter((candidate) => candidate.isFile()))
          writeFileSync(join(entry.parentPath, entry.name), damage);
      };
      const turn = ['UserPromptSubmit', 'PreToolUse.Bash', 'PreToolUse.Agent', 'PostToolUse.Agent.background', 'Stop'];
      for (const event of turn) await agent.send(`claude/${event}`);
      for (const event of turn) {
        damageAll();
        const { answer } = await agent.send(`claude/${event}`);
        assert.deepEqual([answer.systemMessage, answer.decision], [undefined, undefined], event);
      }
      for (const event of ['UserPromptSubmit', 'PreToolUse.Bash', 'Stop']) await agent.send(`claude/${event}`);
      assert.equal(scratch.readJson(COUNTS).violations, 1);
      assert.equal(scratch.readJson('.claude/state/turn_durations.json').durations.length, 1);
    });
  }

  it('takes a 10 MB prompt, write and subagent prompt', async () => {
    const { scratch, told, spawn, violations } = session();
    const large = 'word '.repeat(2 * 1024 * 1024);
    scratch.write({ [GRAPH]: taskGraph() });
    await told('UserPromptSubmit', { prompt: `/other ${large}` });
    await told('PreToolUse.Write', { tool_input: { file_path: scratch.path('a.txt'), content: large } });
    assert.equal(violations(), 1);
    assert.match(await spawn(`${large} Phase ID: phase_1_0`), /Finish wave 0/);
  });

  it('starts one process for an event, with every feature on', async () => {
    const scratch = await installedWith(Object.fromEntries(features.map(({ id }) => [id, true])));
    const handlers = ourHandlers(scratch.readJson('.claude/settings.json'));
    for (const event of ['PreToolUse', 'PostToolUse']) {
      for (const tool of ['Bash', 'Write', 'Agent']) {
        const started = handlers.filter((found) => found.event === event && ourMatcherSelects(found.matcher, tool));
        assert.equal(started.length, 1, `${event} ${tool}`);
      }
    }
  });

  it("logs every feature's runs for debugging, with delegation off too", async () => {
    const scratch = projectWith({ guard: true });
    const agent = new Agent(scratch, { env: { DEBUG_DELEGATION_HOOK: '1' } });
    await agent.prompt();
    await agent.send('claude/PreToolUse.Bash', { tool_input: { command: 'git push -f' } });
    await agent.stop();
    const lines = jsonLines(scratch.read(join(scratch.env.TMPDIR, 'delegation_hook_debug.log')));
    assert.deepEqual(
      lines.map(({ event, rule, decision, features }) => [event, rule, decision, features]),
      [
        ['UserPromptSubmit', undefined, 'silent', {}],
        ['PreToolUse', 'force-push', 'deny', { guard: 'deny' }],
        ['Stop', undefined, 'turn ended', { turns: 'turn ended' }],
      ],
    );
  });

  it('keeps its debug log only on request, private, rotated, and never through a link', async () => {
    const { scratch } = session();
    const log = join(scratch.env.TMPDIR, 'delegation_hook_debug.log');
    const call = (DEBUG_DELEGATION_HOOK: string) =>
      runRuntime(scratch, payload(scratch, 'claude/PreToolUse.Bash'), { env: { DEBUG_DELEGATION_HOOK } });
    await call('0');
    assert.ok(!existsSync(log));
    writeFileSync(log, 'x'.repeat(2_000_000));
    await call('1');
    const { event, tool, rule, decision, violations } = JSON.parse(readFileSync(log, 'utf8'));
    assert.deepEqual([event, tool, rule, decision, violations], ['PreToolUse', 'Bash', 'hint', 'context', 2]);
    assert.equal(statSync(log).mode & 0o777, 0o600);
    rmSync(log);
    symlinkSync(scratch.path('elsewhere'), log);
    assert.match((await call('1')).stdout, /Delegation nudge/);
    assert.ok(!scratch.exists('elsewhere'));
  });
});
