import { blockingIn, codeOf, mayServeOtherEvents, placeIn, rangeIn } from '../reading/code';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const OWN_LIMIT = /max_?(iterations|attempts|retries|blocks)|\b(iteration|attempts|marker|sentinel|counter)|\btouch /i;

export const stopLoop: Rule = {
  id: 'stop-loop',
  category: 'Intent',
  severity: 'warning',
  summary: 'A Stop hook can block again after every retry',
  description: `A \`Stop\` hook that blocks sends the agent back to work, and runs again when it next stops. If the agent cannot meet the condition, this repeats: Claude Code gives up only after eight blocks with no tool call between them, and Codex has shown no limit. From the second run on, the payload has \`stop_hook_active: true\`:

\`\`\`sh
[ "$(jq -r .stop_hook_active)" = true ] && exit 0
\`\`\`

It is a hint when the script seems to count its own attempts, or loads code that Hookwright does not read.`,
  checkHook: onCommands(function* (subject) {
    const { hook } = subject;
    if ((hook.event !== 'Stop' && hook.event !== 'SubagentStop') || hook.async) return;
    const pieces = codeOf(subject);
    if (pieces.some(({ facts }) => /stop_?hook_?active/i.test(facts.text))) return;
    // The command may block on behalf of a program that does look.
    const hasUnread = subject.targets.some(
      ({ kind, file }) => kind !== 'program' && !(file && subject.context.disk.script(file)),
    );
    for (const code of pieces) {
      const blocking = blockingIn(code);
      if (!blocking) continue;
      const mayLimitItself =
        hasUnread || code.facts.loadsOtherCode || OWN_LIMIT.test(code.facts.text) || mayServeOtherEvents(code, subject);
      yield {
        range: rangeIn(subject, code, blocking),
        severity: mayLimitItself ? 'hint' : 'warning',
        message: `${placeIn(code, blocking)} can block ${hook.event} and never looks at stop_hook_active, so it may block again after each retry, in a loop. Exit 0 when that input field is true.`,
      };
      return;
    }
  }),
};
