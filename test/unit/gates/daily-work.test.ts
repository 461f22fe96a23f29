import assert from 'node:assert/strict';
import { readCall } from '../../../base/shell/shell.bundle';
import { readEvidence } from '../../../contract/evidence';
import { StateStore } from '../../../contract/state-store';
import { outcomeShownFor } from '../../../hooks-runtime/features/receipts/shown-result';
import { runsTests } from '../../../hooks-runtime/features/receipts/runners';
import { shownOutcome } from '../../../hooks-runtime/features/receipts/summaries';
import { payload, readFixture } from '../../support/fixtures';
import { addRemote, assertDecisions, decisionOn, gatedProject, prompt, runWitnessed } from '../../support/gates';
import { runRuntime } from '../../support/run';
import type { Scratch } from '../../support/scratch';

const lastReceipt = (scratch: Scratch) => readEvidence(StateStore.of(scratch.places))[0];
const nodeTest = (body: string) => ({ 'a.test.js': `require('node:test')('x', () => { ${body} });\n` });

describe('tests and a commit in one call', () => {
  it('pass the gate only where a failure stops the commit, and nothing changes in between', async () => {
    const scratch = gatedProject({ 'commit-gate': true }, { a: '1', b: '1' });
    addRemote(scratch);
    scratch.git('init', '../other');
    scratch.write({ a: '2', b: '2' });
    await assertDecisions(scratch, {
      'npm test && git add -A && git commit -m x': 'allow',
      './run-tests && git commit -am x && git push; git status': 'allow',
      'set -o pipefail; pytest | tail -3 && git commit -am x': 'allow',
      '. .venv/bin/activate && pytest && git commit -am x': 'allow',
      'if npm test; then git commit -am x; fi': 'allow',
      'npm run format && npm test && git add -A && git commit -m x': 'allow',
      'npm test; git commit -am x': 'deny',
      'set -e; npm test; git commit -am x': 'deny',
      'npm test && git add -A; git commit -m x': 'deny',
      'npm test || true && git commit -am x': 'deny',
      'true || npm test && git commit -am x': 'deny',
      'npm test || git commit -am x': 'deny',
      '! npm test && git commit -am x': 'deny',
      '(npm test; true) && git commit -am x': 'deny',
      'npm test | tail -3 && git commit -am x': 'deny',
      'npm test && echo 3 > a && git commit -am x': 'deny',
      'npm test && npm run format && git add -A && git commit -m x': 'deny',
      'npm run format && npm test && git commit -am x': 'deny',
      'npm run watch & npm test && git add -A && git commit -m x': 'deny',
      'npm test && git add a && git commit -m part': 'deny',
      '(cd ../other && npm test) && git commit -am x': 'deny',
      'go test -run Nothing ./... && git commit -am x': 'deny',
    });
  });

  it('may have a linter or a type checker between them, unless that may fix files', async () => {
    const scripts = {
      lint: 'eslint . && prettier --check .',
      check: 'npm run lint && tsc -p . --noEmit',
      fix: 'eslint . --fix',
      types: 'tsc --noEmit',
      pretypes: 'node generate.js',
      loop: 'npm run loop',
    };
    const scratch = gatedProject({ 'commit-gate': true }, { 'package.json': { scripts }, a: '1' });
    scratch.write({ a: '2' });
    const between = {
      'npx tsc --noEmit': 'allow',
      'uv run ruff check . && python3 -m mypy .': 'allow',
      'npm run -s check': 'allow',
      'npx tsc': 'deny',
      'ruff check --fix .': 'deny',
      'npm run lint -- --fix': 'deny',
      'npm run fix': 'deny',
      'npm run types': 'deny',
      'npm run loop': 'deny',
    };
    const calls = Object.entries(between).map(([step, decision]) => [
      `npm test && ${step} && git commit -am x`,
      decision,
    ]);
    await assertDecisions(scratch, Object.fromEntries(calls));
  });

  it("give the gate's own commands too, and undo only the failure that they repeat", async () => {
    const scratch = gatedProject({ 'commit-gate': { require: ['tests', 'commands'], commands: ['npm run lint'] } });
    scratch.write({ 'answer.txt': '41\n' });
    await runWitnessed(scratch, './run-tests');
    await assertDecisions(scratch, {
      'npm run lint && ./run-tests && git commit -am x': 'allow',
      './run-tests && git commit -am x': 'deny',
      'npm run lint && pytest && git commit -am x': 'deny',
    });
  });
});

describe("a test run's output", () => {
  it('decides a piped run of a real runner, and shows when no test ran', async () => {
    const scratch = gatedProject({ 'commit-gate': true });
    const outcome = async (command: string) => {
      await runWitnessed(scratch, command);
      return lastReceipt(scratch).note ?? lastReceipt(scratch).status;
    };
    assert.equal(await outcome('node --test'), 'no test ran');
    await assertDecisions(scratch, { 'git commit -m x': 'deny', 'node --test && git commit -m x': 'deny' });
    scratch.write(nodeTest('throw new Error()'));
    assert.equal(await outcome('node --test 2>&1 | tail -8'), 'fail');
    scratch.write(nodeTest(''));
    assert.match(await outcome('node --test | tail -1'), /hid its exit code/);
    assert.equal(await outcome('node --test 2>&1 | tail -20'), 'pass');
    await assertDecisions(scratch, { 'git add -A && git commit -m x': 'allow' });
  });

  it('decides a run that is read from its log file, even one that git does not ignore', async () => {
    const scratch = gatedProject({ 'commit-gate': true }, nodeTest('throw new Error()'));
    await runWitnessed(scratch, 'node --test > log 2>&1; tail log');
    assert.equal(lastReceipt(scratch).status, 'fail');
    scratch.write(nodeTest(''));
    await runWitnessed(scratch, 'node --test > log 2>&1; echo "exit=$?"; tail log');
    assert.equal(lastReceipt(scratch).status, 'pass');
    await assertDecisions(scratch, { 'git add -A && git commit -m x': 'allow' });
    await runWitnessed(scratch, 'node --test | tee other && echo 41 > answer.txt');
    assert.match(lastReceipt(scratch).note!, /files changed while it ran/);
  });

  it("is needed after set -e, which stops only a shell of the call's own", () => {
    const link = (text: string) => readCall(text, false, {}).commands.find(runsTests)!.status;
    assert.equal(link('set -e; npm test; echo done'), 'masked');
    assert.equal(link('(set -euo pipefail; npm test; echo done)'), 'masked');
    assert.equal(link('bash -ec "npm test; echo done"'), 'success');
  });

  it('is read for the common runners', () => {
    const outputs = {
      pass: [
        '\u001b[32m===== 3 passed, 1 skipped in 0.12s =====\u001b[0m',
        'Ran 2 tests in 0.001s\r\n\r\nOK',
        'Test Suites: 1 passed, 1 total\nTests:       1 skipped, 2 passed, 3 total',
        ' Test Files  1 passed (1)\n      Tests  2 passed (2)',
        '  4 passing (8ms)\n  1 pending',
        readFixture('command-output/cargo-test.txt'),
        '?   \tapp/cmd\t[no test files]\nok  \tapp/api\t0.003s',
        'ok  \tapp/api\t0.003s\n?   \tapp/errors\t[no test files]',
        '5 examples, 0 failures',
        '[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0\n[INFO] ---\n[INFO] BUILD SUCCESS',
      ],
      fail: [
        '1 failed, 2 passed in 0.12s',
        '== 2 passed, 1 error in 0.12s ==',
        'Test Suites: 1 failed, 1 passed, 2 total\nTests:       2 passed, 2 total',
        '  4 passing (8ms)\n  1 failing',
        'ok  \tapp/api\t0.003s\nFAIL',
        'test result: ok. 2 passed; 0 failed\nerror: test failed, to rerun pass `--lib`',
      ],
      empty: [
        '2 skipped in 0.01s',
        'Ran 0 tests in 0.000s\n\nOK',
        'No tests found, exiting with code 0',
        'Tests:       3 skipped, 3 total',
        '  0 passing (1ms)',
        'test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 4 filtered out',
        'ok  \tapp/api\t0.003s [no tests to run]',
        '> app@1.0.0 test\n> echo "no tests yet"\n\nno tests yet',
      ],
      unknown: [
        'Tests:       2 passed, 2 total',
        '  4 passing (8ms)\nsrc/a.ts: error TS2322',
        '3 passed in 0.1s\nmake: *** [lint] 1',
        '> Task :docs:test NO-SOURCE\n> Task :app:test',
      ],
    };
    for (const [expected, texts] of Object.entries(outputs))
      for (const text of texts) assert.equal(shownOutcome(text)?.outcome ?? 'unknown', expected, text.slice(-200));
  });

  it('counts only where the pipe can neither hide a failure nor make up a pass', () => {
    const counts = (text: string, output: string, powershell = false) => {
      const { commands } = readCall(text, powershell, { cwd: process.cwd() });
      return outcomeShownFor(commands.find(runsTests)!, commands, output) === 'pass';
    };
    const [mocha, pytest] = ['  4 passing (8ms)', '4 passed in 0.1s'];
    for (const text of ['cd a && npm test | tee log | tail -n 5', 'npm test | head -50', 'npm test || true'])
      assert.ok(counts(text, mocha), text);
    assert.ok(counts('echo "== tests"; tsc --noEmit && npm test 2>&1 | tail -5 && git diff --stat', mocha));
    assert.ok(counts('pytest | grep -E "passed|failed"', pytest));
    assert.ok(counts('npm test 2>&1 | Select-Object -Last 5', mocha, true));
    assert.ok(!counts('npm test | Select-Object -First 5', mocha, true));
    for (const text of ['npm test &> log; cat log | tail -5', 'cd a && npm test > ../log 2>&1; tail -n 20 ../log'])
      assert.ok(counts(text, mocha), text);
    assert.ok(!counts('npm test > log; echo "exit=$?"; tail log', `exit=1\n${mocha}`));
    const misleading = [
      'npm test >> log; tail log',
      'tail log; npm test > log',
      'npm test > log; grep passing log',
      'npm test > log; cat old.log log',
      'npm test > log; cd a; tail log',
      'npm test > log & tail log',
      'tsc --noEmit && npm test > log; tail log',
      'npm test | grep passing',
      'npm test | head -3',
      'npm test | head -50 | tail -3',
      'npm test | sed /failing/d',
      'npm test | tail old.log',
      'npm test > /dev/null; cat old.log',
      'npm test | tail -0; echo "  4 passing (8ms)"',
      'npm test | tail &',
      'npm test | tail -0; git diff',
      'npm test | tail -0; echo "$SUMMARY"',
    ];
    assert.deepEqual(
      misleading.filter((text) => counts(text, mocha)),
      [],
    );
  });
});

describe('files that no test is about', () => {
  it('need no new run for a commit or a push', async () => {
    const scratch = gatedProject({ 'commit-gate': true }, { 'README.md': '1', 'changelog.js': '1' });
    addRemote(scratch);
    scratch.write({ 'README.md': '2', CHANGELOG: '1', 'docs/é.md': '1' });
    await assertDecisions(scratch, { 'git add -A && git commit -m docs && git push': 'allow' });
    scratch.write({ 'changelog.js': '2' });
    await assertDecisions(scratch, { 'git commit -am x': 'deny' });
    scratch.git('commit', '-m', 'Untested', 'changelog.js');
    await assertDecisions(scratch, { 'git commit -am docs': 'allow', 'git commit -am docs && git push': 'deny' });
    scratch.write({ 'changelog.js': '3' });
    await runWitnessed(scratch, './run-tests');
    scratch.write({ 'README.md': '3', 'CHANGES.rst': '1' });
    await assertDecisions(scratch, { 'git commit -am x && git push': 'allow' });
  });

  it('are those that the config names', async () => {
    const receipts = { testCommands: ['./run-tests'], ignore: ['assets/'] };
    const scratch = gatedProject({ 'commit-gate': true, receipts }, { 'README.md': '1', 'assets/a.svg': '1' });
    scratch.write({ 'README.md': '2', 'assets/a.svg': '2' });
    await assertDecisions(scratch, { 'git commit -m x assets': 'allow', 'git commit -m x README.md': 'deny' });
  });

  it('do not make the stop gate send the agent back', async () => {
    const scratch = gatedProject({ 'stop-gate': true });
    const stop = async () => {
      const event = payload(scratch, 'claude/Stop', { last_assistant_message: 'All checks pass.' });
      return (await runRuntime(scratch, event)).stdout;
    };
    await prompt(scratch, 'Fix it');
    scratch.write({ 'README.md': '1' });
    assert.equal(await stop(), '');
    scratch.write({ a: '1' });
    assert.match(await stop(), /The reply says that tests pass/);
  });
});

describe('receipts and gates in PowerShell', () => {
  const call = (command: string) => ({ tool_name: 'PowerShell', tool_input: { command }, session_id: command });

  it('read its commands, also inside pwsh -Command', async () => {
    const scratch = gatedProject({ 'commit-gate': true }, { 'web/a': '1' });
    scratch.write({ 'web/a': '2' });
    const decide = async (command: string) => (await decisionOn(scratch, call(command))).decision;
    assert.equal(await decide(String.raw`& 'C:\Program Files\Git\cmd\git.exe' commit -am 'It''s done'`), 'deny');
    assert.equal(await decide('npm.cmd test && git add -A && git commit -m x'), 'allow');
    assert.equal(await decide('npm test; git commit -am x'), 'deny');
    await assertDecisions(scratch, { 'pwsh -c "git commit -am x"': 'deny' });

    const tests = {
      ...call('Set-Location .\\web; $env:CI = 1; npm test; echo "exit=$LASTEXITCODE"'),
      tool_use_id: 'a',
    };
    await runRuntime(scratch, payload(scratch, 'claude/PreToolUse.Bash', tests));
    await runRuntime(
      scratch,
      payload(scratch, 'claude/PostToolUse.Bash', { ...tests, tool_response: { stdout: 'exit=0\r\n' } }),
    );
    const { name, folder, status } = lastReceipt(scratch);
    assert.deepEqual({ name, folder, status }, { name: 'npm test', folder: 'web', status: 'pass' });
    assert.equal(await decide("git commit -am @'\nDon't\n'@"), 'allow');
    assert.equal(await decide('Set-Content web\\a 3; git commit -am x'), 'deny');
    await assertDecisions(scratch, { 'pwsh -c "Set-Content web/a 3; git commit -am x"': 'deny' });
  });

  it("check a pull request's body", async () => {
    const scratch = gatedProject({ 'pr-preflight': { requiredSections: ['Summary'], requireAck: false } });
    addRemote(scratch);
    const create = (body: string) => decisionOn(scratch, call(`gh pr create --title 'fix: a' --body ${body}`));
    assert.equal((await create("@'\n## Summary\nIt's fixed.\n'@")).decision, 'allow');
    assert.equal((await create('"Intro`n## Summary`nFixed."')).decision, 'allow');
    assert.match((await create("'Fixed.'")).reason, /Summary/);
  });
});
