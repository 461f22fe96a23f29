import assert from 'node:assert/strict';
import { readEvidence } from '../../../contract/evidence';
import { StateStore } from '../../../contract/state-store';
import {
  addRemote,
  assertDecisions,
  decisionOn,
  gatedProject,
  runWitnessed,
  TESTED_PROJECT,
} from '../../support/gates';
import { run } from '../../support/run';
import { Scratch } from '../../support/scratch';

const statuses = (scratch: Scratch) =>
  readEvidence(StateStore.of(scratch.places))
    .map(({ status }) => status)
    .reverse();

describe('commit-gate in everyday work', () => {
  it('takes a first commit, with caches and uncommitted hooks left out, and its advice works', async () => {
    const features = { 'commit-gate': true, receipts: { testCommands: ['./run-tests'] } };
    const scratch = new Scratch({ files: { ...TESTED_PROJECT, '.claude/hookwright.json': { version: 1, features } } });
    scratch.git('init', '--initial-branch=main');
    await runWitnessed(scratch, 'mkdir __pycache__ && touch __pycache__/a.pyc && ./run-tests');
    await assertDecisions(scratch, {
      'git add answer.txt run-tests && git commit -m first': 'allow',
      'git add -A && git commit -m first': 'allow',
    });
    scratch.git('add', 'answer.txt', 'run-tests');
    scratch.git('commit', '-m', 'First');

    scratch.write({ wanted: '1', notes: '1' });
    scratch.git('add', 'wanted');
    const { reason } = await decisionOn(scratch, 'git commit -m part');
    assert.match(reason, /what is going out: notes\./);
    await run(scratch, 'sh', ['-c', /`(git stash push.*?)`/.exec(reason)![1]]);
    assert.deepEqual(
      ['wanted', 'notes', '.claude/hookwright.json'].map((file) => scratch.exists(file)),
      [true, false, true],
    );
    await runWitnessed(scratch, './run-tests');
    assert.equal((await decisionOn(scratch, 'git commit -m part')).decision, 'allow');
  });

  it('reads the command lines that agents write, and keeps worktrees apart', async () => {
    const scratch = gatedProject({ 'commit-gate': true });
    addRemote(scratch);
    scratch.write({ a: '1' });
    await runWitnessed(scratch, './run-tests; echo $?');
    scratch.commit('Tested');
    scratch.git('worktree', 'add', '.claude/worktrees/other');
    await assertDecisions(scratch, {
      'echo text > ../message && git commit -aF ../message': 'allow',
      'cd "$(git rev-parse --show-toplevel)" && git commit -am x': 'allow',
      'B=$(git branch --show-current); git push -u origin "$B"': 'allow',
      'git tag -a v1 -m release && git push origin v1': 'allow',
      'git branch -M trunk && gh auth status && git push -u origin trunk': 'allow',
      'gh pr checkout 1 && git push': 'deny',
      'git -C .claude/worktrees/other commit -am x': 'deny',
    });
  });

  it('lets a failure stand until its own tests have passed', async () => {
    const pytest = '#!/bin/sh\nexit $(cat "$HOME/code")\n';
    const scratch = gatedProject({ 'commit-gate': true }, { pytest, 'api/keep': '' });
    const exits = (code: number, command: string) => {
      scratch.write({ '~/code': String(code) });
      return runWitnessed(scratch, command);
    };
    await exits(4, './pytest misspelt.py');
    await exits(1, 'cd api && ../pytest -x');
    await exits(0, './pytest');
    await exits(0, 'cd api && ../pytest -k one');
    assert.match((await decisionOn(scratch, 'git commit -m x')).reason, /failed.*\(`\.\.\/pytest -x` in api\)/s);
    await exits(0, 'cd api && ../pytest -q');
    assert.equal((await decisionOn(scratch, 'git commit -m x')).decision, 'allow');
    assert.deepEqual(statuses(scratch), ['unknown', 'fail', 'pass', 'pass', 'pass']);
  });
});
