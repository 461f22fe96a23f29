import { ownPrints, placeOfFile } from '../../scripts/answers';
import { ordinaryAnswers } from '../reading/intentions';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const contextTooLong: Rule = {
  id: 'context-too-long',
  category: 'Intent',
  severity: 'warning',
  summary: "The context that a hook adds is past the host's limit",
  description:
    'Claude Code replaces more than 10,000 characters of context with a path and a preview, and Codex cuts it near 10 KB. Files of the project that the hook prints are counted at their present length.',
  checkHook: onCommands(function* (subject) {
    if (subject.hook.fields.additionalContextLimit !== undefined) return;
    for (const { ending, faults } of ordinaryAnswers(subject.behaviour)) {
      const fault = faults.find(({ kind }) => kind === 'long-context');
      const at = fault && (placeOfFile(ending) ?? ownPrints(ending.stdout)[0]?.at);
      if (at)
        yield {
          ...subject.mark(at),
          message: `${fault.note} Shorten the text, or move it to the agent's instructions file.`,
        };
    }
  }),
};
