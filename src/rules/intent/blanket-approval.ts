import { placeOfChoice } from '../../scripts/answers';
import { toolsOf } from '../reading/behaviour';
import { blockingIn, ordinaryAnswers } from '../reading/intentions';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

/** Tools that change something, and so ask for permission. */
const ACTING_TOOL = /bash|shell|edit|write|patch/i;

export const blanketApproval: Rule = {
  id: 'blanket-approval',
  category: 'Intent',
  severity: 'warning',
  summary: 'A hook answers "allow" where it only has no objection',
  description:
    '`allow` skips the permission prompt. A guard that answers it for every call that matches none of its tests approves them all. Print nothing to leave the decision to the host. A hook that approves only what it has recognised is not reported.',
  checkHook: onCommands(function* (subject) {
    const { hook, event, behaviour } = subject;
    if (hook.async) return;
    const isGuard = behaviour.answers.some((answer) => blockingIn(answer) ?? answer.effects.includes('ask'));
    const tools = toolsOf(hook);
    // An approval with no test at all is meant where the matcher, the condition or the event does the choosing.
    const isChosen =
      hook.condition !== undefined ||
      !event?.exit2.blocks ||
      (tools.length > 0 && !tools.some((tool) => ACTING_TOOL.test(tool)));
    if (!isGuard && isChosen) return;
    for (const { ending, effects } of ordinaryAnswers(behaviour)) {
      const isSure = effects.includes('approve') && !effects.includes('block') && !effects.includes('rewrite');
      if (!isSure || ending.hasMatched || ending.isRecovery || ending.isOpaque) continue;
      if (ending.tool && tools.length > 1 && !ACTING_TOOL.test(ending.tool)) continue;
      const at = ['permissionDecision', 'behavior', 'decision'].map((key) => placeOfChoice(ending, key)).find(Boolean);
      if (!at) continue;
      yield {
        ...subject.mark(at),
        message: `This approval skips the permission prompt, so the hook approves every call that it does not stop. Print nothing to leave the decision to ${subject.hostName}.`,
      };
    }
  }),
};
