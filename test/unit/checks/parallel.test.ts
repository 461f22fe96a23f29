import assert from 'node:assert/strict';
import { simulate } from '../../support/check-simulation';
import { Agent, reported } from '../../support/checks';
import { Scratch } from '../../support/scratch';

describe('checks among several agents', function () {
  this.timeout(180_000);
  let scratch: Scratch;
  let [a, b]: Agent[] = [];

  before(() => {
    scratch = new Scratch({
      tools: ['ruff', 'pyright'],
      files: {
        'a.py': 'def f(n: int) -> int:\n    return n\n',
        'b.py': 'B = 1\n',
        'caller.py': 'from a import f\nfrom b import B\n\nf(B)\n',
        'held.py': 'first = 1\nsecond = 2\n',
      },
    });
    [a, b] = ['a', 'b'].map((session_id) => new Agent(scratch, {}, { session_id }));
  });
  beforeEach(() => Promise.all([a.prompt(), b.prompt()]));
  after(() => scratch.remove());

  it("gives a write to its author, though another session's command is reported first", async () => {
    const call = a.writeCall('new.py', 'x = missing\n');
    const command = { tool_input: { command: 'make' }, duration_ms: 5000 };
    assert.equal((await b.send('claude/PostToolUse.Bash', command)).told, '');
    assert.match((await a.send('claude/PostToolUse.Write', call)).told, /your changes introduced 1 problem\.\nnew\.py/);
    assert.equal(await b.stop(), '');
    await a.write('new.py', '');
  });

  it('blames a broken caller on the edit that broke it, once its author moves on', async () => {
    assert.equal(await a.edit('a.py', 'n: int', 'n: int, m: int'), '');
    assert.equal(await b.edit('b.py', 'B = 1', '# A comment.\nB = 1'), '');
    assert.equal(await b.stop(), '');
    assert.match(await a.shell('ls'), /caller\.py:4:1 .*\(after your edit of a\.py\)$/);
    await a.edit('a.py', ', m: int', '');
    assert.equal(await a.stop(), '');
  });

  it("does not take a person's save for the work of a command in the background", async () => {
    await a.shell('true &');
    await b.shell('true');
    scratch.write({ 'saved.py': 'x = missing\n' });
    assert.equal(await a.stop(), '');
    await b.send('claude/PostToolUse.Bash', { tool_input: { command: 'make watch &' }, duration_ms: 1 });
    scratch.write({ 'later.py': 'x = missing\n' });
    const told = await b.stop();
    assert.ok(reported(told).includes('later.py:1:5 F821'));
    assert.doesNotMatch(told, /your changes/);
  });

  it('tells a wrong type at once, and an undefined name at the next command', async () => {
    const told = await a.edit('held.py', 'first = 1\nsecond = 2', 'first: str = 1\nsecond = os.sep');
    assert.deepEqual(reported(told), ['held.py:1:14 reportAssignmentType']);
    assert.deepEqual(reported(await a.shell('ls')), ['held.py:2:10 F821']);
  });

  it('loses no error and blames nobody wrongly in a short simulation', async () => {
    const { told, lost, misattributed } = await simulate(1, 80, ['pyright']);
    assert.deepEqual({ lost, misattributed }, { lost: [], misattributed: [] });
    assert.ok(told >= 10);
  });
});
