import type { ShellCommand } from '../../../base/shell/shell.bundle';
import { codeOf, mayServeOtherEvents, placeIn, rangeIn, type Code } from '../reading/code';
import type { Exit } from '../reading/facts';
import { onCommands, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

/** `cd dir || exit 1` and its like report a broken hook, which is what exit 1 is for. */
const SETUP_STEP = /\b(cd|command -v|which|hash|type|source|mkdir|mktemp|touch)\s|\[ !? ?-[defx] /;
const SETUP_FAILURE = /not (found|installed|set)|missing|required|please install|\bno \w+ (given|provided)|is None/i;
/** Exit code 1 is also the way to show the user a warning and go on. */
const MERE_WARNING = /\b(warn(ing)?|tip|hint|reminder|non-blocking)\b/i;

const ERROR_HANDLING =
  /except|catch|invalid|fail|(?<!JSON\.)pars(e|ing)|usage|unable|could ?n|cannot|unknown|unsupported/i;
/** These exit 1, or some code other than 2, when they find a fault. */
const CHECKER =
  /^((npm|pnpm|yarn|bun)( run)? (test|lint)|pytest|(cargo|go) test|ruff check|eslint|mypy|jest|vitest)( |$)/;

function isMeantToBlock({ code, refuses, start }: Exit, { target, facts }: Code, { hook }: Subject): boolean {
  if (code === undefined || code === 0) return false;
  const lines = facts.text.slice(Math.max(0, start - 300), start).split('\n');
  const line = lines.at(-1) ?? '';
  if (/\|\| *$/.test(line) && SETUP_STEP.test(line.split(/[;&]/).at(-1) ?? '')) return false;
  if (refuses) return true;
  const before = lines.slice(-4).join('\n');
  if (hook.event.endsWith('Stop') && /before (you )?(stop|finish|complet)/i.test(before)) return true;
  if (code !== 1 || hook.event !== 'PreToolUse' || SETUP_STEP.test(before) || SETUP_FAILURE.test(before)) return false;
  if (!target && facts.text.startsWith('exit 1', start)) return true;
  if (ERROR_HANDLING.test(before) || MERE_WARNING.test(before)) return false;
  // It complains and fails, and not about trouble of its own.
  const judgesCall =
    facts.text.includes('tool_input') &&
    /\bif\b(?! not \w+:| \(!\w+\)| \[+ -z)/.test(before + facts.text.slice(start, start + 12));
  return (
    /&2|stderr|console\.error/.test(before) || (judgesCall && (!target || /\b(print|echo|console\.log)\b/.test(before)))
  );
}

/** A test or lint run whose own exit code is meant to stop a commit or a push. */
function gatingCheck({ hook, command }: Subject): ShellCommand | undefined {
  if (hook.event !== 'PreToolUse' || !/git (commit|push)/.test(hook.condition ?? '')) return undefined;
  return command.commands.find(
    ({ name, args, status }) =>
      status === 'same' && CHECKER.test([name, ...args.map(({ approximate }) => approximate)].join(' ')),
  );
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
    const { hook, event, hostName } = subject;
    if (!event?.exit2.blocks || hook.fields.onFailure === 'block' || hook.event.startsWith('Worktree')) return;
    const pieces = codeOf(subject);
    const hasOtherWay = pieces.some(
      ({ facts }) => facts.exits.some(({ code }) => code === 2) || /decision["'\\]|Decision\b/.test(facts.text),
    );
    if (hasOtherWay) return;
    const check = gatingCheck(subject);
    if (check) {
      yield {
        range: subject.rangeOf(check),
        message: `When this check fails it does not exit 2, so ${hostName} reports a hook error, and the action goes ahead. End the command with ">&2 || exit 2".`,
      };
    }
    for (const code of pieces) {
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
