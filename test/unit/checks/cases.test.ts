import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { playCase, type CheckCase } from '../../support/check-cases';
import { ROOT } from '../../support/paths';

const CASES: CheckCase[] = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/check-cases.json'), 'utf8'));

describe('cases on which the checks once went wrong', function () {
  this.timeout(180_000);
  for (const item of CASES) it(item.id, () => playCase(item));
});
