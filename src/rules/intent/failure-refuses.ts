import { blockingIn, ordinaryAnswers } from '../reading/intentions';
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
    const answers = ordinaryAnswers(behaviour);
    // It runs off its end with the status of a test that found nothing. An exit that is written out is meant.
    const fallsThrough = answers.some(
      ({ ending: { code, at, hasMatched, followsPayload, isRecovery } }) =>
        code !== 0 && !at && followsPayload && !hasMatched && !isRecovery,
    );
    if (!fallsThrough || !answers.some((answer) => answer.ending.hasMatched && blockingIn(answer))) return;
    const [script] = subject.scripts;
    yield {
      range: subject.rangeOf(script?.target.word ?? { start: 0, end: command.text.length }),
      message: `When its last test finds nothing, this hook exits 1, and ${hostName} then refuses the call too. End it with "exit 0".`,
    };
  }),
};
