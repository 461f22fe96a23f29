import { nodeAt } from '../../../base/syntax/tree';
import type { Rule } from '../rule';

export const emptyCommand: Rule = {
  id: 'empty-command',
  category: 'Commands',
  severity: 'error',
  summary: 'A command hook has nothing to run',
  description: 'A blank `command` does nothing. Write the command, or remove the handler.',
  *checkHook({ type, command, node, source }) {
    const range = nodeAt(node, ['command'])?.range;
    // Codex skips such a handler when it loads the file, which is reported there.
    if (source.host === 'codex' || type !== 'command' || command?.trim() !== '' || !range) return;
    yield {
      range,
      message: 'The command is empty, so this hook does nothing. Write the command, or remove the handler.',
    };
  },
};
