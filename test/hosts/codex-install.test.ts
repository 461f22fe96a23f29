import assert from 'node:assert/strict';
import { listCodexHooks, runCodex } from '../support/codex';
import { gatedProject } from '../support/gates';
import { install } from '../support/installer';
import { runCli } from '../support/run';

const patch = (files: Record<string, string>) => ({
  patch: `*** Begin Patch\n${Object.entries(files)
    .map(([file, line]) => `*** Add File: ${file}\n+${line}\n`)
    .join('')}*** End Patch\n`,
});

describe('the runtime under real Codex', () => {
  it('loads with no warning, and keeps its trust hashes whatever features are on', async () => {
    const scratch = gatedProject({});
    const { stdout } = await runCli(scratch, ['install', '--host', 'codex']);
    assert.match(stdout, /until they are trusted in \/hooks/);
    await install(scratch, { host: 'codex', scope: 'user' });
    const before = await listCodexHooks(scratch);
    assert.deepEqual([before.warnings, before.errors], [[], []]);
    assert.deepEqual(new Set(before.hooks.map(({ trustStatus }) => trustStatus)), new Set(['untrusted']));
    assert.equal(before.hooks.length, 18);
    await install(scratch, { host: 'codex', switches: { guard: true, 'pr-preflight': true, trace: false } });
    assert.deepEqual((await listCodexHooks(scratch)).hooks, before.hooks);
  });

  it('from a subfolder: reports Ruff errors of a two-file patch, and the guard and a gate stop it', async () => {
    const scratch = gatedProject({ checks: true, guard: true, 'commit-gate': true }, { 'sub/keep': '' });
    scratch.addTools('ruff');
    await install(scratch, { host: 'codex' });
    const { told } = await runCodex(scratch, {
      cwd: 'sub',
      sandbox: 'danger-full-access',
      turns: [
        patch({ 'one.py': 'x = missing_one', 'two.py': 'y = missing_two' }),
        patch({ '.env': 'A=1' }),
        { shell: 'rm one.py two.py' },
        { shell: 'cd .. && ./run-tests' },
        { shell: 'git add -A && git commit -m unproven' },
        { shell: 'cd .. && ./run-tests; echo "exit=$?"' },
        { shell: 'git add -A && git commit -m proven' },
      ],
    });
    assert.ok(!scratch.exists('sub/.env'));
    assert.match(told[5], /of unknown outcome.*echo "exit=\$\?"/s);
    assert.equal(scratch.git('log', '--format=%s'), 'proven\nFirst commit');
    assert.match(told[1], /Success\. Updated/);
    assert.match(told[1], /one\.py:1:5 F821/);
    assert.match(told[1], /two\.py:1:5 F821/);
  });

  it('in a worktree that has no copy of the runtime, keeps state there, and blocks an unproven claim', async () => {
    const scratch = gatedProject({ 'design-gate': { paths: ['*.py'] }, 'stop-gate': true });
    scratch.git('worktree', 'add', '-b', 'topic', '../work tree');
    await runCli(scratch, ['install', '--host', 'codex'], { cwd: '../work tree' });
    assert.ok(scratch.exists('.codex/hooks.json') && !scratch.exists('../work tree/.claude/hooks'));
    const { told } = await runCodex(scratch, {
      cwd: '../work tree',
      turns: [
        patch({ 'a.txt': 'a', 'b.py': 'b = 1' }),
        patch({ 'a.txt': 'a' }),
        { text: 'The tests pass.' },
        { text: 'The tests pass.' },
      ],
    });
    assert.match(told[1], /Branch topic has no design/);
    assert.match(told[3], /The reply says that tests pass/);
    assert.equal(told.length, 4);
    assert.match(scratch.read('../work tree/.claude/state/log/events.jsonl'), /"host":"codex"/);
    assert.ok(scratch.exists('../work tree/.claude/state/turn_durations.json'));
  });
});
