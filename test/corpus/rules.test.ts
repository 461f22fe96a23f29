// Every error and warning on the corpus has been read and found true (model-labelled). A change in a count needs the same.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkPaths } from '../../src/rules/check-paths';
import { CORPUS } from '../support/paths';
import { Scratch } from '../support/scratch';
import { rules } from '../../src/rules/list';

const COUNTS = {
  'absent-payload-field': 1,
  'bash-syntax': 27,
  'exec-form': 2,
  'exit-1-does-not-block': 2,
  'machine-path': 18,
  'missing-program': 8,
  'payload-variable': 24,
  'relative-path': 52,
  'timeout-in-milliseconds': 57,
  'unquoted-path': 206,
  'unseen-message': 1,
};

const files = readFileSync(join(CORPUS, 'SOURCES.tsv'), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => join(CORPUS, row.split('\t')[0]!));

describe('the command and intent rules on real files', () => {
  for (const [manner, runs] of [
    ['one by one', files.map((file) => [file])],
    ['all together', [files]],
  ] as const) {
    it(`report the faults that are known to be there, and no others, checked ${manner}`, () => {
      const scratch = new Scratch();
      const counts: Record<string, number> = {};
      for (const { rule, severity } of runs.flatMap((run) => checkPaths(run, scratch.project, scratch.env).findings)) {
        const isOwn = rules.some(({ id, category }) => id === rule && ['Commands', 'Intent'].includes(category));
        // The corpus has no scripts.
        if (isOwn && severity !== 'hint' && rule !== 'missing-script') counts[rule] = (counts[rule] ?? 0) + 1;
      }
      assert.deepEqual(counts, COUNTS);
    });
  }
});
