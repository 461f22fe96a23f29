import * as z from 'zod/mini';
import { EDIT_TOOLS, MCP_TOOLS, SHELL_TOOLS, TOOL_EVENTS } from '../../../contract/event';
import { defineFeature, option, type OptionsOf } from '../../../contract/feature';

const ALWAYS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'SessionEnd',
];

/** Events that a silent hook leaves as they are. WorktreeCreate, for one, would replace git's own behaviour. */
const ON_REQUEST = [
  'Setup',
  'InstructionsLoaded',
  'UserPromptExpansion',
  'PermissionRequest',
  'PermissionDenied',
  'PostToolBatch',
  'TaskCreated',
  'TaskCompleted',
  'TeammateIdle',
  'StopFailure',
  'Interrupt',
  'Notification',
  'PreCompact',
  'PostCompact',
  'PreModelSwitch',
  'PostModelSwitch',
  'ConfigChange',
  'CwdChanged',
  'DirectoryAdded',
] as const;

const options = {
  tools: option(
    () => z.array(z.string().check(z.regex(/^([\w-]+|mcp__\*)$/))),
    [...SHELL_TOOLS, 'Read', ...EDIT_TOOLS, 'Glob', 'Grep', 'Agent', 'Skill', 'WebFetch', 'WebSearch', MCP_TOOLS],
    'Tools whose calls are recorded, by exact name; `mcp__*` stands for all MCP tools',
  ),
  events: option(() => z.array(z.enum(ON_REQUEST)), [], 'Further events to record; each starts the runtime'),
  payloads: option(
    () => z.boolean(),
    false,
    'Keep whole payloads, with prompts and file contents, for replay',
    'ignore',
  ),
};

export type TraceOptions = OptionsOf<typeof options>;

/** It has no handler: the runtime logs every event that it is started for while this is on. */
export const trace = defineFeature<TraceOptions>({
  id: 'trace',
  summary: 'Record events for the lifecycle diagram and the timeline',
  onByDefault: true,
  options,
  subscriptions: ({ tools, events }) => [
    ...[...ALWAYS, ...events].map((event) => ({
      event,
      mode: 'observe' as const,
      tools: TOOL_EVENTS.includes(event) ? tools : undefined,
    })),
    { event: 'StopFailure', mode: 'observe', unregistered: true },
  ],
});
