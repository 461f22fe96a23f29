import { resolve } from 'node:path';
import { EDIT_TOOLS } from '../../contract/event';
import { asText } from '../../base/json';
import { answerJson, type Adapter } from './adapter';

const TAKES_CONTEXT = [
  'Setup',
  'SessionStart',
  'UserPromptSubmit',
  'UserPromptExpansion',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PostToolBatch',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'Notification',
  'PostModelSwitch',
];

export const claude: Adapter = {
  projectFolder: (env, cwd) => resolve(env.CLAUDE_PROJECT_DIR || cwd),
  edits: (tool, input, cwd) => {
    const path = asText(input.file_path) ?? asText(input.notebook_path);
    return path && EDIT_TOOLS.some((name) => name === tool) ? [{ path: resolve(cwd, path), change: 'write' }] : [];
  },
  answer: (event, outcome) => ({
    json: answerJson(event, { ...outcome, context: TAKES_CONTEXT.includes(event.name) ? outcome.context : undefined }),
    wake: outcome.wake,
  }),
};
