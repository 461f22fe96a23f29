import { resolve } from 'node:path';
import { asText, isRecord } from '../../base/json';
import { paragraphs } from '../../base/paragraphs';
import type { HookEvent, Moment, Outcome } from '../event';
import { decodePayload } from '../wiring/payload';
import { replyJson } from '../wiring/reply';
import type { Wire } from '../wire';
import { EVENTS, TOOLS } from './names';
import { registration } from './registration';
import { readCall } from './tool-call';

const TAKES_CONTEXT: readonly (Moment | undefined)[] = [
  'setup',
  'session-start',
  'prompt',
  'typed-command',
  'before-tool',
  'after-tool',
  'tool-failure',
  'after-tool-batch',
  'subagent-start',
  'subagent-stop',
  'stop',
  'notification',
  'after-model-switch',
];

const WAITS_FOR_USER = [
  'permission_prompt',
  'idle_prompt',
  'agent_needs_input',
  'elicitation_dialog',
  'elicitation_url_dialog',
];

const decode: Wire['decode'] = (payload) => {
  // Cursor reads `.claude/settings.json` too.
  if ('cursor_version' in payload) return undefined;
  const event = decodePayload(payload, { events: EVENTS, tools: TOOLS, readCall });
  if (!event) return undefined;
  const { moment, agent, cause = '' } = event;
  return {
    ...event,
    // Compaction ends with the SubagentStop of an agent that has no type.
    agent: agent && { ...agent, internal: agent.type === '' },
    typedCommand: moment === 'typed-command' ? `${cause} ${asText(payload.command_args) ?? ''}` : undefined,
    waiting:
      moment === 'notification' && WAITS_FOR_USER.includes(cause) ? { message: asText(payload.message) } : undefined,
    changedFile: asText(payload.file_path),
  };
};

/**
 * Before 2.1.163, context at a stop voids the whole answer, while a block sends the agent back on every release.
 * No payload names its release, but `prompt_id` is known to have come later than that.
 */
function deliverable(event: HookEvent, outcome: Outcome): Outcome {
  if (event.stop && event.payload.prompt_id === undefined)
    return { ...outcome, context: undefined, block: paragraphs(outcome.block, outcome.context) };
  return TAKES_CONTEXT.includes(event.moment) ? outcome : { ...outcome, context: undefined };
}

/** The tool's response around a new output, without the pointer to the old one. */
function responseWith(stdout: string | undefined, { payload }: HookEvent): object | undefined {
  if (stdout === undefined || !isRecord(payload.tool_response)) return undefined;
  const { persistedOutputPath: _file, persistedOutputSize: _bytes, ...rest } = payload.tool_response;
  return { ...rest, stdout };
}

export const claudeWire: Wire = {
  id: 'claude',
  name: 'Claude Code',
  events: EVENTS,
  tools: TOOLS,
  abilities: ['ask', 'see-exit-code', 'replace-output'],
  transcriptHasCalls: true,
  featureNotes: { resume: 'Not under `claude -p` with one prompt, which exits first' },
  // Older releases let a hook replace the output of MCP tools only.
  featureSince: { 'compact-output': '2.1.121' },
  decode,
  encode: (event, outcome) => ({
    json: replyJson(event, deliverable(event, outcome), responseWith(outcome.output, event)),
    wake: outcome.wake,
  }),
  projectFolder: (env, cwd) => resolve(env.CLAUDE_PROJECT_DIR || cwd),
  registration,
  folder: '.claude',
  home: (places) => places.claudeHome,
  hookFiles: ['settings.json', 'settings.local.json', 'hooks/'],
  secretFiles: [],
  variables: {
    secret: /^(ANTHROPIC|CLAUDE_CODE)_/,
    teams: 'CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS',
    subagent: ['CLAUDE_PARENT_SESSION_ID', 'CLAUDE_AGENT_ID'],
  },
};
