import { effectsOf } from '../../scripts/summary';
import { blockingIn, ordinaryAnswers } from '../reading/intentions';
import { nameOf, onCommands } from '../reading/subject';
import type { Rule } from '../rule';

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
    const { hook, event, behaviour } = subject;
    if (!event?.inputFields.includes('stop_hook_active') || hook.async) return;
    if (effectsOf(behaviour, 'read').some(({ field }) => field[0] === 'stop_hook_active')) return;
    const at = ordinaryAnswers(behaviour)
      .filter(({ effects }) => event.exit2.blocks || effects.includes('block'))
      .map(blockingIn)
      .find(Boolean);
    if (!at) return;
    const has = (kind: string): boolean => behaviour.effects.some((effect) => effect.kind === kind);
    // It may count its attempts in a file, or leave the looking to other code.
    const mayLimitItself = !behaviour.isComplete || has('hand-over') || has('write');
    const [script] = subject.scripts;
    yield {
      // What is missing is on no line of the script.
      range: at.source.file
        ? subject.rangeOf(script?.target.word ?? { start: 0, end: subject.command.text.length })
        : subject.rangeOf(at),
      severity: mayLimitItself ? 'hint' : 'warning',
      message: `${nameOf(at)} can block ${hook.event} and never looks at stop_hook_active, so it may block again after each retry, in a loop. Exit 0 when that input field is true.`,
    };
  }),
};
