import assert from 'node:assert/strict';
import { jsonFixture, payload } from '../../support/fixtures';
import { decisionOn, runWitnessed } from '../../support/gates';
import { Scratch } from '../../support/scratch';

describe('ordinary work that the guard or a gate once refused', () => {
  const { files, cases } = jsonFixture('guard/cases.json');
  for (const { id, steps } of cases) {
    it(id, async () => {
      const scratch = new Scratch({ git: true, tools: ['npm'], files });
      for (const { command, file_path, old_string, new_string } of steps) {
        const edit = command ? undefined : { file_path: scratch.path(file_path), old_string, new_string };
        const call = command ?? payload(scratch, 'claude/PreToolUse.Edit', { tool_input: edit });
        assert.deepEqual(await decisionOn(scratch, call), { decision: 'allow', reason: '' });
        if (command) await runWitnessed(scratch, command);
        else scratch.write({ [file_path]: scratch.read(file_path).replace(old_string, new_string) });
      }
      assert.equal(scratch.git('status', '--porcelain'), '');

      // Both were on all along.
      scratch.write({ 'a.js': 'untested\n' });
      assert.match((await decisionOn(scratch, 'git commit -am x')).reason, /commit-gate/);
      assert.match((await decisionOn(scratch, 'git restore a.js')).reason, /discard-changes/);
    });
  }
});
