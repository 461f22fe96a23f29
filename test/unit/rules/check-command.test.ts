import assert from 'node:assert/strict';
import { statSync, symlinkSync } from 'node:fs';
import { features } from '../../../hooks-runtime/features/list';
import { checkPaths } from '../../../src/rules/check-paths';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { oneHook } from './marked';

const SETTINGS = '.claude/settings.json';
const BROKEN = oneHook({ command: '$CLAUDE_PROJECT_DIR/run.sh', timeout: 5000 }, 'PostTooluse');
const CRLF_SCRIPT = Buffer.from('#!/bin/sh\r\nexit 0\r\n');
const rulesIn = (scratch: Scratch) =>
  checkPaths([scratch.project], scratch.project, scratch.env).findings.map(({ rule }) => rule);

describe('hookwright check', () => {
  it('gives the same finding as text, JSON and SARIF, for the project alone', async () => {
    const scratch = new Scratch({
      files: { [SETTINGS]: oneHook('node "$CLAUDE_PROJECT_DIR/gone\x1b.js"'), '~/.claude/settings.json': '{' },
    });
    const [text, coloured, json, sarif] = await Promise.all([
      runCli(scratch, ['check']),
      runCli(scratch, ['check'], { env: { FORCE_COLOR: '1' } }),
      runCli(scratch, ['check', '--format', 'json']),
      runCli(scratch, ['check', '--format', 'sarif']),
    ]);
    assert.deepEqual([text.code, json.code, sarif.code], [1, 1, 1]);
    const [headline, excerpt, carets] = text.stdout.split('\n');
    assert.match(headline!, /^\.claude\/settings\.json:8:30: error \[missing-script\] gone\\u001b\.js does not exist/);
    assert.equal(carets!.indexOf('^'), excerpt!.indexOf('\\"$CLAUDE'));
    assert.ok(!text.stdout.includes('\x1b') && coloured.stdout.includes('\x1b[1;31merror'));
    const [{ file, line, column, severity, rule }, another] = json.json.findings;
    assert.deepEqual(
      [file, line, column, severity, rule, another],
      [SETTINGS, 8, 30, 'error', 'missing-script', undefined],
    );
    const [{ results, tool }] = sarif.json.runs;
    assert.equal(tool.driver.rules[results[0].ruleIndex].id, 'missing-script');
    const { artifactLocation, region } = results[0].locations[0].physicalLocation;
    assert.deepEqual([artifactLocation.uri, region.startLine, region.startColumn], [SETTINGS, 8, 30]);
  });

  it('reports a hookwright.json that nothing reads, and no other', () => {
    const config = { version: 1, features: { guard: true } };
    assert.deepEqual(rulesIn(new Scratch({ files: { 'hookwright.json': config } })), ['misplaced-config']);
    const scratch = new Scratch({ files: { '.claude/hookwright.json': config, '~/.claude/hookwright.json': config } });
    const { claudeHome } = scratch.places;
    assert.deepEqual(rulesIn(scratch), []);
    assert.deepEqual(checkPaths([scratch.path('~/.claude/hookwright.json')], claudeHome, scratch.env).findings, []);
  });

  it("lets a file's env count only for the files that are loaded with it", () => {
    const env = { CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1' };
    const scratch = new Scratch({
      files: { 'a.json': { env }, 'b.json': oneHook('./run.sh'), 'run.sh': '#!/bin/sh\n' },
    });
    const together = () =>
      checkPaths([scratch.path('a.json'), scratch.path('b.json')], scratch.project, scratch.env).findings;
    assert.deepEqual(
      together().map(({ rule }) => rule),
      ['relative-path'],
    );
    scratch.write({ '.claude/settings.local.json': { env } });
    assert.deepEqual(together(), []);
  });

  it('fixes settings and scripts, and keeps every other byte', async () => {
    const saved = (settings: object) => `\uFEFF${JSON.stringify(settings, null, '\t').replaceAll('\n', '\r\n')}`;
    const scratch = new Scratch({ files: { [SETTINGS]: saved(BROKEN), 'run.sh': CRLF_SCRIPT } });
    const { code, json } = await runCli(scratch, ['check', '--fix', '--strict', '--format', 'json']);
    assert.deepEqual([code, json.findings, json.fixed.length], [0, [], 5]);
    assert.equal(scratch.read(SETTINGS), saved(oneHook({ command: '"$CLAUDE_PROJECT_DIR/run.sh"', timeout: 5 })));
    assert.equal(scratch.read('run.sh'), '#!/bin/sh\nexit 0\n');
    assert.equal(statSync(scratch.path('run.sh')).mode & 0o777, 0o755);
  });

  it('changes nothing outside the project through a link, and prints no secret', async () => {
    const token = `ghp_${'aB3'.repeat(12)}`;
    const outside = JSON.stringify(BROKEN);
    const scratch = new Scratch({
      files: {
        [SETTINGS]: oneHook(`"$CLAUDE_PROJECT_DIR/run.sh" ${token}`),
        '~/private': CRLF_SCRIPT,
        '~/other.json': outside,
      },
    });
    symlinkSync(scratch.path('~/private'), scratch.path('run.sh'));
    symlinkSync(scratch.path('~/other.json'), scratch.path('.claude/settings.local.json'));
    const { code, stdout } = await runCli(scratch, ['check', '--fix']);
    assert.equal(code, 1);
    assert.deepEqual([scratch.read('~/private'), scratch.read('~/other.json')], [CRLF_SCRIPT.toString(), outside]);
    assert.equal(statSync(scratch.path('~/private')).mode & 0o111, 0);
    assert.ok(stdout.includes('committed-secret') && !stdout.includes(token.slice(0, 10)));
  });

  it("checks the repository's project from a subfolder", async () => {
    const scratch = new Scratch({ files: { [SETTINGS]: '{', 'web/a.txt': '' }, git: true });
    const { json } = await runCli(scratch, ['check', '--format', 'json'], { cwd: scratch.path('web') });
    assert.deepEqual(json.files, [scratch.path(SETTINGS)]);
  });

  it('reports a fault once in a file that both hosts read', () => {
    const plugin = { name: 'p' };
    const hooks = oneHook({ command: 'true', timeout: 5000 });
    const files = {
      '.claude-plugin/plugin.json': plugin,
      '.codex-plugin/plugin.json': plugin,
      'hooks/hooks.json': hooks,
    };
    assert.deepEqual(rulesIn(new Scratch({ files })), ['timeout-in-milliseconds']);
  });

  it('refuses a path that does not exist', async () => {
    const { code, stderr } = await runCli(new Scratch(), ['check', 'nowhere.json']);
    assert.equal(code, 1);
    assert.match(stderr, /nowhere\.json does not exist/);
  });

  it("lets the project's config switch a rule off, or back on over the user's", () => {
    const scratch = new Scratch({ files: { [SETTINGS]: oneHook({ command: 'true', timeout: 5000 }) } });
    scratch.write({ '~/.claude/hookwright.json': { rules: { 'timeout-in-milliseconds': 'off' } } });
    assert.deepEqual(rulesIn(scratch), []);
    scratch.write({ '.claude/hookwright.json': { rules: { 'timeout-in-milliseconds': 'on' } } });
    assert.deepEqual(rulesIn(scratch), ['timeout-in-milliseconds']);
  });

  it('validates hookwright.json', () => {
    const marked = (config: string | Buffer) => {
      const scratch = new Scratch({ files: { '.claude/hookwright.json': config } });
      const { findings } = checkPaths([scratch.project], scratch.project, scratch.env);
      return findings.map(({ rule, range }) => `${rule} ${config.slice(range.start, range.end).toString()}`);
    };
    assert.deepEqual(
      marked('{ // note\n"features": { "trase": true, "turns": 3 }, "rules": { "stop-lop": "off" }, }'),
      ['unknown-config-key "trase"', 'invalid-config 3', 'unknown-config-key "stop-lop"'],
    );
    assert.deepEqual(marked('{ "version": 1 "rules": {} }'), ['config-syntax "']);
    assert.deepEqual(marked(Buffer.from('\uFEFF{}', 'utf16le')), ['invalid-config ']);
  });

  it('finds nothing in our own registrations, until they drift or lose their runtime', async () => {
    const scratch = new Scratch({ git: true });
    await runCli(scratch, ['install', '--host', 'all']);
    assert.deepEqual(rulesIn(scratch), []);
    scratch.write({
      '.claude/hookwright.json': { features: Object.fromEntries(features.map(({ id }) => [id, true])) },
    });
    // Codex's registration cannot drift, but the runtime that it starts lacks those features' code.
    assert.deepEqual(rulesIn(scratch).toSorted(), ['registration-drift', 'runtime-missing']);
    for (const scope of ['project', 'local']) await runCli(scratch, ['install', '--scope', scope]);
    assert.deepEqual(rulesIn(scratch), []);
    scratch.git('clean', '-fd', '.claude/hooks');
    assert.deepEqual(rulesIn(scratch), ['runtime-missing', 'runtime-missing']);
  });

  it('searches a named folder that is no project, and refuses a script', async () => {
    const dead = oneHook('true', 'PreToolUse', 'bash');
    const scratch = new Scratch({
      files: {
        'all/plugins/a/hooks/hooks.json': dead,
        'all/skills/s/SKILL.md': '---\nhooks:\n  Stpo: []\n---\n',
        'all/skills/plain/SKILL.md': '---\nname: plain\n---\n',
        'all/web/.claude/settings.json': dead,
        'all/templates/settings.strict.json': dead,
        'all/templates/app-settings.json': '{ /* not ours */ }',
        'all/node_modules/x/hooks/hooks.json': dead,
        'all/.windsurf/hooks.json': dead,
        'run.sh': 'exit 0\n',
      },
    });
    const [folder, script] = await Promise.all([
      runCli(scratch, ['check', 'all', '--format', 'json']),
      runCli(scratch, ['check', 'run.sh']),
    ]);
    const expected = [
      'all/plugins/a/hooks/hooks.json',
      'all/skills/s/SKILL.md',
      'all/templates/settings.strict.json',
      'all/web/.claude/settings.json',
    ];
    assert.deepEqual([folder.code, folder.json.files.toSorted(), folder.json.findings.length], [1, expected, 4]);
    assert.equal(script.code, 1);
    assert.match(script.stderr, /run\.sh is a script/);
  });

  it('reports a settings file that is a broken link', () => {
    const scratch = new Scratch({ files: { '.claude/CLAUDE.md': '' } });
    symlinkSync('../gone.json', scratch.path(SETTINGS));
    assert.deepEqual(rulesIn(scratch), ['unreadable-file']);
  });

  it("finds misplaced hooks in a marketplace's plugin", () => {
    const scratch = new Scratch({
      files: {
        '.claude-plugin/marketplace.json': { plugins: [{ name: 'a', source: './a' }] },
        'a/.claude-plugin/plugin.json': { name: 'a' },
        'a/.claude-plugin/hooks.json': oneHook('true'),
      },
    });
    assert.deepEqual(rulesIn(scratch), ['unread-file']);
  });

  it('never respells two events into one key', async () => {
    const scratch = new Scratch({ files: { '.codex/hooks.json': { hooks: { stop: [], STOP: [] } } } });
    await runCli(scratch, ['check', '--fix']);
    assert.deepEqual(scratch.readJson('.codex/hooks.json'), { hooks: { Stop: [], STOP: [] } });
  });
});
