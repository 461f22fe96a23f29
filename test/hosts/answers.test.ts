import assert from 'node:assert/strict';
import { disagreementsOn } from '../support/answers/compare';
import { ANSWER_CASES, ANSWERING_HOSTS } from '../support/answers/table';

// `npm run conformance` runs the whole table.
const SLICE = [
  'exit 1',
  'exit 2',
  'exit 2 with stdout only',
  'context',
  'deny on exit 1',
  'deny without the event name',
  'deny after text',
  'ask',
  'allow beside deny',
  'exit 1 with onFailure',
  'http deny',
  'a new input without the command',
  'a new input whose command is null',
  'stdin by name',
  'stderr by name',
]
  .map((name) => `PreToolUse: ${name}`)
  .concat('Stop: exit 2 about a missing file', 'WorktreeCreate: silence', 'WorktreeCreate: text after the path');

describe('run, held against the real hosts', () => {
  for (const host of ANSWERING_HOSTS) {
    it(`predicts what ${host} does with an answer`, async () => {
      const cases = ANSWER_CASES.filter(({ name, hosts }) => SLICE.includes(name) && hosts.includes(host));
      assert.ok(cases.length >= 10);
      assert.deepEqual(await disagreementsOn(host, cases), []);
    });
  }
});
