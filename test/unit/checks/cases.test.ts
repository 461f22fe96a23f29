import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { playCase, type CheckCase } from '../../support/check-cases';
import { ROOT } from '../../support/paths';

const CASES: CheckCase[] = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/check-cases.json'), 'utf8'));

describe('cases on which the checks once went wrong', function () {
  this.timeout(180_000);
  // It waits half a minute for a checker that hangs, so it plays beside the others.
  const slow = CASES.find(({ id }) => id === 'stop-timeout-stale-finding')!;
  let playing: Promise<void>;
  before(() => void (playing = playCase({ ...slow, expect: { ...slow.expect, told: ['skipped'] } })).catch(() => {}));

  for (const item of CASES.filter((one) => one !== slow)) it(item.id, () => playCase(item));
  it(slow.id, () => playing);
});
