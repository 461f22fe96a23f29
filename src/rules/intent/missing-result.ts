import { ownPrints, type Answer } from '../../scripts/answers';
import { chomped } from '../../scripts/values';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

/** Words that the host would take for a path. */
const SENTENCE = /^[^/\\{\uFFFF]*\p{L}[:\]]? /u;

/** Some hooks pass their input on, as a filter would. */
function echoesPayload({ ending }: Answer): boolean {
  const last = ownPrints(ending.stdout).at(-1);
  const value = last && chomped(last.value);
  return value?.kind === 'json' && value.of.kind === 'field' && value.of.path.length === 0;
}

const printsNoPath = (answer: Answer): boolean =>
  answer.faults.some(({ kind }) => kind === 'no-result') ||
  SENTENCE.test(answer.stdout.trim().split('\n').at(-1) ?? '') ||
  echoesPayload(answer);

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
    const answers = behaviour.answers.filter(({ ending }) => ending.code === 0);
    if (answers.length === 0 || !answers.every(printsNoPath)) return;
    yield {
      range: hook.eventRange,
      message: `A ${event.name} hook takes git's place: it must create the worktree and print its path. This one prints none, so it fails every time. To only watch, use another event.`,
    };
  }),
};
