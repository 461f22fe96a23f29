import { asText } from '../../base/json';
import { paragraphs } from '../../base/paragraphs';
import type { Moment, Outcome, ToolCall } from '../event';
import { patchEdits } from '../wiring/patch';
import { decodePayload, type RawCall } from '../wiring/payload';
import { projectAround } from '../wiring/project-folder';
import { replyJson } from '../wiring/reply';
import type { Wire } from '../wire';
import { codexHome, registration } from './registration';

const events: Wire['events'] = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  'before-model': 'PreModelRequest',
  'after-model': 'PostModelRequest',
  'before-tool': 'PreToolUse',
  'permission-request': 'PermissionRequest',
  'after-tool': 'PostToolUse',
  'subagent-start': 'SubagentStart',
  'subagent-stop': 'SubagentStop',
  stop: 'Stop',
  interrupt: 'Interrupt',
  'before-compaction': 'PreCompact',
  'after-compaction': 'PostCompact',
  'session-end': 'SessionEnd',
};

const tools: Wire['tools'] = [
  { name: 'Bash', kind: 'shell' },
  { name: 'apply_patch', kind: 'edit', configNames: ['Edit', 'Write'] },
];

const readCall = ({ kind, input, payload, moment, cwd }: RawCall): Partial<ToolCall> => ({
  // Codex calls its shell tool Bash on every system.
  powershell: process.platform === 'win32',
  edits: kind === 'edit' ? patchEdits(asText(input.command) ?? '', cwd) : [],
  result: moment === 'after-tool' ? { output: asText(payload.tool_response) ?? '' } : undefined,
});

/** Codex voids a whole answer that has one field too many, so each event gets only what it takes. */
function supported(moment: Moment | undefined, { context, message, ask, deny, block }: Outcome): Outcome {
  switch (moment) {
    case 'before-tool': {
      const asked =
        ask &&
        `${ask}\n\nThis needs the user's decision, and Codex cannot ask from a hook, so the call was refused. Tell the user.`;
      return { context, message, deny: deny ?? asked };
    }
    case 'after-tool':
      // A block would replace the tool's result.
      return { context: paragraphs(block, context), message };
    case 'stop':
    case 'subagent-stop':
      return { block: paragraphs(block, context), message };
    case 'prompt':
      return { context, message, block };
    case 'session-start':
    case 'subagent-start':
      return { context, message };
    case 'session-end':
      return {};
    default:
      return { message };
  }
}

export const codexWire: Wire = {
  id: 'codex',
  name: 'Codex',
  events,
  tools,
  abilities: [],
  featureNotes: {
    guard: 'Codex cannot ask from a hook, so what would need approval is refused.',
    checks: 'After an edit, findings always arrive as context, because a block would hide the tool’s result.',
    receipts: 'The outcome is unknown unless the command ends in `; echo "exit=$?"`',
    privacy: "Shell commands only: hooks don't see its own web search",
    'pr-preflight': 'Without an editor, confirm by starting a prompt with `reviewed:`',
    notify: 'Codex reports only permission requests, not other waits for input.',
  },
  decode: (payload) => decodePayload(payload, { events, tools, readCall }),
  encode: (event, outcome) => ({ json: replyJson(event, supported(event.moment, outcome)) }),
  projectFolder: (env) => projectAround(process.cwd(), env),
  registration,
  folder: '.codex',
  home: codexHome,
  hookFiles: ['hooks.json', 'config.toml'],
  secretFiles: ['~/.codex/auth.json'],
  variables: { secret: /^(OPENAI|CODEX)_/ },
};
