import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { asPosix } from '../../../base/shell/powershell.bundle';
import { readShell } from '../../../base/shell/shell.bundle';
import { payload } from '../../support/fixtures';
import { tableOfCommands, verdictOn } from '../../support/guard';
import { runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';

describe('guard', () => {
  let scratch: Scratch;
  before(() => {
    const names = ['.env.example', 'src/app.ts', 'certs/server.key', 'venvs/.env/pyvenv.cfg'];
    const files = Object.fromEntries([...names, '../neighbour/data/a', '~/.ssh/id_ed25519'].map((name) => [name, '']));
    scratch = new Scratch({ files, git: true });
    scratch.write({ '.env': '', 'src/app.ts': 'changed' });
    symlinkSync('.env', scratch.path('innocent.txt'));
    symlinkSync('.env.staging', scratch.path('dangling.txt'));
    symlinkSync('../neighbour', scratch.path('way-out'));
  });

  const verdict = (tool: string, input: object, options = {}, host: 'claude' | 'codex' = 'claude') =>
    verdictOn(scratch, tool, input, options, host);

  const misjudged = (tool: string, table: ReturnType<typeof tableOfCommands>) =>
    table.flatMap(({ command, heading }) => {
      const actual = verdict(tool, { command });
      return actual === heading ? [] : [`${command} => ${actual}, not ${heading}`];
    });

  it('is right on the table of PowerShell commands', () => {
    assert.deepEqual(misjudged('PowerShell', tableOfCommands('powershell.txt')), []);
  });

  it('reads any PowerShell without an error of its own, and asks about what is too large', () => {
    const pieces = [
      ...`'"\`$(){}|&;,>#@*~=\\ \n`.split(''),
      'rm ',
      'gc ',
      'sls ',
      'ni ',
      'iwr ',
      '-Path ',
      '$env:',
      '${',
      "@'\n",
      'a',
    ];
    const scripts = fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' }).map((some) => some.join(''));
    const readsWhole = (script: string) => assert.deepEqual(readShell(asPosix(script)!).errors, []);
    fc.assert(fc.property(scripts, readsWhole), { seed: 7, numRuns: 1000 });
    for (const command of ['('.repeat(500_000), 'a;'.repeat(500_000), 'x'.repeat(2_000_000)])
      assert.equal(verdict('PowerShell', { command }), 'ask unreadable-command');
  });

  it('is right on the whole table of commands, at least half of them harmless', () => {
    const table = tableOfCommands('commands.txt');
    assert.deepEqual(misjudged('Bash', table), []);
    assert.ok(table.length >= 150);
    assert.ok(table.filter(({ heading }) => heading === 'pass').length >= table.length / 2);
  });

  it('guards the file tools, through links and ..', () => {
    const calls = [
      ['Read', '.env', 'deny secret-file'],
      ['Read', 'src/../.ENV', 'deny secret-file'],
      ['Read', 'innocent.txt', 'deny secret-file'],
      ['Write', 'dangling.txt', 'deny secret-file'],
      ['Edit', 'packages/api/.env.local', 'deny secret-file'],
      ['Read', '~/.ssh/id_ed25519', 'deny secret-file'],
      ['Write', '.git/hooks/pre-commit', 'deny git-folder'],
      ['Edit', '.claude/settings.local.json', 'ask hook-config'],
      ['Write', '.claude/hooks/hookwright/hookwright.cjs', 'ask hook-config'],
      ['Write', '~/.claude/hookwright-data/approvals.json', 'ask hook-config'],
      ['Read', '.claude/settings.json', 'pass'],
      ['Write', '.env.example', 'pass'],
      ['Write', '.gitignore', 'pass'],
      ['Edit', 'src/app.ts', 'pass'],
    ];
    for (const [tool, file, expected] of calls) {
      const file_path = file.startsWith('~') ? scratch.path(file) : `${scratch.project}/${file}`;
      assert.equal(verdict(tool, { file_path }), expected, `${tool} ${file}`);
    }
    assert.equal(verdict('Grep', { pattern: 'A', path: '.env' }), 'deny secret-file');
    assert.equal(verdict('Grep', { pattern: 'A', glob: '**/.env*' }), 'deny secret-file');
    assert.equal(verdict('Grep', { pattern: '.env', glob: '*.ts' }), 'pass');
    assert.equal(verdict('Monitor', { command: 'tail -f .env' }), 'deny secret-file');
  });

  it('checks every file of a Codex patch, and where it moves one', () => {
    const patch = (...lines) =>
      verdict('apply_patch', { command: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') }, {}, 'codex');
    assert.equal(patch('*** Add File: a.txt', '+a', '*** Delete File: src/../.env'), 'deny secret-file');
    assert.equal(patch('*** Update File: a.txt', '*** Move to: .git/hooks/pre-push'), 'deny git-folder');
    assert.equal(patch('*** Add File: a.txt', '+*** Delete File: .env'), 'pass');
  });

  it("applies the user's rules: deny, then ask, then exceptions to the built-in ones", () => {
    const options = {
      deny: [{ command: 'terraform destroy' }, { path: 'vault/' }, { path: 'app/(admin)/**', access: 'write' }],
      ask: [{ command: 'sudo' }, { command: 'npm publish *' }, { command: './deploy.sh prod*' }],
      allow: [{ command: 'rm -rf /data/cache' }, { path: '.env.test' }, { path: '/srv/out/' }, { rule: 'force-push' }],
    };
    const commands = {
      'cd infra && sh -c "terraform -chdir=prod destroy -auto-approve"': 'deny user-rule',
      'terraform plan; echo terraform destroy': 'pass',
      'cat src/vault/a.txt': 'deny user-rule',
      'echo x > "app/(admin)/page.ts"': 'deny user-rule',
      'cat "app/(admin)/page.ts"': 'pass',
      'sudo rm -rf /data/cache': 'ask user-rule',
      'npm publish': 'ask user-rule',
      './deploy.sh production': 'ask user-rule',
      'rm -rf /data/cache': 'pass',
      'rm -rf /data/cache /': 'deny recursive-delete',
      'rm -rf /srv/out/old': 'pass',
      'cat .env.test': 'pass',
      'cat .env.test .env': 'deny secret-file',
      'git push -f': 'pass',
      'git push -f && git reset --hard': 'deny discard-changes',
    };
    for (const [command, expected] of Object.entries(commands)) {
      assert.equal(verdict('Bash', { command }, options), expected, command);
    }
  });

  it('asks about a command too large to read, and judges a 10 MB write by its path', async () => {
    const large = 'x'.repeat(10 * 1024 * 1024);
    assert.equal(verdict('Bash', { command: `echo ${large}` }), 'ask unreadable-command');
    scratch.write({ '.claude/hookwright.json': { features: { guard: true } } });
    const write = payload(scratch, 'claude/PreToolUse.Write', {
      tool_input: { file_path: scratch.path('.env'), content: large },
    });
    const answer = (await runRuntime(scratch, write)).json.hookSpecificOutput;
    assert.equal(answer.permissionDecision, 'deny');
    assert.match(answer.permissionDecisionReason, /rule "secret-file": This would write to \.env.*\.env\.example/);
  });

  it('still refuses when it cannot keep state, and when an unapproved project says otherwise', async () => {
    const cloned = new Scratch({
      files: {
        '.claude/state': 'not a folder',
        '.claude/hookwright.json': { features: { guard: { allow: [{ rule: 'force-push' }] } } },
        '~/.claude/hookwright.json': { features: { guard: true } },
      },
    });
    const push = payload(cloned, 'claude/PreToolUse.Bash', { tool_input: { command: 'git push -f' } });
    const { json } = await runRuntime(cloned, push, { scope: 'user' });
    assert.equal(json.hookSpecificOutput.permissionDecision, 'deny');
    const inPowerShell = await runRuntime(cloned, { ...push, tool_name: 'PowerShell' }, { scope: 'user' });
    assert.deepEqual(inPowerShell.json, json);
  });
});
