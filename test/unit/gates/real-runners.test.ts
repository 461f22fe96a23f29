import assert from 'node:assert/strict';
import { readEvidence } from '../../../contract/evidence';
import { StateStore } from '../../../contract/state-store';
import { gatedProject, runWitnessed } from '../../support/gates';

describe('receipts of real runners', () => {
  it('pass and fail with pytest and npm test', async () => {
    const scratch = gatedProject(
      {},
      {
        '.gitignore': '__pycache__\n',
        'test_answer.py': 'def test_answer():\n    assert open("answer.txt").read() == "42\\n"\n',
        'package.json': { scripts: { test: 'exit 1' } },
      },
    );
    scratch.addTools('npm');
    await runWitnessed(scratch, 'python3 -m pytest -q');
    await runWitnessed(scratch, 'npm test --offline --no-update-notifier');
    assert.deepEqual(
      readEvidence(StateStore.of(scratch.places)).map(({ status, exitCode }) => [status, exitCode]),
      [
        ['fail', 1],
        ['pass', 0],
      ],
    );
  });
});
