import assert from 'node:assert/strict';
import { Agent, reported } from '../../support/checks';
import { Scratch } from '../../support/scratch';

const OLD_ERROR = 'def f():\n    return old\n';

describe('whose error it is', function () {
  this.timeout(120_000);
  let scratch: Scratch;
  let agent: Agent;

  beforeEach(async () => {
    scratch = new Scratch({ tools: ['ruff'], git: true, files: { 'a.py': OLD_ERROR, 'dirty.py': 'x = 1\n' } });
    scratch.git('switch', '--create', 'other');
    scratch.write({ 'a.py': 'x = theirs\n', 'new.py': 'x = theirs\n' });
    scratch.env.GIT_COMMITTER_DATE = '2020-01-01T00:00:00Z';
    scratch.commit('Their work');
    delete scratch.env.GIT_COMMITTER_DATE;
    scratch.git('switch', 'main');
    scratch.write({ 'dirty.py': 'x = uncommitted\n' });
    agent = new Agent(scratch);
    await agent.prompt();
  });
  afterEach(() => scratch.remove());

  /** An edit waits for the scan of the command before it, so no two commands are seen as one. */
  async function errorsAfter(...commands: string[]) {
    const told: string[] = [];
    for (const command of commands) told.push(await agent.shell(command), await agent.write('notes.py', '\n'));
    return [...new Set(reported([...told, await agent.stop()].join('\n')))];
  }

  it('is silent on an old error that a syntax error hid, also over a prompt, but not on its copy', async () => {
    assert.match(await agent.write('a.py', OLD_ERROR.replace(')', '')), /invalid-syntax/);
    await agent.prompt();
    const told = await agent.write('a.py', `${OLD_ERROR}def g():\n    return old\n`);
    assert.deepEqual(reported(told), ['a.py:4:12 F821']);
  });

  it("keeps the user's errors and the agent's apart through a stash, and a move out and back", async () => {
    await agent.write('a.py', `${OLD_ERROR}x = mine\n`);
    const commands = ['git stash', 'git stash pop', 'mv dirty.py ..', 'mv ../dirty.py .'];
    assert.deepEqual(await errorsAfter(...commands), ['a.py:3:5 F821']);
  });

  it("carries the agent's open error to a file's new name", async () => {
    await agent.write('a.py', `def g():\n    return old\n${OLD_ERROR}`);
    assert.deepEqual(await errorsAfter('git mv a.py b.py'), ['b.py:2:12 F821']);
  });

  it("checks the first command in one of Claude Code's worktrees", async () => {
    const tree = '.claude/worktrees/w';
    scratch.git('worktree', 'add', tree, 'other');
    scratch.write({ [`${tree}/a.py`]: 'x = theirs\ny = mine\n', [`${tree}/sub/b.py`]: 'y = mine\n' });
    await agent.send('claude/PostToolUse.Bash', {
      tool_input: { command: 'make' },
      cwd: scratch.path(`${tree}/sub`),
      duration_ms: 30_000,
    });
    assert.deepEqual((await errorsAfter()).sort(), [`${tree}/a.py:2:5 F821`, `${tree}/sub/b.py:1:5 F821`]);
  });

  it('is silent on what git brings from other commits', async () => {
    const commands = [
      'git checkout other -- a.py',
      'git checkout HEAD -- a.py; git merge --squash other',
      'git worktree add tree other',
      'git clone --branch other . vendor/copy',
    ];
    assert.deepEqual(await errorsAfter(...commands), []);
  });

  it('reports what a command writes, though it also stages or commits it and changes branch', async () => {
    const staged = 'git switch -c one && echo "x = mine" > b.py && git add b.py';
    const committed = 'echo "x = mine" > c.py && git add c.py && git commit -m Mine && git switch -c two';
    assert.deepEqual(await errorsAfter(staged, committed), ['b.py:1:5 F821', 'c.py:1:5 F821']);
  });

  it("is silent on another branch's version of a file that the same command has committed", async () => {
    assert.deepEqual(await errorsAfter('echo "x = 1" > a.py && git commit -am Mine && git switch other'), []);
  });
});
