import { resolve } from 'node:path';
import { EDIT_TOOLS, type HookEvent } from '../../contract/event';
import type { Outcome } from '../../contract/feature';
import { asText } from '../../base/json';
import { answerJson, paragraphs, type Adapter } from './adapter';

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

/**
 * Before 2.1.163, context at a stop voids the whole answer, while a block sends the agent back on every release.
 * No payload names its release, but `prompt_id` is known to have come later than that.
 */
function deliverable(event: HookEvent, outcome: Outcome): Outcome {
  if (event.stop && event.payload.prompt_id === undefined)
    return { ...outcome, context: undefined, block: paragraphs(outcome.block, outcome.context) };
  return TAKES_CONTEXT.includes(event.name) ? outcome : { ...outcome, context: undefined };
}

export const claude: Adapter = {
  projectFolder: (env, cwd) => resolve(env.CLAUDE_PROJECT_DIR || cwd),
  edits: (tool, input, cwd) => {
    const path = asText(input.file_path) ?? asText(input.notebook_path);
    return path && EDIT_TOOLS.some((name) => name === tool) ? [{ path: resolve(cwd, path), change: 'write' }] : [];
  },
  answer: (event, outcome) => ({
    json: answerJson(event, deliverable(event, outcome)),
    wake: outcome.wake,
  }),
};
