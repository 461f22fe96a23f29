import { blockingIn, denialIn, ordinaryAnswers, readsAsRefusal, wordsOf } from '../reading/intentions';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';
import { wires } from '../../../hosts/wires';

export const eventCannotBlock: Rule = {
  id: 'event-cannot-block',
  category: 'Intent',
  severity: 'warning',
  summary: 'A guard is registered on an event that it cannot block',
  description:
    "By `PostToolUse` the tool has already run, and events such as `SessionStart` and `Notification` go on whatever a hook says. Claude Code's `PermissionRequest` ignores exit code 2, and takes only a JSON decision. Guard tool calls on `PreToolUse`. Using exit code 2 on `PostToolUse` to hand the agent feedback is right, and is not reported.",
  explains: ['invalid-answer', 'reason-on-stdout', 'unseen-message'],
  checkHook: onCommands(function* (subject) {
    const { hook, event } = subject;
    if (!event || hook.fields.asyncRewake === true) return;
    const { 'before-tool': beforeTool, prompt } = wires[hook.source.host].events;
    const tellsAgent = event.exit2.stderrTo.includes('model');
    for (const answer of ordinaryAnswers(subject.behaviour)) {
      const at = blockingIn(answer);
      const fault = answer.faults.find(({ kind, field }) => kind === 'cannot-block' && !field);
      if (!at || answer.effects.includes('block')) continue;
      if (event.canBlock) {
        if (!fault) continue;
        const message =
          event.exit2.blocks || event.refusal
            ? fault.note
            : `This exits 2, which ${hook.event} ignores. Answer with a JSON decision, or move the hook to ${beforeTool}.`;
        yield { ...subject.mark(at), message };
        continue;
      }
      const isDenial = tellsAgent ? answer.stdout.includes('"deny"') : denialIn(answer) !== undefined;
      if (!isDenial && !readsAsRefusal(answer)) continue;
      const reason = tellsAgent ? `by ${hook.event} the tool has already run` : `${hook.event} cannot be blocked`;
      yield {
        ...subject.mark(at),
        // "Blocked: fix these errors first" may be meant as feedback, and so is a block in JSON.
        severity:
          tellsAgent && !isDenial && (denialIn(answer) || /lint|error|test|fix|fail/i.test(wordsOf(answer)))
            ? 'hint'
            : 'warning',
        message: `This tries to block, but ${reason}. Move the guard to ${beforeTool}, or to ${prompt} for a prompt.`,
      };
    }
  }),
};
