import { memberOf } from '../../../base/syntax/tree';
import { hosts, layoutOf } from '../../../hosts/hosts';
import type { Rule } from '../rule';

/** Nobody means so few milliseconds, or whole minutes' worth of them. */
const isSurelySeconds = (count: number): boolean => count < 100 || (count < 1000 && count % 60 === 0);

export const timeoutInSeconds: Rule = {
  id: 'timeout-in-seconds',
  category: 'Intent',
  severity: 'warning',
  summary: 'A timeout looks like seconds, and is read as milliseconds',
  description:
    'Gemini CLI counts `timeout` in milliseconds, so with `30` it cancels the hook before that has started, and the action goes ahead. Anything up to 200 is reported, and multiples of 60 below 1000.',
  *checkHook({ source, node, timeoutField, fields }) {
    const member = memberOf(node, timeoutField);
    if (!member || layoutOf(source).handler.timeoutUnit !== 'milliseconds') return;
    const count = member.value.type === 'number' || member.value.type === 'string' ? Number(fields[timeoutField]) : NaN;
    if (!(count >= 1) || !(count <= 200 || isSurelySeconds(count))) return;
    const meant = Math.round(count * 1000);
    yield {
      range: { start: member.keyRange.start, end: member.value.range.end },
      message: `The timeout is in milliseconds, so ${hosts[source.host].name} cancels this hook after ${count / 1000} s, and the action goes ahead. If you meant seconds, write ${meant}.`,
      fixes: [
        {
          title: `Change to ${meant} milliseconds`,
          edits: [{ range: member.value.range, text: String(meant) }],
          safe: isSurelySeconds(count),
        },
      ],
    };
  },
};
