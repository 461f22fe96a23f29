import assert from 'node:assert/strict';
import { planUndo } from '../../../src/editing/undo';
import { Scratch } from '../../support/scratch';

function undone(name: string, before: string | undefined, after: string, now: string) {
  const scratch = new Scratch({ files: { [name]: now } });
  return planUndo([{ file: scratch.path(name), before, after }]).changes[0]!.after!;
}

describe('undo, in a file that has changed since', () => {
  it('keeps the other keys and lines', () => {
    const restored = undone('a.json', '{"hooks":{"Stop":[1]}}', '{}', '{ "model": "x" }');
    assert.deepEqual(JSON.parse(restored), { model: 'x', hooks: { Stop: [1] } });
    const removed = undone('a.json', undefined, '{"hooks":{"Stop":[1]}}', '{"hooks":{"Stop":[1],"Setup":[2]}}');
    assert.deepEqual(JSON.parse(removed), { hooks: { Setup: [2] } });
    assert.equal(undone('a.toml', 'a\nb\nhook\n', 'a\nb\n', 'new\na\nb\n'), 'new\na\nb\nhook\n');
  });

  it('refuses when the same value has changed, or the file is broken', () => {
    assert.throws(() => undone('a.json', '{"a":[1,2]}', '{"a":[1]}', '{"a":[3]}'), /same place/);
    assert.throws(() => undone('a.json', '{"a":1}', '{}', '{"half": }'), /not valid JSON/);
  });
});
