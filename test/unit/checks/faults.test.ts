import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { flake8 } from '../../../hooks-runtime/checkers/adapters/flake8';
import type { RunningChecker } from '../../../hooks-runtime/checkers/checker';
import { Lane } from '../../../hooks-runtime/checkers/engine/lane';
import { ToolProcess } from '../../../hooks-runtime/checkers/tools/run-tool';
import { Agent, configureChecks, reported, serviceProcesses, stillRunning } from '../../support/checks';
import { eventually } from '../../support/eventually';
import { Scratch } from '../../support/scratch';

const BROKEN = 'a = missing\n';
const pattern = '^(?<file>[^:]+):(?<line>\\d+): (?<message>.*)$';

describe('the check service under faults', function () {
  this.timeout(120_000);
  let scratch: Scratch;
  let agent: Agent;

  async function start(options: object = {}, files = {}) {
    scratch = new Scratch({ tools: ['ruff', 'pyright'], files });
    configureChecks(scratch, { disable: ['pyright'], ...options });
    agent = new Agent(scratch);
    await agent.prompt();
  }
  afterEach(() => scratch.remove());

  const running = (word: string) => serviceProcesses(scratch).filter(({ command }) => command.includes(word));
  const snapshots = () =>
    readdirSync(scratch.env.TMPDIR, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('snapshot'))
      .map((name) => statSync(join(scratch.env.TMPDIR, name)).size);

  it('lets no session wait for a hanging checker, which does not outlive a killed service', async () => {
    await start({
      budgetMs: 10_000,
      commands: [{ name: 'hang', command: ['sh', '-c', 'sleep 600', '{file}'], files: ['*.txt'], pattern }],
    });
    const waiting = agent.write('a.txt', 'text\n');
    const hung = await eventually(() => {
      assert.ok(running('sleep 600').length > 0);
      return running('sleep 600');
    });
    const other = new Agent(scratch, {}, { session_id: 'other' });
    assert.deepEqual(reported(await other.write('a.py', BROKEN)), ['a.py:1:5 F821']);
    assert.doesNotMatch(JSON.stringify(await other.send('claude/Stop')), /skipped/);
    assert.equal(stillRunning(hung).length, hung.length);
    configureChecks(scratch, {});
    process.kill(running('serve')[0]!.pid, 'SIGKILL');
    await eventually(() => assert.deepEqual(stillRunning(hung), []));
    await waiting;
  });

  it('ends a checker that hangs, and waits twice as long each time before it starts another', async () => {
    scratch = new Scratch();
    const tools: ToolProcess[] = [];
    const launch = { program: 'sleep', args: ['600'], cwd: scratch.root, env: scratch.env };
    const begin = (signal: AbortSignal) => {
      tools.push(new ToolProcess(launch, signal));
      return { check: () => new Promise<never>(() => {}) };
    };
    const lane = new Lane({ checker: flake8, setup: { key: [], start: begin } }, Array, async () => {});
    const ask = () =>
      assert.rejects(
        lane.ask((started) => (started as RunningChecker).check([], [])),
        /was ended/,
      );
    mock.timers.enable({ apis: ['Date'] });
    try {
      for (const [round, pauseMs] of [30_000, 60_000, 120_000].entries()) {
        const asked = ask();
        await setImmediate();
        lane.observe([]);
        mock.timers.tick(30_001);
        lane.observe([]);
        await Promise.all([asked, tools[round]!.ended]);
        mock.timers.tick(pauseMs - 1);
        await ask();
        assert.equal(tools.length, round + 1);
        mock.timers.tick(1);
      }
    } finally {
      mock.timers.reset();
      lane.stop();
    }
  });

  it('says so when a change breaks more files than are checked', async () => {
    const callers = Array.from({ length: 5001 }, (_, index) => [`callers/${index}.txt`, '']);
    const script = 'test -s a.txt && ls callers/* | sed "s/$/:1: bad/"; true';
    const commands = [{ name: 'all', command: ['sh', '-c', script], files: ['*.txt'], pattern }];
    await start({ commands, budgetMs: 45_000 }, { 'a.txt': '', ...Object.fromEntries(callers) });
    const told = await agent.write('a.txt', 'text\n');
    assert.match(told, /skipped all: a change affects 5001 files, and only 5000 are checked/);
    assert.match(await agent.stop(), /leave 5000 problems/);
  });

  it("tells a command's error though the service is killed during the check", async () => {
    const script = 'test -e again || { touch again; sleep 600; }; grep -Hn BAD "$1" | sed "s/:BAD/: bad/"';
    await start({
      commands: [{ name: 'slow', command: ['sh', '-c', script, 'sh', '{file}'], files: ['*.txt'], pattern }],
    });
    const told = agent.shell('echo BAD > a.txt');
    await eventually(() => assert.ok(scratch.exists('again')));
    process.kill(running('serve')[0]!.pid, 'SIGKILL');
    assert.match((await told) + (await agent.stop()), /a\.txt:1:1 bad/);
  });

  it('replaces a frozen service', async () => {
    await start();
    const frozen = running('serve');
    process.kill(frozen[0]!.pid, 'SIGSTOP');
    assert.deepEqual(reported(await agent.write('a.py', BROKEN)), ['a.py:1:5 F821']);
    await eventually(() => assert.deepEqual(stillRunning(frozen), []));
  });

  it("tells a command's error where the temporary folder cannot be written", async () => {
    await start();
    scratch.write({ '~/file': '' });
    const cramped = new Agent(scratch, { env: { TMPDIR: scratch.path('~/file') } });
    await cramped.prompt();
    assert.deepEqual(reported(await cramped.shell('echo "a = missing" > a.py')), ['a.py:1:5 F821']);
  });

  it('keeps its snapshot small, and deletes it after an interrupted turn', async () => {
    const text = `# ${'x'.repeat(900_000)}\n`;
    await start({}, { 'big.py': text });
    for (let edit = 0; edit < 12; edit++) await agent.write('big.py', `${text}a = ${edit}\n`);
    assert.ok(snapshots()[0]! < 16_000_000, `${snapshots()[0]} bytes`);
    configureChecks(scratch, { disable: ['pyright'], idleSeconds: 1 });
    await agent.write('a.py', BROKEN);
    await eventually(() => assert.deepEqual(snapshots(), []));
  });

  it('ends idle checkers past the memory budget, and starts none for an empty turn', async () => {
    const packages = ['one', 'two', 'three'];
    const files = Object.fromEntries(packages.map((name) => [`${name}/pyrightconfig.json`, '{}']));
    await start({ disable: ['ruff'], memoryMb: 150, budgetMs: 45_000 }, files);
    const told = await agent.shell(packages.map((name) => `echo "a = missing" > ${name}/a.py`).join('; '));
    assert.equal(reported(told + (await agent.stop())).length, 6);
    await eventually(() => assert.ok(running('langserver').length <= 1));
    const before = running('langserver').map(({ pid }) => pid);
    await agent.prompt();
    assert.equal(await agent.stop(), '');
    assert.deepEqual(
      running('langserver').filter(({ pid }) => !before.includes(pid)),
      [],
    );
  });

  it('leaves nothing running with `warm` off, and tells everything at once on request', async () => {
    await start({ warm: false, timing: 'immediate' }, { 'a.py': 'a = 1\n' });
    assert.deepEqual(reported(await agent.edit('a.py', '1', 'missing')), ['a.py:1:5 F821']);
    await eventually(() => assert.deepEqual(running('serve'), []));
  });
});
