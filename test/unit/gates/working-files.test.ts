import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  linkSync,
  lstatSync,
  readdirSync,
  rmSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { checkoutOf } from '../../../base/checkout';
import { runGit } from '../../../base/git';
import { MAX_CHANGED_FILES, MAX_UNREAD_BYTES, WorkingFiles } from '../../../base/working-files';
import { hashesOf, readEvidence } from '../../../contract/evidence';
import { StateStore } from '../../../contract/state-store';
import { eventually } from '../../support/eventually';
import { payload } from '../../support/fixtures';
import { addRemote, assertDecisions, decisionOn, gatedProject, runWitnessed } from '../../support/gates';
import { runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';

const ourTree = (scratch: Scratch) =>
  new WorkingFiles(
    checkoutOf(scratch.project)!,
    scratch.env,
    hashesOf(StateStore.of(scratch.places), scratch.project),
  ).tree();

/** By git itself, in a copy of the index, as in the receipts of the first release. */
function gitsTree(scratch: Scratch): string {
  const script =
    'cp -p .git/index "$GIT_INDEX_FILE"; git add --all && git rm -q --cached --ignore-unmatch .claude/hookwright.json && git write-tree';
  const env = { ...scratch.env, GIT_INDEX_FILE: join(scratch.root, 'index') };
  return execFileSync('sh', ['-c', script], { cwd: scratch.project, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

const gitFolder = (scratch: Scratch) =>
  readdirSync(scratch.path('.git'), { recursive: true, encoding: 'utf8' }).map((name) => {
    const { size, mtimeMs } = lstatSync(scratch.path(`.git/${name}`));
    return `${name} ${size} ${mtimeMs}`;
  });

describe('the tree of the working files', () => {
  it('is the one that git would write, after any edits', async () => {
    const path = fc.constantFrom('a', 'a.b', 'd/a', 'd.txt', 'd/e/é f', 'd0', 'swap', 'swap/in', 'x.log');
    const step = fc.tuple(fc.constantFrom('lf', 'crlf', 'remove', 'chmod', 'link', 'add', 'commit'), path, fc.nat(9));
    const property = fc.asyncProperty(
      fc.constantFrom('false', 'true'),
      fc.array(step, { minLength: 8, maxLength: 12 }),
      async (autocrlf, steps) => {
        const scratch = new Scratch({ git: true, files: { a: '1\r\n', 'x.log': '', 'd/a': '1\n' } });
        scratch.write({ '.gitignore': '*.log\n' });
        scratch.git('config', 'core.autocrlf', autocrlf);
        for (const [action, file, number] of steps) {
          if (action === 'add') scratch.git('add', '--all');
          else if (action === 'commit') scratch.commit('Step');
          else {
            rmSync(scratch.path(file.startsWith('swap') ? 'swap' : file), { recursive: true, force: true });
            if (action !== 'remove') scratch.write({ [file]: `${number}${action === 'crlf' ? '\r\n' : '\n'}` });
            if (action === 'chmod') chmodSync(scratch.path(file), 0o755);
            if (action === 'link') {
              rmSync(scratch.path(file));
              symlinkSync(`target${number}`, scratch.path(file));
            }
          }
          assert.equal(await ourTree(scratch), gitsTree(scratch));
        }
      },
    );
    await fc.assert(property, { seed: 12, numRuns: 6, endOnFailure: true });
  });

  it('is that too with SHA-256, a repository inside, a sparse index and a name that is not UTF-8', async () => {
    const scratch = new Scratch({ files: { 'in/a': '1', 'out/b': '2' } });
    scratch.git('init', '--object-format=sha256');
    scratch.commit('First');
    scratch.git('sparse-checkout', 'set', '--sparse-index', 'in');
    scratch.git('init', '--object-format=sha256', 'in/inner');
    scratch.git('-C', 'in/inner', 'commit', '--allow-empty', '-m', 'Inner');
    if (process.platform === 'linux')
      writeFileSync(Buffer.concat([Buffer.from(scratch.path('caf')), Buffer.from([0xe9])]), '3');
    assert.equal(await ourTree(scratch), gitsTree(scratch));
  });

  it('reads a file once, and again when it changes behind an old date', async () => {
    const scratch = new Scratch({ git: true, files: { a: '1' } });
    const trace = join(scratch.root, 'trace');
    const reads = async () => {
      writeFileSync(trace, '');
      scratch.env.GIT_TRACE = trace;
      const tree = await ourTree(scratch);
      return { tree, hashed: scratch.read(trace).includes('update-index') };
    };
    const writeData = (data: string) => {
      scratch.write({ data });
      utimesSync(scratch.path('data'), 1000.5, 1000.5);
    };
    writeData('1');
    const first = await reads();
    await eventually(async () => assert.deepEqual(await reads(), { tree: first.tree, hashed: false }));
    writeData('2');
    assert.notEqual((await reads()).tree, first.tree);
  });

  it('is refused at once past the limit, and user and agent hear of it once', async () => {
    const scratch = gatedProject({ 'commit-gate': true });
    scratch.write({ 'data.bin': '' });
    truncateSync(scratch.path('data.bin'), MAX_UNREAD_BYTES + 1);
    const test = () =>
      runRuntime(scratch, payload(scratch, 'claude/PreToolUse.Bash', { tool_input: { command: './run-tests' } }));
    const { json } = await test();
    assert.match(json.systemMessage, /no receipt.*more than the 2048 MB.*data\.bin/);
    assert.equal(json.hookSpecificOutput.additionalContext, json.systemMessage);
    assert.equal((await test()).json, undefined);
    assert.equal((await decisionOn(scratch, 'git commit -am x')).decision, 'ask');
  });

  it('is refused with one file more than the limit, and the gate asks', async () => {
    const scratch = gatedProject({ 'commit-gate': true });
    // Links are quicker to make than files, and Windows allows a file about a thousand.
    for (let count = 0; count <= MAX_CHANGED_FILES; count++) {
      const first = `data/${Math.floor(count / 1000)}/0`;
      if (count % 1000 === 0) scratch.write({ [first]: '' });
      else linkSync(scratch.path(first), scratch.path(`${first}${count}`));
    }
    const call = payload(scratch, 'claude/PreToolUse.Bash', { tool_input: { command: './run-tests' } });
    assert.match((await runRuntime(scratch, call)).json.systemMessage, /no receipt.*50001 files.*more than the 50000/);
    assert.equal((await decisionOn(scratch, 'git commit -am x')).decision, 'ask');
  });
});

describe('a repository whose config names programs', () => {
  it('has none of them started and nothing written, and its filtered files pass the gate', async () => {
    const scratch = gatedProject(
      { 'commit-gate': true },
      { '.gitattributes': '*.enc filter=crypt diff=crypt\n', 'a.enc': 'one\n' },
    );
    scratch.write({
      '~/spy': '#!/bin/sh\necho "$0 $*" >> "$HOME/ran"\ntr a-z A-Z\n',
      'sub/.gitattributes': '* filter=inner\n',
      'sub/a': '1',
    });
    const spy = scratch.path('~/spy');
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Inner'], ['config', 'filter.inner.clean', spy]])
      scratch.git('-C', 'sub', ...args);
    scratch.git('config', 'filter.crypt.clean', spy);
    scratch.git('config', 'filter.crypt.required', 'true');
    scratch.git('add', '--renormalize', '.');
    scratch.commit('Filtered');
    addRemote(scratch);
    scratch.write({
      '.git/hooks/post-index-change': '#!/bin/sh\necho hook >> "$HOME/ran"\n',
      'a.enc': 'two\n',
      'b.enc': 'new\n',
      'sub/a': '2',
    });
    const withoutHarm = async (work: () => Promise<unknown>) => {
      const settings = ['core.fsmonitor', 'diff.external', 'diff.crypt.textconv', 'core.pager', 'filter.other.process'];
      scratch.write({
        '~/named': settings.map((key) => `[${key.replace(/\.(\w+)$/, ']\n$1')} = ${spy}\n`).join(''),
        '~/ran': '',
      });
      scratch.git('config', 'include.path', scratch.path('~/named'));
      const before = gitFolder(scratch);
      await work();
      assert.deepEqual([scratch.read('~/ran'), gitFolder(scratch)], ['', before]);
      scratch.git('config', '--unset', 'include.path');
    };

    await withoutHarm(async () => {
      await runWitnessed(scratch, './run-tests');
      await assertDecisions(scratch, { 'git add -A && git commit -m x': 'allow', 'git commit -am x': 'deny' });
      for (const args of [['status'], ['diff'], ['log', '-p'], ['ls-files', '--modified']])
        assert.equal((await runGit(scratch.project, scratch.env, args)).problem, undefined);
    });
    scratch.git('add', 'a.enc', 'b.enc');
    await withoutHarm(() => assertDecisions(scratch, { 'git commit -m x': 'allow' }));
    scratch.git('commit', '-m', 'Tested');
    await withoutHarm(() => assertDecisions(scratch, { 'git push': 'allow' }));
    scratch.write({ 'a.enc': 'six\n' });
    scratch.git('add', 'a.enc');
    await assertDecisions(scratch, { 'git commit -m x': 'deny' });
  });

  it('fetches nothing for a partial clone, and refuses a filter that it cannot turn off', async () => {
    const scratch = new Scratch({ git: true, files: { '~/spy': '#!/bin/sh\ntouch "$HOME/ran"\n' } });
    scratch.git('remote', 'add', 'origin', scratch.path('../missing.git'));
    scratch.git('config', 'remote.origin.promisor', 'true');
    scratch.git('config', 'remote.origin.uploadpack', scratch.path('~/spy'));
    assert.ok((await runGit(scratch.project, scratch.env, ['cat-file', 'blob', '1'.repeat(40)])).problem);
    assert.equal(scratch.exists('~/ran'), false);
    scratch.git('config', 'filter.a=b.clean', scratch.path('~/spy'));
    await assert.rejects(ourTree(scratch), /"filter\.a=b", which cannot be turned off/);
  });

  it("gives files in Git LFS their pointers' ids, and stores none of them", async () => {
    const scratch = gatedProject({ 'commit-gate': true });
    scratch.addTools('git-lfs');
    scratch.git('lfs', 'install', '--local');
    scratch.git('lfs', 'track', '*.bin');
    scratch.write({ 'old.bin': 'old', 'same.bin': 'same' });
    scratch.commit('Data');
    scratch.write({ 'old.bin': 'changed', 'same.bin': 'same', 'new.bin': Buffer.alloc(5000, 1), 'empty.bin': '' });
    const before = gitFolder(scratch);
    await runWitnessed(scratch, './run-tests');
    await assertDecisions(scratch, { 'git add . && git commit -m x': 'allow' });
    assert.deepEqual(gitFolder(scratch), before);
    assert.equal(readEvidence(StateStore.of(scratch.places))[0].tree, gitsTree(scratch));
    scratch.git('add', '.');
    await assertDecisions(scratch, { 'git commit -m x': 'allow' });
  });
});
