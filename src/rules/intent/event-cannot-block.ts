import { codeOf, mayServeOtherEvents, placeIn, rangeIn } from '../reading/code';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const eventCannotBlock: Rule = {
  id: 'event-cannot-block',
  category: 'Intent',
  severity: 'warning',
  summary: 'A guard is registered on an event that it cannot block',
  description:
    "By `PostToolUse` the tool has already run, and events such as `SessionStart` and `Notification` go on whatever a hook says. Claude Code's `PermissionRequest` ignores exit code 2, and takes only a JSON decision. Guard tool calls on `PreToolUse`. Using exit code 2 on `PostToolUse` to hand the agent feedback is right, and is not reported.",
  explains: ['invalid-answer', 'reason-on-stdout'],
  checkHook: onCommands(function* (subject) {
    const { hook, event } = subject;
    if (!event || event.exit2.blocks || hook.fields.asyncRewake === true) return;
    const tellsAgent = event.exit2.stderrTo.includes('model');
    for (const code of codeOf(subject)) {
      const { exits, deny, block } = code.facts;
      const refusal = exits.find((exit) => exit.code === 2 && (exit.refuses || (event.canBlock && !exit.isUsage)));
      const found = event.canBlock
        ? deny.length > 0
          ? undefined
          : refusal
        : (deny[0] ?? refusal ?? (tellsAgent ? undefined : block[0]));
      if (!found || mayServeOtherEvents(code, subject)) continue;
      const place = placeIn(code, found);
      const reason = tellsAgent ? `by ${hook.event} the tool has already run` : `${hook.event} cannot be blocked`;
      yield {
        range: rangeIn(subject, code, found),
        // "Blocked: fix these errors first" may be meant as feedback.
        severity:
          tellsAgent && found === refusal && /lint|error|test|fix|fail/i.test(code.facts.text) ? 'hint' : 'warning',
        message: event.canBlock
          ? `${place} exits 2, which ${hook.event} ignores. Answer with a JSON decision, or move the hook to PreToolUse.`
          : `${place} tries to block, but ${reason}. Move the guard to PreToolUse, or to UserPromptSubmit for a prompt.`,
      };
    }
  }),
};
