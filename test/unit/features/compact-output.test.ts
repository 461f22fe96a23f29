import assert from 'node:assert/strict';
import fc from 'fast-check';
import { outputKinds } from '../../../hooks-runtime/features/compact-output/commands';
import { shorten } from '../../../hooks-runtime/features/compact-output/shorten';
import { COMMAND_OUTPUTS, finishedCommand } from '../../support/command-output';
import { projectWith, stateRows } from '../../support/features';
import { readFixture } from '../../support/fixtures';
import { runRuntime } from '../../support/run';

const MUST_KEEP: Record<keyof typeof COMMAND_OUTPUTS, string[]> = {
  'git-commit': ['] Add the shop', '60 files changed'],
  'git-fetch': ['https://example.com/shop', '-> origin/main', '… 36 more'],
  'git-pull': ['Fast-forward', '60 files changed'],
  pytest: ['test_legacy.py .sx', 'rate() is deprecated', 'warnings.warn(', '601 passed, 1 skipped', 'https://docs'],
  'pytest-verbose': ['SKIPPED (needs a database)', 'XFAIL', '61 passed'],
  'npm-test-mocha': ['- reads the old database', 'https://example.com/rates', '76 passing', '1 pending'],
  'npm-test-node': ['reads the old database # SKIP', 'Warning: rate()', '# pass 76'],
  'cargo-test': ['unused variable', '--> src/lib.rs:1:35', 'ignored, needs a database', '70 passed'],
};

const repeated = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

describe('compact-output', () => {
  const scratch = projectWith({ 'compact-output': true });
  const answerTo = async (command: string, stdout: string, env = {}) =>
    (await runRuntime(scratch, finishedCommand(scratch, command, stdout), { env })).json?.hookSpecificOutput;

  for (const [name, command] of Object.entries(COMMAND_OUTPUTS)) {
    it(`halves real ${name} output, and keeps its totals, warnings and skips`, () => {
      const full = readFixture(`command-output/${name}.txt`);
      const short = shorten(full, outputKinds(command), 50);
      for (const text of MUST_KEEP[name]) assert.ok(short.includes(text), text);
      assert.ok(short.length < full.length / 2);
    });
  }

  it('knows which commands to shorten', () => {
    const expected = {
      'cd api && CI=1 uv run pytest -v 2>&1': 'tests',
      'git add -A && git -C . commit -m "$(cat notes.txt)" && git push': 'git',
      'npx vitest run && git commit -am done': 'tests git',
      'npm test; echo "exit=$?"': 'tests',
      'npx tsc && make test': 'tests',
      'kubectl -n shop logs api': 'logs',
      'docker logs --tail 500 api': '',
      'docker logs api; npm test': '',
      'pytest -v | grep cart': '',
      'npm test; cat notes.txt': '',
      'pytest --collect-only': '',
      'jest --watch': '',
      'git log --stat': '',
      'git stash show -p': '',
      'echo pytest': '',
    };
    for (const [command, kinds] of Object.entries(expected))
      assert.equal(outputKinds(command).join(' '), kinds, command);
  });

  it('never makes a pass out of skips, nor drops the text of a failure', () => {
    const skipped = `${repeated(40, (index) => `test_a.py::test_${index} SKIPPED (no database) [ 50%]`)}\n40 skipped in 0.1s`;
    assert.equal(shorten(skipped, ['tests'], 50), skipped);
    const failure = '    cart_test.go:12: got 3, want 4\n--- FAIL: TestTotal (0.00s)\nFAIL\tshop/cart\t0.01s';
    const go = `=== RUN   TestEmpty\n--- PASS: TestEmpty (0.00s)\n=== RUN   TestTotal\n${failure}\nok  \tshop/stock\t0.02s`;
    assert.equal(shorten(go, ['tests'], 50), `${failure}\nok: 1 package`);
  });

  it('keeps the end of a log and its earlier warnings, and folds repeats', () => {
    const log = [
      'WARN disk is nearly full',
      repeated(90, (n) => `request ${n}`),
      repeated(9, (n) => `2026-01-01T10:00:0${n}Z ping`),
    ];
    assert.match(
      shorten(log.join('\n'), ['logs'], 2),
      /\nWARN disk is nearly full\n.*\nrequest 89\n\S+ ping \[9 times\]$/,
    );
  });

  it('keeps any line that it does not know', () => {
    const line = fc.stringMatching(/^Note: [ -~]{0,40}[a-z]$/).filter((text) => !text.endsWith(' ok'));
    const full = readFixture('command-output/cargo-test.txt').split('\n');
    const property = fc.property(line, fc.nat(full.length), (text, at) =>
      shorten(full.toSpliced(at, 0, text).join('\n'), ['tests', 'git'], 50).includes(text),
    );
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('replaces only stdout, of 10 MB with bytes that were not UTF-8, and saves all of it', async () => {
    const full = `${repeated(400_000, (index) => `test total_${index} ... ok`)}\ncaf\uFFFD\ntest result: ok.`;
    const { updatedToolOutput, ...rest } = await answerTo('cargo test', full);
    const { stdout, ...others } = updatedToolOutput;
    assert.deepEqual(rest, { hookEventName: 'PostToolUse' });
    assert.deepEqual(others, { stderr: '', interrupted: false, isImage: false });
    assert.match(stdout, /^caf\uFFFD\ntest result: ok\.\n/);
    assert.ok(scratch.read(/Full output: (.*)\]/.exec(stdout)![1]) === full);
    assert.match(await stateRows(scratch, 'compact-output'), /Output of tests: \d+ to \d+ characters/);
  });

  it('leaves short output, unknown output, and everything under CLAUDE_TOKEN_EFFICIENCY=0', async () => {
    const long = readFixture('command-output/pytest.txt');
    assert.equal(await answerTo('pytest', long.slice(0, 1500)), undefined);
    assert.equal(
      await answerTo(
        'npm test',
        repeated(100, (index) => `line ${index}`),
      ),
      undefined,
    );
    assert.equal(await answerTo('pytest', long, { CLAUDE_TOKEN_EFFICIENCY: '0' }), undefined);
  });
});
