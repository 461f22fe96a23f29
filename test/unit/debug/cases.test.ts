import assert from 'node:assert/strict';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { runCase } from '../../../src/debug/cases/run-case';
import { saveCase } from '../../../src/debug/cases/save';
import { loadInventory } from '../../../src/manifests/inventory';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { group, ran } from './project';

const FILES = {
  '.claude/settings.json': { hooks: { PreToolUse: [group('Write', '"$CLAUDE_PROJECT_DIR/guard.sh"')] } },
  'guard.sh': '#!/bin/sh\ngrep -q "$CLAUDE_PROJECT_DIR/example.txt" || exit 0\necho Protected >&2; exit 2\n',
};

describe('test cases', () => {
  it('are saved from a run, pass in another checkout, and fail when the hook breaks', async () => {
    const [first, second] = [new Scratch({ files: FILES }), new Scratch({ name: 'other', files: FILES })];
    assert.equal((await runCli(second, ['test'])).code, 1);
    const { json } = await runCli(first, [
      'run',
      '--event',
      'PreToolUse',
      '--tool',
      'Write',
      '--save',
      '../Guards it!',
      '--format',
      'json',
    ]);
    assert.equal(json.saved, '.claude/hook-tests/guards-it.json');
    assert.deepEqual(first.readJson(json.saved).expect, { outcome: 'blocked', exitCode: 2 });

    renameSync(first.path('.claude/hook-tests'), second.path('.claude/hook-tests'));
    const passing = await runCli(second, ['test', '--format', 'json']);
    assert.deepEqual([passing.code, passing.json.passed], [0, 1]);
    second.write({ 'guard.sh': FILES['guard.sh'].replace('exit 2', 'exit 1') });
    const failing = await runCli(second, ['test']);
    assert.equal(failing.code, 1);
    assert.match(
      failing.stdout,
      /Expected the outcome "blocked", got "proceed" \(Not blocked: exit 1[^]*0 passed, 1 failed/,
    );
  });

  it('expect what should happen, and not what a broken guard did', async () => {
    const scratch = new Scratch({ files: { ...FILES, 'guard.sh': FILES['guard.sh'].replace('exit 2', 'exit 1') } });
    const save = ['run', '--event', 'PreToolUse', '--tool', 'Write', '--save', 'guard'];
    const unsaid = await runCli(scratch, save);
    assert.match(unsaid.stderr, /guard\.sh does not work \(Not blocked: exit 1.*--expect/);
    assert.deepEqual([unsaid.code, scratch.exists('.claude/hook-tests')], [1, false]);

    await runCli(scratch, [...save, '--expect', 'blocked']);
    const failures = async () =>
      (
        await runCase(scratch.path('.claude/hook-tests/guard.json'), loadInventory(scratch.places), {
          env: scratch.env,
        })
      ).failures;
    assert.match((await failures()).join(), /Expected the outcome "blocked"/);
    scratch.write(FILES);
    assert.deepEqual(await failures(), []);
  });

  it('bring their own files, and then see nothing else of the working tree', async () => {
    const scratch = new Scratch({
      git: true,
      files: {
        '.claude/settings.json': {
          hooks: { PreToolUse: [group('', '"$(git rev-parse --show-toplevel)/tools/guard.sh"')] },
        },
        'tools/guard.sh':
          '#!/bin/sh\n. "$(dirname "$0")/lib.sh"\n[ -e UNLOCKED ] && exit 0\ntouch ran\nrefuse_if_marked\n',
        'tools/lib.sh': 'refuse_if_marked() { grep -q GENERATED "$CLAUDE_PROJECT_DIR/a, b.txt" && exit 2; }\n',
        'a, b.txt': 'GENERATED\n',
      },
    });
    const saveWith = (file: string) =>
      runCli(scratch, ['run', '--event', 'PreToolUse', '--save', 'marked', '--with', file]);
    assert.match((await saveWith('tools')).stderr, /tools is a folder\. Name each file/);
    await saveWith('a, b.txt');
    const saved = scratch.readJson('.claude/hook-tests/marked.json');
    assert.deepEqual([saved.files, saved.expect.outcome], [{ 'a, b.txt': 'GENERATED\n' }, 'blocked']);

    rmSync(scratch.path('ran'));
    scratch.write({ 'a, b.txt': 'plain\n', UNLOCKED: '' });
    assert.match((await runCli(scratch, ['test'])).stdout, /1 passed, 0 failed/);
    assert.deepEqual([scratch.read('a, b.txt'), scratch.exists('ran')], ['plain\n', false]);
  });

  const scratch = new Scratch({
    files: { ...FILES, '~/.claude/settings.json': { hooks: { PreToolUse: [group('', 'exit 2')] } } },
  });
  const write = {
    hook_event_name: 'PreToolUse',
    tool_name: 'Write',
    tool_input: { file_path: '${project}/example.txt' },
  };
  const read = { ...write, tool_name: 'Read' };
  const blocked = { payload: write, expect: { outcome: 'blocked', says: 'Protected' } };
  const cases: Record<string, [string | object, RegExp]> = {
    'saved on Windows': [`\uFEFF${JSON.stringify(blocked, null, '\t').replaceAll('\n', '\r\n')}`, /^$/],
    "in spite of the user's own hook": [{ payload: read, expect: { outcome: 'proceed', fires: false } }, /^$/],
    'in which nothing fires': [{ payload: read, expect: { outcome: 'proceed' } }, /No hook ran.*does not match "Read"/],
    'that expects silence': [{ payload: write, expect: { outcome: 'proceed', fires: false } }, /guard\.sh does/],
    'that expects other words': [{ ...blocked, expect: { outcome: 'blocked', says: 'Frozen' } }, /told "Frozen"/],
    'whose hook is gone': [
      { ...blocked, hook: { file: '.claude/settings.json', name: 'old.sh' } },
      /no PreToolUse hook named "old\.sh"/,
    ],
    'with a misspelt key': [
      { payload: write, expect: { outcome: 'blocked', exitcode: 2 } },
      /expect: Unrecognized key: "exitcode"/,
    ],
    'whose file leaves the project': [
      { ...blocked, files: { '../x': '' } },
      /"\.\.\/x" in "files" is not a path inside/,
    ],
    'whose files collide': [{ ...blocked, files: { a: '', 'a/b': '' } }, /could not be laid out/],
    'in UTF-16': [Buffer.from(`\uFEFF${JSON.stringify(blocked)}`, 'utf16le'), /UTF-16/],
  };
  for (const [name, [content, failure]] of Object.entries(cases)) {
    it(`judges a case ${name}`, async () => {
      scratch.write({ 'case.json': content });
      const { failures } = await runCase(scratch.path('case.json'), loadInventory(scratch.places), {
        env: scratch.env,
      });
      assert.match(failures.join(), failure);
    });
  }

  it('are not saved for a personal hook, or through a link out of the project', async () => {
    await assert.rejects(
      saveCase({ name: 'x', expected: 'same' }, await ran(scratch), scratch.project),
      /not shared with the project/,
    );
    const linked = new Scratch({ files: FILES });
    symlinkSync(linked.home, linked.path('.claude/hook-tests'));
    await assert.rejects(
      saveCase({ name: 'x', expected: 'same' }, await ran(linked, 'claude/PreToolUse.Write'), linked.project),
      /outside the project/,
    );
  });
});
