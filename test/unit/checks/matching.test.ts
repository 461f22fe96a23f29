import assert from 'node:assert/strict';
import fc from 'fast-check';
import { introduced, locate } from '../../../hooks-runtime/checkers/engine/matching';
import { positionAt } from '../../../hooks-runtime/checkers/source-text';

/** Every line that starts with `bad` is an error, which quotes its own line number. */
function errorsOf(lines: string[]) {
  const diagnostics = lines.flatMap((line, index) => {
    const range = { start: positionAt(index + 1, 1), end: positionAt(index + 1, 4) };
    const message = `${line} at line ${index + 1}`;
    return line.startsWith('bad') ? [{ range, severity: 'error' as const, rule: 'X', message }] : [];
  });
  return locate(diagnostics, { file: 'a.py', text: lines.join('\n') });
}

describe('telling new errors from old', () => {
  it('finds exactly the added errors, however the lines are shuffled', () => {
    const lines = fc.array(fc.constantFrom('bad a', 'bad b', 'fine', 'good', ''), { maxLength: 15 });
    const edits = fc.tuple(lines, lines).chain(([before, added]) => {
      const all = [...before, ...added];
      return fc.tuple(fc.constant(before), fc.constant(added), fc.shuffledSubarray(all, { minLength: all.length }));
    });
    fc.assert(
      fc.property(edits, ([before, added, after]) => {
        const fresh = introduced(errorsOf(before), before.join('\n'), errorsOf(after), after.join('\r\n'));
        assert.equal(fresh.length, errorsOf(added).length);
      }),
      { seed: 6, numRuns: 300 },
    );
  });
});
