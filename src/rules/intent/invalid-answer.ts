import type { Fault } from '../../../hosts/answer/verdict';
import {
  memberIn,
  ownPrints,
  placeOfChoice,
  placeOfKey,
  printedText,
  unescapedIn,
  type Answer,
} from '../../scripts/answers';
import { placeOfText, textAt, type Place } from '../../scripts/source';
import { blockingIn, ordinaryAnswers } from '../reading/intentions';
import { onCommands, type Subject } from '../reading/subject';
import type { Fix, Rule } from '../rule';

const KINDS: readonly Fault['kind'][] = ['invalid-json', 'missing-field', 'invalid-field', 'unknown-field'];
/** Keys with which scripts try to decide or to speak. Other keys that a host ignores cost nothing. */
const TELLING_KEY =
  /approve|allow|block|den(y|ied)|decision|permission|proceed|abort|cancel|reject|stop|context|message|feedback|prompt|reason|input|warning|output|^(ok|action|error)$/i;
const REFUSING_WORD = /^\s*:\s*"(block|den[iy]|reject)/i;
/** The word with which each field refuses. */
const REFUSALS: Record<string, string> = { decision: 'block', permissionDecision: 'deny' };

/** The fix for a value that is a slip for another: the event's name, or the other field's word for a refusal. */
function rightValue({ kind, field = '', note }: Fault, { ending }: Answer, subject: Subject): Fix[] {
  const at = kind === 'invalid-field' ? memberIn(ending, field)?.value : undefined;
  const [word] = (at && /(?<=^["']?)\w+(?=["']?$)/.exec(textAt(at))) ?? [];
  const right = field === 'hookEventName' ? subject.hook.event : /^(block|deny)$/.test(word ?? '') && REFUSALS[field];
  if (!at || !word || !right || right === word || !note.includes(`"${right}"`)) return [];
  return subject.offer(`Change to "${right}"`, placeOfText(at, word), right);
}

function placeOf({ kind, field }: Fault, { ending }: Answer): Place | undefined {
  const prints = ownPrints(ending.stdout);
  const keys =
    field === 'hookSpecificOutput' || field === 'hookEventName'
      ? ['hookEventName', 'hookSpecificOutput']
      : field
        ? [field, 'hookSpecificOutput']
        : [];
  const stray = prints.length > 1 ? prints.find((print) => !/^\s*[{}"]/.test(printedText([print]))) : undefined;
  const find = kind === 'invalid-field' && field !== 'hookSpecificOutput' ? placeOfChoice : placeOfKey;
  return keys.map((key) => find(ending, key)).find(Boolean) ?? (stray ?? prints.at(-1))?.at;
}

/** An ignored key matters when the answer has no other way to say the same. */
function isHarmless({ kind, field = '', note }: Fault, answer: Answer): boolean {
  if (kind !== 'unknown-field' || !note.includes('ignored')) return false;
  const isSaidOtherwise = ['systemMessage', 'permissionDecision'].some(
    (key) => key !== field && answer.stdout.includes(`"${key}"`) && !answer.faults.some((other) => other.field === key),
  );
  const isTelling = TELLING_KEY.test(field) || REFUSING_WORD.test(answer.stdout.split(`"${field}"`)[1] ?? '');
  return !isTelling || answer.effects.length > 0 || isSaidOtherwise;
}

export const invalidAnswer: Rule = {
  id: 'invalid-answer',
  category: 'Intent',
  severity: 'warning',
  summary: 'The JSON that a hook prints is one that the host rejects',
  description: `A rejected answer fails open. This is the denial that Claude Code and Codex both accept:

\`\`\`json
{ "hookSpecificOutput": { "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "why" } }
\`\`\`

Each answer that the script can print is judged as \`hookwright run\` judges a real one. Reported: a field or value that this event or host does not take, an invented or misplaced field, text around the JSON, text that the host takes for JSON, and an \`updatedInput\` that leaves out what the tool needs. An ignored field that costs nothing is a hint.`,
  checkHook: onCommands(function* (subject) {
    for (const answer of ordinaryAnswers(subject.behaviour)) {
      const { ending, faults } = answer;
      const isIgnoredHalt = ({ kind, field }: Fault): boolean =>
        kind === 'cannot-block' && field !== undefined && !blockingIn(answer);
      const found = faults.filter((fault) => KINDS.includes(fault.kind) || isIgnoredHalt(fault));
      const fault = found.find((each) => !isHarmless(each, answer)) ?? found[0];
      const at = fault && placeOf(fault, answer);
      // Beside exit code 2 the output counts for nothing.
      if (!fault || !at || ending.code === 2 || unescapedIn(ending)) continue;
      const isText =
        fault.kind === 'invalid-json' &&
        !answer.stdout.trimStart().startsWith('{') &&
        ownPrints(ending.stdout).length > 1;
      const remedy =
        fault.kind === 'unknown-field' &&
        /approve|allow|block|den|proceed/i.test(fault.field ?? '') &&
        subject.event?.exit2.blocks &&
        !subject.event.refusal
          ? ' To block, exit 2 with the reason on standard error.'
          : '';
      yield {
        ...subject.mark(at),
        severity: isHarmless(fault, answer) ? 'hint' : 'warning',
        message: fault.note.replaceAll('\uFFFF', '…') + remedy,
        fixes: isText ? subject.offerStandardError(at) : rightValue(fault, answer, subject),
      };
    }
  }),
};
