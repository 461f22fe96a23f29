import { memberOf } from '../../../base/syntax/tree';
import { layoutOf } from '../../../hosts/hosts';
import type { Rule } from '../rule';

const DAY = 24 * 3600;
/** Up to here a long test run may be meant, and the fix would cut it to a few seconds. */
const LONGEST_MEANT = 3600;

/** Long waits that are meant in seconds come in whole quarters of an hour: 1800, 3600, 7200. */
const looksLikeMilliseconds = (timeout: number): boolean => timeout > DAY || (timeout >= 1000 && timeout % 500 === 0);

function spoken(seconds: number): string {
  if (seconds < 2 * 3600) return `${Math.round(seconds / 60)} minutes`;
  return seconds < 2 * DAY ? `${Math.round(seconds / 3600)} hours` : `${Math.round(seconds / DAY)} days`;
}

export const timeoutInMilliseconds: Rule = {
  id: 'timeout-in-milliseconds',
  category: 'Intent',
  severity: 'warning',
  summary: 'A timeout looks like milliseconds, and is read as seconds',
  description:
    'All hosts but Gemini CLI count `timeout` in seconds, so with `5000` a stalled hook holds the session for 83 minutes. Multiples of 500 from 1000 up are reported, and anything over a day; `1800` and `3600` are taken as meant. Under an hour the seconds may be meant too, so `--fix` leaves those to you.',
  *checkHook({ source, timeout, timeoutField, node, async }) {
    if (layoutOf(source).handler.timeoutUnit !== 'seconds') return;
    const member = memberOf(node, timeoutField);
    if (timeout === undefined || !member || !Number.isFinite(timeout) || !looksLikeMilliseconds(timeout)) return;
    const seconds = Math.ceil(timeout / 1000);
    const cost = async ? 'a stalled hook is left running' : 'a stalled hook holds the session';
    yield {
      range: { start: member.keyRange.start, end: member.value.range.end },
      message: `The timeout is in seconds, so ${timeout} is ${spoken(timeout)}, and ${cost} that long. If you meant milliseconds, write ${seconds}.`,
      fixes: [
        {
          title: `Change to ${seconds} seconds`,
          edits: [{ range: member.value.range, text: String(seconds) }],
          safe: timeout > LONGEST_MEANT && seconds < 1000,
        },
      ],
    };
  },
};
