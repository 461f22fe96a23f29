import assert from 'node:assert/strict';
import { describeFirings, formatFirings, type Firings } from '../../../src/activity/wording';

const CASES: [when: string, firings: Partial<Firings>, badge: string, words: string][] = [
  ['none has a time', { count: 1 }, '1×', 'fired 1 time'],
  ['all have a time', { count: 3, timed: 3, ms: 48 }, '3× 48 ms', 'fired 3 times; median wait 48 ms'],
  [
    'only some have a time',
    { count: 3, timed: 1, ms: 48 },
    '1 of 3× 48 ms',
    'fired 3 times, 1 of them timed; median wait 48 ms',
  ],
  [
    'a hook was not timed',
    { count: 2, timed: 2, ms: 1200, untimed: true },
    '2× ≥1.2 s',
    'fired 2 times; median wait at least 1.2 s, as hooks may have run that were not timed',
  ],
  ['they took no time', { count: 1, timed: 1, ms: 0 }, '1× 0 ms', 'fired 1 time; median wait 0 ms'],
];

const firingsOf = (given: Partial<Firings>): Firings => ({
  count: 0,
  timed: 0,
  ms: undefined,
  untimed: false,
  ...given,
});

describe("an event's firings, in words", () => {
  for (const [when, given, badge, words] of CASES) {
    it(`reads "${badge}" when ${when}`, () => {
      assert.equal(formatFirings(firingsOf(given)), badge);
      assert.equal(describeFirings(firingsOf(given)).join('; '), words);
    });
  }

  it('shortens thousands on the badge', () => {
    assert.equal(formatFirings(firingsOf({ count: 12_900, timed: 999, ms: 5 })), '999 of 12k× 5 ms');
  });

  it('says nothing of an event that has not fired', () => {
    assert.deepEqual(describeFirings(firingsOf({})), []);
  });
});
