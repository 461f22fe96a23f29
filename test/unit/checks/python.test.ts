import assert from 'node:assert/strict';
import { Agent, configureChecks, openFindings, reported } from '../../support/checks';
import { Scratch } from '../../support/scratch';

const OLD_ERROR = 'count: int = "none"\n';

describe('checks of Python', function () {
  this.timeout(120_000);
  let scratch: Scratch;
  let agent: Agent;

  before(async () => {
    scratch = new Scratch({
      tools: ['ruff', 'pyright'],
      git: true,
      files: {
        '.gitignore': 'generated/\n',
        'twins.py': `${OLD_ERROR}pass\n`,
        'moved.py': OLD_ERROR,
        'gone.py': 'VALUE = 1\n',
        'uses_gone.py': 'from gone import VALUE\n\nTWICE = VALUE * 2\n',
        'shapes.py': 'def area(side: int) -> int:\n    return side\n',
      },
    });
    scratch.commit('Start');
    agent = new Agent(scratch);
  });
  beforeEach(() => agent.prompt());
  after(() => scratch.remove());

  it('clears a fixed copy of an old error, and does not take the old one for it', async () => {
    const told = await agent.write('twins.py', `${OLD_ERROR}pass\n${OLD_ERROR}`);
    assert.deepEqual(reported(told), ['twins.py:3:14 reportAssignmentType']);
    assert.equal(await agent.write('twins.py', `${OLD_ERROR}pass\n`), '');
    assert.deepEqual(openFindings(scratch), []);
  });

  it('holds an unused import until the end, and reminds once', async () => {
    assert.equal(await agent.write('held.py', 'import os\nimport sys\n'), '');
    assert.equal(await agent.write('held.py', 'import os\nimport sys\n\nHERE = os.getcwd()\n'), '');
    assert.deepEqual(reported(await agent.stop()), ['held.py:2:8 F401']);
    assert.equal(await agent.stop(true), '');
    assert.equal(await agent.stop(), '');
  });

  it('gives ranges in UTF-16 units with tabs, CRLF, a BOM and emoji', async () => {
    await agent.write('wide.py', '\ufeffif True:\r\n\tlabel = ("é😀", missing)\r\n');
    const ranges = openFindings(scratch).filter(({ file }) => file === 'wide.py');
    const range = { start: { line: 1, character: 17 }, end: { line: 1, character: 24 } };
    assert.deepEqual(
      ranges.map((finding) => finding.range),
      [range, range],
    );
  });

  it('sees a module that a command has just made or changed', async () => {
    await agent.shell(`mkdir made && echo 'def f(a: int): ...' > made/fresh.py`);
    assert.equal(await agent.write('user.py', 'from made.fresh import f\n\nf(1)\n'), '');
    scratch.write({ 'made/fresh.py': 'def f(a: int, b: int): ...\n' });
    assert.equal(await agent.write('user.py', 'from made.fresh import f\n\nf(1, 2)\n'), '');
  });

  it('reports the importer of a deleted file, but not a moved file, build output or a checkout', async () => {
    await agent.stop();
    scratch.commit('Work');
    scratch.git('checkout', '-b', 'other');
    scratch.write({ 'theirs.py': OLD_ERROR });
    scratch.commit('Their work');
    scratch.git('checkout', '-');
    await agent.prompt();
    const told = [
      await agent.shell('git checkout other'),
      await agent.shell(`rm gone.py; mv moved.py renamed.py; mkdir generated; cp theirs.py generated/`),
      await agent.stop(),
    ];
    assert.deepEqual([...new Set(told.flatMap(reported))], ['uses_gone.py:1:6 reportMissingImports']);
  });

  it('checks notebooks, spares asserts in tests, and follows a new config', async () => {
    const cells = ['x = 1', 'y = z'].map((source) => ({
      cell_type: 'code',
      source,
      metadata: {},
      outputs: [],
      execution_count: null,
    }));
    const notebook = JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 });
    assert.deepEqual(reported(await agent.write('n.ipynb', notebook)), ['n.ipynb:cell 2:1:5 F821']);
    assert.equal(await agent.write('tests/test_a.py', 'assert 1\n'), '');
    scratch.write({ 'own/ruff.toml': 'fix = true\nlint.select = ["E731"]\n' });
    assert.deepEqual(reported(await agent.write('own/a.py', 'f = lambda: print(1)\n')), ['own/a.py:1:1 E731']);
  });

  it('does not blame a new first line for an old error about the whole file', async () => {
    scratch.write({ 'documented/ruff.toml': 'lint.select = ["D100"]\n', 'documented/a.py': 'a = 1\n' });
    assert.equal(await agent.write('documented/a.py', 'b = 2\na = 1\n'), '');
  });

  it('honours the switches, paths, cap and block options', async () => {
    const source = 'a = missing\n';
    const withEnv = (env: Record<string, string>, file: string) => new Agent(scratch, { env }).write(file, source);
    assert.deepEqual(reported(await withEnv({ CHECK_RUFF: '0' }, 'a.py')), ['a.py:1:5 reportUndefinedVariable']);
    assert.deepEqual(reported(await withEnv({ CHECK_PYRIGHT: '0' }, 'b.py')), ['b.py:1:5 F821']);
    assert.equal(await withEnv({ CLAUDE_SKIP_PYTHON_VALIDATION: '1' }, 'c.py'), '');
    configureChecks(scratch, { exclude: ['vendor/**'], feedback: 'block', maxFindings: 1 });
    assert.equal(await agent.write('vendor/d.py', source), '');
    const { answer } = await agent.send('claude/PostToolUse.Write', agent.writeCall('e.py', `${source}b = absent\n`));
    assert.equal(answer.decision, 'block');
    assert.match(answer.reason, /2 problems\.\ne\.py:1:5 .*\n…and 1 more\.$/);
  });

  it('lets an edit go on past its budget, and reports later', async () => {
    configureChecks(scratch, { budgetMs: 0 });
    assert.equal(await agent.write('late.py', 'import pickle\n\npickle.loads(b"")\n'), '');
    assert.ok(reported(await agent.stop()).includes('late.py:3:1 S301'));
  });

  it('says that a huge file was skipped', async () => {
    configureChecks(scratch, {});
    assert.match(await agent.write('huge.py', 'a = 1\n'.repeat(200_000)), /skipped Ruff: huge\.py is over 1 MB/);
  });
});
