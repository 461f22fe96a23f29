import { join } from 'node:path';
import type { Wire } from '../wire';

/** It has no registration. Where Cursor starts the runtime through Claude Code's, the runtime does nothing. */
export const cursorWire: Wire = {
  id: 'cursor',
  name: 'Cursor',
  events: {
    'session-start': 'sessionStart',
    prompt: 'beforeSubmitPrompt',
    'after-thought': 'afterAgentThought',
    'after-reply': 'afterAgentResponse',
    'before-tool': 'preToolUse',
    'after-tool': 'postToolUse',
    'tool-failure': 'postToolUseFailure',
    'subagent-start': 'subagentStart',
    'subagent-stop': 'subagentStop',
    stop: 'stop',
    'before-compaction': 'preCompact',
    'session-end': 'sessionEnd',
  },
  tools: [
    { name: 'Shell', kind: 'shell' },
    { name: 'Read', kind: 'read' },
    { name: 'Write', kind: 'edit' },
    { name: 'Delete', kind: 'edit', niche: true },
    { name: 'Grep', kind: 'search' },
    { name: 'Task', kind: 'agent' },
  ],
  abilities: [],
  featureNotes: {},
  decode: () => undefined,
  encode: () => ({}),
  projectFolder: (env, cwd) => env.CURSOR_PROJECT_DIR ?? cwd,
  folder: '.cursor',
  home: ({ home }) => join(home, '.cursor'),
  hookFiles: ['hooks.json'],
  secretFiles: [],
  variables: { secret: /^CURSOR_API_KEY$/ },
};
