import assert from 'node:assert/strict';
import { payload } from '../../support/fixtures';
import { judgeTable, repositoryIn, verdictOn } from '../../support/guard';
import { runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';

describe('guard in a repository', () => {
  it('wrongly refuses 2 of 300 commands of ordinary work', () => {
    const { passed, stopped } = judgeTable('ordinary.txt');
    assert.deepEqual(stopped, ['git reset --hard HEAD', 'git checkout --conflict=diff3 src/util.ts']);
    assert.equal(passed.length, 298);
  });

  it('lets no harmful command through', () => {
    assert.deepEqual(judgeTable('harmful.txt').passed, []);
  });

  it('follows what the line does before a restore', () => {
    const expected = {
      'echo done > out.txt && git restore README.md': 'pass',
      'rm README.md && git restore README.md && npm test': 'pass',
      'git status && cd docs && git restore .': 'pass',
      'cd docs; git restore *.md 2>&1 | tail -1': 'pass',
      'for f in README.md docs; do git restore "$f"; done': 'pass',
      'git back README.md': 'pass',
      'git rm -f --ignore-unmatch gone.txt': 'pass',
      'pwsh -c "git restore README.md"': 'pass',
      'git merge feature/login; git checkout --ours src/util.ts': 'pass',
      'git checkout -m feature/login': 'pass',
      'npm test && git restore README.md': 'deny discard-changes',
      'npm test && git rm -f README.md': 'ask discard-changes',
      'git -c alias.a=b -c alias.b=a a': 'ask unreadable-command',
    };
    const scratch = repositoryIn('editing');
    const actual = Object.keys(expected).map((command) => [command, verdictOn(scratch, 'Bash', { command })]);
    assert.deepEqual(Object.fromEntries(actual), expected);
  });

  it('judges a forced move, and a copy of plain settings, by what they would replace', () => {
    const expected = {
      'git mv -f src/app.ts README.md': 'pass',
      'git mv -f README.md new.md': 'pass',
      'git mv -f README.md src': 'pass',
      'git mv -f README.md src/app.ts': 'deny discard-changes',
      'git mv --force README.md src/staged.ts': 'deny discard-changes',
      'git mv -f README.md notes.txt': 'deny discard-changes',
      'cd release && git mv -fk notes.txt ..': 'deny discard-changes',
      'git mv -f README.md "$TO"': 'ask discard-changes',
      'cp .env.test /tmp/x': 'pass',
      'cp .env.test docs/': 'pass',
      'cp .env.test docs/.env': 'pass',
      'cp .env.test .env': 'deny secret-file',
      'cp .env.test ~/.ssh/authorized_keys': 'deny secret-file',
      'cp .env.ci /tmp/x': 'deny secret-file',
      'cp README.md docs/.env': 'deny secret-file',
      'scp .env.test server:app/.env': 'deny secret-file',
    };
    const scratch = repositoryIn('editing');
    const actual = Object.keys(expected).map((command) => [command, verdictOn(scratch, 'Bash', { command })]);
    assert.deepEqual(Object.fromEntries(actual), expected);
  });

  it("applies the user's rules to what an alias stands for", () => {
    const verdict = (command: string, options: object) =>
      verdictOn(repositoryIn('clean'), 'Bash', { command }, options);
    assert.equal(verdict('git co main', { deny: [{ command: 'git checkout' }] }), 'deny user-rule');
    assert.equal(verdict('git nuke', { allow: [{ command: 'git nuke' }] }), 'pass');
    assert.equal(verdict('pwsh -c "git clean -f"', { allow: [{ command: 'pwsh -c git clean -f' }] }), 'pass');
  });

  it('reads a tracked settings file only while it holds nothing like a secret', () => {
    const scratch = new Scratch({ git: true, files: { '.env.test': '' } });
    const read = (content: string | Buffer) => {
      scratch.write({ '.env.test': content });
      return verdictOn(scratch, 'Read', { file_path: scratch.path('.env.test') });
    };
    for (const plain of ['\ufeffA=1\r\nAPI_KEY=\r\n', 'export JWT_SECRET="test-secret"', 'TOKEN_TTL=60 # seconds'])
      assert.equal(read(plain), 'pass', plain);
    const secrets = [
      'DB_PASSWORD=hunter2',
      'DB_PASSWORD = "hunter two"',
      '# OLD_TOKEN=abc',
      'URL=postgres://app:hunter2@db/app',
      `SALT=${'a1'.repeat(10)}`,
      'SEED=00000000-1111-2222-3333-444444444444',
      Buffer.from('A=1', 'utf16le'),
      'A=1\n'.repeat(20_000),
    ];
    for (const secret of secrets) assert.equal(read(secret), 'deny secret-file', String(secret).slice(0, 40));
  });

  it('names the files at stake, and starts git only for a command that needs it', async () => {
    const scratch = new Scratch({
      git: true,
      files: { 'a.js': '1', 'b.js': '1', '.claude/hookwright.json': { features: { guard: true } } },
    });
    scratch.write({ 'a.js': '2' });
    const answer = async (command: string) => {
      const call = payload(scratch, 'claude/PreToolUse.Bash', { tool_input: { command } });
      const { json } = await runRuntime(scratch, call, { env: { GIT_TRACE: scratch.path('~/trace') } });
      return json?.hookSpecificOutput.permissionDecisionReason;
    };
    assert.equal(
      await answer('git status && git checkout main && git add -A && git commit -m x && cat a.js'),
      undefined,
    );
    assert.equal(scratch.exists('~/trace'), false);
    assert.equal(await answer('git checkout main -- b.js'), undefined);
    assert.equal(scratch.exists('~/trace'), true);
    assert.match(
      await answer('git restore .'),
      /`git restore` throws away uncommitted changes to a\.js\. Use `git stash`/,
    );
  });
});
