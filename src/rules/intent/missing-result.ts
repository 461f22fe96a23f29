import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const missingResult: Rule = {
  id: 'missing-result',
  category: 'Intent',
  severity: 'error',
  summary: "A hook that takes the host's place only watches",
  description:
    "A `WorktreeCreate` hook replaces git's own step: it must make the worktree and print its path. One that only logs or notifies makes every creation fail.",
  checkHook: onCommands(function* (subject) {
    const { hook, event, behaviour } = subject;
    if (event?.plainStdout !== 'result' || !behaviour.isComplete) return;
    const faults = behaviour.answers
      .filter(({ ending }) => ending.code === 0)
      .map((answer) => answer.faults.find(({ kind }) => kind === 'no-result'));
    if (!faults[0] || !faults.every(Boolean)) return;
    yield {
      range: hook.eventRange,
      message: `${faults[0].note} This one prints none, so it fails every time. To only watch, use another event.`,
    };
  }),
};
