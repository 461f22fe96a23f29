import { codeOf, mayServeOtherEvents, placeIn, rangeIn, type Code } from '../reading/code';
import type { Exit } from '../reading/facts';
import { onCommands, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

/** `cd dir || exit 1` and its like report a broken hook, which is what exit 1 is for. */
const SETUP_FAILURE = /\b(cd|command -v|which|source)\s|\[ !? ?-[defx] |not (found|installed|set)|missing|required/i;

const ERROR_HANDLING = /except|catch|invalid|fail|pars(e|ing)|usage|unable|could ?n|cannot|unknown|unsupported/i;

function isMeantToBlock({ code, refuses, start }: Exit, { target, facts }: Code, { hook }: Subject): boolean {
  if (code === undefined || code === 0) return false;
  if (refuses) return true;
  const before = facts.text
    .slice(Math.max(0, start - 300), start)
    .split('\n')
    .slice(-4)
    .join('\n');
  if (code !== 1 || hook.event !== 'PreToolUse' || SETUP_FAILURE.test(before)) return false;
  if (!target && facts.text.startsWith('exit 1', start)) return true;
  // It complains and fails, and not about trouble of its own.
  return /&2|stderr|console\.error/.test(before) && !ERROR_HANDLING.test(before);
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

It is reported when a command or its script exits 1 after what reads like a refusal, and has no other way to block.`,
  checkHook: onCommands(function* (subject) {
    const { hook, event, hostName } = subject;
    if (!event?.exit2.blocks || hook.fields.onFailure === 'block' || hook.event.startsWith('Worktree')) return;
    const pieces = codeOf(subject);
    const hasOtherWay = pieces.some(
      ({ facts }) => facts.exits.some(({ code }) => code === 2) || /decision["'\\]|Decision\b/.test(facts.text),
    );
    for (const code of hasOtherWay ? [] : pieces) {
      const exits = code.facts.exits.filter((exit) => isMeantToBlock(exit, code, subject));
      const [exit] = exits;
      if (!exit || mayServeOtherEvents(code, subject)) continue;
      const changes = exits.map(
        (each) => [each, code.facts.text.slice(each.start, each.end).replace(/\d+/, '2')] as const,
      );
      const isRewritable = !code.target && !hook.args && changes.every(([, text]) => text.includes('2'));
      yield {
        range: rangeIn(subject, code, exit),
        message: `${placeIn(code, exit)} refuses with exit code ${exit.code}. ${hostName} reports that as a hook error, and the action goes ahead. Exit 2 to block it.`,
        // Not safe: under a matcher that is too wide, a guard that starts to work may refuse everything.
        fixes: isRewritable ? [{ title: 'Exit 2 to block', edits: subject.rewrite(changes), safe: false }] : [],
      };
    }
  }),
};
