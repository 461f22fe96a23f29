// A trace follows its process from one session into the next, and doesn't say which that is. The other records do.
import { groupBy } from '../../../base/group-by';
import type { RecordedEvent } from '../../../hosts/behaviour/records';
import { SLACK_MS } from '../session';

const SAMPLE = 20;

/** From 1, for two records of one firing that agree on its time, down to 0. */
function likeness(traced: RecordedEvent, { event, subject = traced.subject, at, between }: RecordedEvent): number {
  if (event !== traced.event || subject !== (traced.subject ?? subject)) return 0;
  const [from, to] = between ?? [at, at];
  const gap = Math.max(0, traced.at - to, from - traced.at - (traced.run?.ms ?? 0));
  return Math.max(0, 1 - gap / SLACK_MS.otherSource);
}

/** The session whose own records show the same events at the same times, though others may run beside it. */
export function sessionBehind(unnamed: RecordedEvent[], others: Iterable<RecordedEvent[]>): string | undefined {
  const sample = unnamed.slice(0, SAMPLE);
  const from = (sample[0]?.at ?? Infinity) - SLACK_MS.otherSource;
  const to = Math.max(...sample.map(({ at, run }) => at + (run?.ms ?? 0))) + SLACK_MS.otherSource;
  const witnesses = [...others].flatMap((list) =>
    list.filter(
      ({ at, between = [at, at], run }) => between[0] <= to && between[1] >= from && run?.recordedIn !== 'trace',
    ),
  );
  const scores = groupBy(witnesses, ({ session }) => session).map(([session, own]) => ({
    session,
    score: sample.reduce((sum, traced) => sum + own.reduce((best, one) => Math.max(best, likeness(traced, one)), 0), 0),
  }));
  return scores.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.session;
}
