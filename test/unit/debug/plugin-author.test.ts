import assert from 'node:assert/strict';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { group } from './project';

const GUARDS = ['echo a', 'echo b', 'echo No >&2; exit 2'];
const FILES = {
  '.claude-plugin/plugin.json': { name: 'kit' },
  'hooks/hooks.json': { hooks: { PreToolUse: [group('Bash', ...GUARDS)] } },
  'sub/keep': '',
};
const WITH_CODEX = {
  ...FILES,
  '.codex-plugin/plugin.json': { name: 'kit', hooks: './hooks/codex.json' },
  'hooks/codex.json': {
    hooks: { PreToolUse: [group('apply_patch', 'grep -q "Begin Patch" && echo Patched >&2; exit 2')] },
  },
};

describe('a plugin that no host has enabled', () => {
  const cli = (scratch: Scratch, line: string) => runCli(scratch, line.split(' '));

  it('is explained once, with the way to try it', async () => {
    const { stdout } = await cli(new Scratch({ files: FILES }), 'explain --event PreToolUse');
    assert.equal(stdout.match(/is not enabled/g)!.length, 1);
    assert.equal(stdout.match(/hooks\/hooks\.json:\d+/g)!.length, GUARDS.length);
    assert.match(stdout, /add --file hooks\/hooks\.json\./);
  });

  it('passes the case that was saved from several of its hooks', async () => {
    const scratch = new Scratch({ files: FILES });
    await cli(scratch, 'run --event PreToolUse --file hooks/hooks.json --save guards');
    const saved = scratch.readJson('.claude/hook-tests/guards.json');
    assert.deepEqual([saved.hook, saved.expect], [{ file: 'hooks/hooks.json' }, { outcome: 'blocked' }]);
    scratch.write({ '.claude/hook-tests/unnamed.json': { ...saved, hook: undefined } });
    const { cases } = (await runCli(scratch, ['test', '--format', 'json'], { cwd: 'hooks' })).json;
    assert.deepEqual(cases[0].failures, []);
    assert.match(cases[1].failures[0], /^No hook ran\. The plugin kit (?!.*The plugin).* To test .* "hook\.file"\.$/);
  });

  it("runs for its file's host, on that host's sample, wherever the session started", async () => {
    const line = 'run --event PreToolUse --tool apply_patch --file hooks/codex.json --started-in sub --format json';
    const scratch = new Scratch({ files: WITH_CODEX });
    assert.equal((await cli(scratch, line)).json.outcome, 'blocked');
    assert.equal((await cli(scratch, 'explain --event Stop --file hooks/codex.json --format json')).json.host, 'codex');
  });

  it('is ported into the file that its manifest names', async () => {
    const scratch = new Scratch({ files: WITH_CODEX });
    const { json } = await cli(scratch, 'port --to codex --write --format json');
    assert.deepEqual([json.file, json.ported.length, json.notes.length], ['hooks/codex.json', GUARDS.length, 1]);
  });

  it('is not ported into a file that both hosts read', async () => {
    const scratch = new Scratch({ files: { ...FILES, '.codex-plugin/plugin.json': { name: 'kit' } } });
    assert.match((await cli(scratch, 'port --write')).stderr, /--into hooks\/codex-hooks\.json/);
    assert.equal((await cli(scratch, 'port --write --into hooks/hooks.json')).code, 2);
    const { json } = await cli(scratch, 'port --into hooks/own.json --format json');
    assert.equal(json.ported.length, GUARDS.length);
    assert.match(json.notes.at(-1), /set "hooks": "\.\/hooks\/own\.json" in \.codex-plugin\/plugin\.json/);
  });
});
