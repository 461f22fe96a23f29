import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Outcome } from '../../contract/feature';
import { asText } from '../../base/json';
import { placesOf } from '../../contract/places';
import { answerJson, paragraphs, type Adapter } from './adapter';
import { patchEdits } from './patch';

/** Codex voids a whole answer that has one field too many, so each event gets only what it takes. */
function supported(event: string, { context, message, ask, deny, block }: Outcome): Outcome {
  switch (event) {
    case 'PreToolUse': {
      const asked =
        ask &&
        `${ask}\n\nThis needs the user's decision, and Codex cannot ask from a hook, so the call was refused. Tell the user.`;
      return { context, message, deny: deny ?? asked };
    }
    case 'PostToolUse':
      // A block would replace the tool's result.
      return { context: paragraphs(block, context), message };
    case 'Stop':
    case 'SubagentStop':
      return { block: paragraphs(block, context), message };
    case 'UserPromptSubmit':
      return { context, message, block };
    case 'SessionStart':
    case 'SubagentStart':
      return { context, message };
    case 'SessionEnd':
      return {};
    default:
      return { message };
  }
}

export const codex: Adapter = {
  // Codex names no project. The hook starts where the session did, which may be a subfolder.
  projectFolder: (env) => {
    const start = process.cwd();
    const { home } = placesOf(start, env);
    for (let folder = start; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
      const marks = ['.git', '.claude/hookwright.json', '.claude/hooks/hookwright'];
      if (marks.some((mark) => existsSync(join(folder, mark)))) return folder;
    }
    return start;
  },
  edits: (tool, input, cwd) => (tool === 'apply_patch' ? patchEdits(asText(input.command) ?? '', cwd) : []),
  answer: (event, outcome) => ({ json: answerJson(event, supported(event.name, outcome)) }),
};
