import { ordinaryAnswers, readsAsRefusal, wordsOf } from '../reading/intentions';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const failureRefuses: Rule = {
  id: 'failure-refuses',
  category: 'Intent',
  severity: 'warning',
  summary: 'A hook fails when it has no objection, and the host then refuses the call',
  description: `GitHub Copilot refuses a tool call when a hook before it exits with anything but 0. A command such as \`grep -q rm && exit 2\` exits 1 when it finds nothing, which other hosts take as a warning. Under Copilot it refuses every call. End it with \`exit 0\`:

\`\`\`sh
if grep -q rm; then exit 2; fi; exit 0
\`\`\``,
  checkHook: onCommands(function* (subject) {
    const { event, hostName, behaviour, command } = subject;
    if (!event?.failsClosed) return;
    const answers = ordinaryAnswers(behaviour).filter(({ ending }) => !ending.isRecovery);
    // With a way to succeed, its failures may well be meant.
    if (answers.some(({ ending }) => ending.code === undefined || (ending.code === 0 && !ending.hasMatched))) return;
    const failure = answers.find((answer) => {
      const { code, hasMatched, followsPayload } = answer.ending;
      return code === 1 && followsPayload && !hasMatched && !readsAsRefusal(answer) && wordsOf(answer).trim() === '';
    });
    if (!failure) return;
    const { at } = failure.ending;
    if (at && /\bexit\b/.test(at.source.text.slice(at.start, at.end))) return;
    yield {
      ...(at ? subject.mark(at) : { range: subject.rangeOf({ start: 0, end: command.text.length }) }),
      message: `When its test finds nothing, this hook exits 1, and ${hostName} then refuses the call. End the hook with "exit 0".`,
    };
  }),
};
