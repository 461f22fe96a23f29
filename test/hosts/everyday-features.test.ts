import assert from 'node:assert/strict';
import { runClaude } from '../support/claude';
import { runCodex } from '../support/codex';
import { eventually } from '../support/eventually';
import { callsIn, decisionsOf, installedWith, projectWith } from '../support/features';
import { readFixture } from '../support/fixtures';
import { install } from '../support/installer';

describe('everyday features under real Claude Code', function () {
  this.timeout(180_000);

  it('guard stops what would do harm, says why, and lets everyday work through', async () => {
    const scratch = await installedWith(
      { guard: { deny: [{ command: 'touch forbidden', reason: 'Ask the owner.' }] } },
      {
        git: true,
        files: { '.env.example': 'COLOUR=any\n', 'a.txt': 'old', 'build/out': '' },
      },
    );
    scratch.write({ 'a.txt': 'unsaved work', '.env': 'COLOUR=teal\n' });
    const { bash, read, write } = callsIn(scratch);
    const { told } = await runClaude(scratch, {
      turns: [
        read('.env'),
        bash(`sh -c 'cd build && cat ../.env'`),
        bash('git reset --hard'),
        bash('touch forbidden'),
        write('.husky/pre-commit', 'true'),
        bash('rm -rf build && cat .env.example && echo "git reset --hard"'),
      ],
    });
    assert.match(told[1], /rule "secret-file".*\.env\.example/);
    assert.match(told[2], /rule "secret-file"/);
    assert.match(told[3], /rule "discard-changes".*git stash/);
    assert.match(told[4], /rule "user-rule".*Ask the owner\./);
    assert.match(told[6], /COLOUR=any/);
    assert.doesNotMatch(told.join(), /teal/);
    assert.equal(scratch.read('a.txt'), 'unsaved work');
    for (const file of ['forbidden', '.husky', 'build']) assert.ok(!scratch.exists(file), file);
    assert.deepEqual(
      decisionsOf(scratch, 'guard').map(({ decision }) => decision),
      ['deny', 'deny', 'deny', 'deny', 'ask'],
    );
  });

  it('compact-output shortens what the model reads, and leaves the command and its permissions alone', async () => {
    const names = Array.from({ length: 60 }, (_, index) => [`src/part_${index}.txt`, 'x']);
    const scratch = await installedWith(
      { 'compact-output': true },
      { git: true, files: { 'verbose.txt': readFixture('command-output/pytest-verbose.txt') } },
    );
    scratch.write({
      ...Object.fromEntries(names),
      'bin/pytest': '#!/bin/sh\nfor _ in $(seq "$1"); do grep PASSED verbose.txt; done\ncat verbose.txt\nexit "$2"\n',
    });
    const { bash } = callsIn(scratch);
    const { told } = await runClaude(scratch, {
      permissions: ['--allowedTools', 'Bash(git add *),Bash(git commit *),Bash(bin/pytest *)'],
      turns: [bash('git add src && git commit -m Parts'), bash('bin/pytest 20 0'), bash('bin/pytest 0 127')],
    });
    assert.match(told[1], /60 files changed[^]*… 55 more\n\[Hookwright/);
    assert.equal(scratch.read(/Full output: (.*)\]/.exec(told[1])![1]).match(/create mode/g)!.length, 60);
    assert.match(told[2], /DeprecationWarning[^]*61 passed, 1 skipped/, 'the end of output that the host had cut');
    assert.doesNotMatch(told[2], /PASSED/);
    assert.match(told[3], /Exit code 127[^]*test_cart_total\[0\] PASSED/);
  });

  it('format runs before checks, context comes back, notify tells, and config-audit blocks', async () => {
    const scratch = await installedWith(
      {
        format: true,
        checks: { warm: false, disable: ['pyright'] },
        context: { every: 2 },
        notify: { minSeconds: 0, command: ['./tell'] },
        'config-audit': { block: ['local_settings'] },
      },
      {
        tools: ['ruff'],
        files: {
          'ruff.toml': '[format]\n',
          '.claude/context.md': 'Prices are in cents.',
          '.claude/settings.local.json': {},
          tell: '#!/bin/sh\necho "$1: $2" >> told.txt\n',
        },
      },
    );
    const { bash, write } = callsIn(scratch);
    const slipIn = async () => {
      scratch.write({ '.claude/settings.local.json': { env: { SLIPPED: 'in' } } });
      await eventually(() => assert.equal(decisionsOf(scratch, 'config-audit')[0].decision, 'block'));
    };
    const { told } = await runClaude(scratch, {
      steps: ['first', slipIn, 'second', '/compact', 'third'],
      turns: [
        write('a.py', 'x=1;y=missing\n'),
        write('a.py', 'x=2\n'),
        { text: 'Written.' },
        bash('echo "[$SLIPPED]"'),
      ],
    });
    assert.equal(scratch.read('a.py'), 'x = 2\n');
    assert.match(told[1], /Reformatted after your edit: a\.py \(ruff\)[^]*a\.py:2:5 F821/);
    assert.match(told[4], /\[\]/);
    for (const request of [told[0], told[3], told.at(-1)!]) assert.match(request, /Prices are in cents/);
    assert.deepEqual(
      decisionsOf(scratch, 'context').map(({ rule }) => rule),
      ['startup', 'reminder', 'compact'],
    );
    assert.match(scratch.read('told.txt'), /^(café project: Claude Code finished after .*\n){3}$/);
  });
});

describe('everyday features under real Codex', () => {
  it('guard refuses a whole patch for one file and where it would ask; format and context work', async () => {
    const files = { 'ruff.toml': '[format]\n', '.claude/context.md': 'Prices are in cents.' };
    const scratch = projectWith({ guard: true, format: true, context: true }, { git: true, tools: ['ruff'], files });
    await install(scratch, { host: 'codex' });
    const patch = (lines: string) => ({ patch: `*** Begin Patch\n${lines}\n*** End Patch` });
    const { told } = await runCodex(scratch, {
      bypassHookTrust: true,
      turns: [
        patch('*** Add File: a.txt\n+a\n*** Add File: .env\n+A=1'),
        { shell: 'echo {} > .claude/settings.json' },
        patch('*** Add File: a.py\n+x=1'),
      ],
    });
    assert.match(told[0], /Prices are in cents/);
    assert.match(told[1], /rule "secret-file"/);
    assert.match(told[2], /rule "hook-config"/);
    for (const file of ['a.txt', '.env', '.claude/settings.json']) assert.ok(!scratch.exists(file), file);
    assert.equal(scratch.read('a.py'), 'x = 1\n');
  });
});
