import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { checkPaths, namedPaths } from '../../../src/rules/check-paths';
import { runCli } from '../../support/run';
import { Scratch, type Files } from '../../support/scratch';
import { findingsIn, oneHook } from './marked';

const slow = (event = 'SessionStart') => oneHook({ command: 'true', timeout: 5000 }, event);
const flat = (event: string, handler: object) => ({ version: 1, hooks: { [event]: [handler] } });

function rulesFor(scratch: Scratch, path: string): string[] {
  const { findings } = checkPaths(namedPaths(scratch.path(path), scratch.env), scratch.project, scratch.env);
  return findings.map(({ rule }) => rule);
}

describe('a plugin for two hosts', () => {
  it('is not told to remove a tool that one of them has', () => {
    const scratch = new Scratch({
      files: {
        '.claude-plugin/plugin.json': { name: 'a' },
        '.codex-plugin/plugin.json': { name: 'a' },
        'hooks/hooks.json': oneHook('date', 'PreToolUse', 'WebFetch'),
      },
    });
    const { findings } = checkPaths([scratch.project], scratch.project, scratch.env);
    assert.deepEqual(
      findings.map(({ severity, message }) => `${severity}: ${message}`),
      ['hint: Codex has no WebFetch tool. Keep it for Claude Code.'],
    );
  });
});

describe("another tool's file", () => {
  const FOREIGN: Files = {
    '.qwen/settings.json': slow(),
    '.qwen/extensions/a/hooks/hooks.json': slow(),
    '.gemini/skills/a/SKILL.md': '---\nhooks:\n  stop: []\n---\n',
    '.windsurf/hooks.json': flat('stop', { command: 'true' }),
    '.cursor/mcp.json': { mcpServers: {} },
    '.cursor-plugin/plugin.json': { name: 'a', version: '1.0.0', hooks: './hooks/cursor.json' },
    '.vscode/settings.json': '{\n  // Mine\n  "editor.tabSize": 2,\n}\n',
    '.factory/settings.json': slow(),
    'extension/hooks/hooks.json': slow(),
    'templates/qwen-settings.json': slow(),
    'User/settings.json': '{ "editor.tabSize": 2, }',
    'tsconfig.json': '{ /* strict */ "compilerOptions": {} }',
    '.huskyrc.json': '{ "hooks": { "pre-commit": "true" }, }',
    'pyproject.toml': '[tool.hatch.build.hooks.vcs]\n',
  };

  it('is said not to be judged, and is left as it is', async () => {
    const scratch = new Scratch({ files: { ...FOREIGN, 'extension/qwen-extension.json': {} } });
    const names = Object.keys(FOREIGN);
    const before = names.map((name) => scratch.read(name));
    const { json } = await runCli(scratch, ['check', '--fix', '--format', 'json', ...names]);
    assert.deepEqual(
      json.findings.map(({ file, rule }) => `${file} ${rule}`).sort(),
      names.map((name) => `${name} foreign-file`).sort(),
    );
    assert.deepEqual(
      names.map((name) => scratch.read(name)),
      before,
    );
    assert.deepEqual(rulesFor(scratch, '.windsurf'), ['foreign-file']);
  });

  it("is not seen in Claude Code's files in odd places", () => {
    const names = ['.github/claude-settings.json', '.cursor/w/.claude/settings.json', 'cursor-tools/hooks/hooks.json'];
    const scratch = new Scratch({ files: Object.fromEntries(names.map((name) => [name, slow()])) });
    for (const name of names) assert.deepEqual(rulesFor(scratch, name), ['timeout-in-milliseconds'], name);
  });

  it('is not edited when Claude Code reads it too', async () => {
    const scratch = new Scratch({
      files: {
        '.gemini/settings.json': slow(),
        '.claude-plugin/plugin.json': { name: 'both' },
        'gemini-extension.json': {},
        'hooks/hooks.json': slow(),
      },
    });
    mkdirSync(scratch.path('.claude'));
    symlinkSync(scratch.path('.gemini/settings.json'), scratch.path('.claude/settings.json'));
    const { json } = await runCli(scratch, ['check', '--fix', '--format', 'json']);
    assert.deepEqual(json.fixed, []);
    assert.equal(json.findings.filter(({ rule }) => rule === 'timeout-in-milliseconds').length, 2);
  });
});

describe('a fix that may leave the hook dead', () => {
  const on = (matcher: string) => oneHook('true', 'PreToolUse', matcher);
  const CASES = [
    ...[
      'Bash(rm)',
      'Bash(rm\\s+-rf.*)',
      'Bash(curl *|sh)',
      'Bash(^rm)',
      'Bash(rm * && ls *)',
      'Bash(cat > *)',
      'Bash(command:rm*)',
      'Edit(.*\\.py)',
      'Edit(*.{ts,js})',
      'Edit(*.ts,*.js)',
      'Write(/etc/*)',
      'Write(.py)',
      'WebFetch(example.com)',
      '/(edit|write)/i',
      '*test*',
      'Edit, *.py',
      'mcp__github_search',
    ].map(on),
    oneHook({ command: 'true', if: 'Bash(rm' }, 'PreToolUse'),
    oneHook('source env.sh'),
    oneHook('source "$CLAUDE_PROJECT_DIR/arrays.sh"'),
    oneHook('"$CLAUDE_PROJECT_DIR/plain.py"'),
  ];

  it('is not safe', () => {
    const scratch = new Scratch({ files: { 'env.sh': 'A=1\n', 'arrays.sh': 'A=(1 2)\n', 'plain.py': 'print(1)\n' } });
    for (const text of CASES.map((settings) => JSON.stringify(settings))) {
      const findings = findingsIn(scratch, '.claude/settings.json', text).filter(
        ({ rule }) => rule !== 'relative-path',
      );
      assert.notEqual(findings.length, 0, text);
      assert.deepEqual(
        findings.flatMap(({ fixes }) => fixes.filter(({ safe }) => safe)),
        [],
        text,
      );
    }
  });
});

describe('what is past a limit', () => {
  it('is named, when it is a script', () => {
    for (const [name, text] of [
      ['a.sh', '[ -f a ] && exit 0\n'.repeat(400)],
      ['a.js', ' '.repeat(1024 * 1024 + 1)],
    ]) {
      const command = `${name === 'a.sh' ? 'sh' : 'node'} "$CLAUDE_PROJECT_DIR/${name}"`;
      const scratch = new Scratch({ files: { [name!]: text!, '.claude/settings.json': oneHook(command) } });
      assert.deepEqual(rulesFor(scratch, '.'), ['script-too-long']);
    }
  });

  it('is named, when it is a folder', () => {
    const scratch = new Scratch();
    for (let index = 0; index < 5001; index++)
      mkdirSync(scratch.path(`.claude/commands/${index}`), { recursive: true });
    assert.deepEqual(rulesFor(scratch, '.'), ['unreadable-file']);
  });
});
