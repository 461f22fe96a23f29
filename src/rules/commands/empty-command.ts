import { nodeAt } from '../../../base/syntax/tree';
import { dropsIn } from '../../manifests/manifest';
import type { Rule } from '../rule';

export const emptyCommand: Rule = {
  id: 'empty-command',
  category: 'Commands',
  severity: 'error',
  summary: 'A command hook has nothing to run',
  description: 'A blank `command` does nothing. Write the command, or remove the handler.',
  *checkHook(hook, { manifest }) {
    const { type, command, node } = hook;
    const range = nodeAt(node, ['command'])?.range;
    // A host may skip such a handler when it loads the file, which is reported there.
    if (type !== 'command' || command?.trim() !== '' || !range || dropsIn(manifest)(hook)) return;
    yield {
      range,
      message: 'The command is empty, so this hook does nothing. Write the command, or remove the handler.',
    };
  },
};
