import type { ShellCommand } from '../../../base/shell/shell.bundle';
import type { Answer } from '../../scripts/answers';
import { textAt } from '../../scripts/source';
import { blockingIn, ordinaryAnswers, readsAsRefusal, wordsOf } from '../reading/intentions';
import { onCommands, type Subject } from '../reading/subject';
import { readsAsTrouble } from '../reading/wording';
import type { Rule } from '../rule';

/** Exit code 1 is also the way to show the user a warning and go on. */
const MERE_WARNING = /\b(warn(ing)?|tip|hint|reminder|non-blocking)\b/i;
/** These exit 1, or some code other than 2, when they find a fault. */
const CHECKER =
  /^((npm|pnpm|yarn|bun)( run)? (test|lint)|pytest|(cargo|go) test|ruff check|eslint|mypy|jest|vitest)( |$)/;

/** A test or lint run whose own exit code is meant to stop a commit or a push. */
function gatingCheck({ hook, command }: Subject): ShellCommand | undefined {
  if (hook.event !== 'PreToolUse' || !/git (commit|push)/.test(hook.condition ?? '')) return undefined;
  return command.commands.find(
    ({ name, args, status }) =>
      status === 'same' && CHECKER.test([name, ...args.map(({ approximate }) => approximate)].join(' ')),
  );
}

function isMeantToBlock(answer: Answer, { event }: Subject): boolean {
  const { code, at, isRecovery, followsPayload, hasMatched } = answer.ending;
  if (!code || isRecovery) return false;
  if (readsAsRefusal(answer)) return true;
  const words = wordsOf(answer).trim();
  if (event?.phase === 'stop') return /before (you )?(stop|finish|complet)/i.test(words);
  if (code !== 1 || event?.phase !== 'tool' || readsAsTrouble(words) || MERE_WARNING.test(words)) return false;
  // It fails because of what the call holds, and not for trouble of its own.
  return followsPayload && (words !== '' || (hasMatched && !at?.source.file));
}

export const exit1DoesNotBlock: Rule = {
  id: 'exit-1-does-not-block',
  category: 'Intent',
  severity: 'warning',
  summary: 'A guard refuses with exit code 1, which blocks nothing',
  description: `Only exit code 2 blocks. Any other failure is shown as a hook error, and the action goes ahead.

\`\`\`sh
echo "No web access in this repository" >&2; exit 2
\`\`\`

It is reported when a command or its script exits 1 after what reads like a refusal, and has no other way to block; and when a bare test run is meant to stop a commit.`,
  checkHook: onCommands(function* (subject) {
    const { hook, event, hostName, behaviour } = subject;
    if (event?.failsClosed) return;
    if (!event?.exit2.blocks || hook.fields.onFailure === 'block' || hook.event.startsWith('Worktree')) return;
    if (behaviour.answers.some((answer) => blockingIn(answer) ?? answer.effects.includes('ask'))) return;
    // Some hosts take other codes for a refusal too.
    if (behaviour.answers.some(({ ending, effects }) => ending.code && effects.includes('block'))) return;
    const check = gatingCheck(subject);
    if (check) {
      yield {
        range: subject.rangeOf(check),
        message: `When this check fails it does not exit 2, so ${hostName} reports a hook error, and the action goes ahead. End the command with ">&2 || exit 2".`,
      };
    }
    for (const answer of ordinaryAnswers(behaviour)) {
      const { at, code } = answer.ending;
      if (!at || !isMeantToBlock(answer, subject)) continue;
      const written = textAt(at);
      const repaired = written.replace(/^(\D*[ (])\d+(\)?;?)$/, '$12$2');
      yield {
        ...subject.mark(at),
        message: `This refuses with exit code ${code}. ${hostName} reports that as a hook error, and the action goes ahead. Exit 2 to block it.`,
        fixes: repaired === written ? [] : subject.offer('Exit 2 to block', at, repaired),
      };
    }
  }),
};
