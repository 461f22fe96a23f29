import { asText } from '../../base/json';
import type { JsonObject } from '../answer/stdout';

export const SAMPLE_SESSION = 'hookwright-sample';
export const SAMPLE_PATCH = '*** Begin Patch\n*** Update File: example.txt\n@@\n-before\n+after\n*** End Patch\n';

export const toolIn = (payload: JsonObject): string | undefined => asText(payload.tool_name ?? payload.toolName);

/** The field in which a payload holds a call's input. */
export const inputFieldOf = (payload: JsonObject): string =>
  ['toolArgs', 'toolInput'].find((field) => field in payload) ?? 'tool_input';

export interface SampleCall {
  input: JsonObject;
  response: unknown;
}

export const commonFields = (event: string, project: string): JsonObject => ({
  hook_event_name: event,
  session_id: SAMPLE_SESSION,
  cwd: project,
});

/** By event, the fields that Claude Code and Codex send alike. */
export function sharedFields(tool: string, call: SampleCall): Record<string, JsonObject> {
  const request = { permission_mode: 'default', tool_name: tool, tool_input: call.input };
  const use = { ...request, tool_use_id: 'sample-call' };
  const agent = { agent_id: 'sample-agent', agent_type: 'general-purpose' };
  const stop = { permission_mode: 'default', stop_hook_active: false, last_assistant_message: 'All done.' };
  return {
    SessionStart: { source: 'startup' },
    UserPromptSubmit: { permission_mode: 'default', prompt: 'Tidy the project.' },
    PreToolUse: use,
    PermissionRequest: request,
    PostToolUse: { ...use, tool_response: call.response },
    SubagentStart: agent,
    SubagentStop: { ...agent, ...stop, agent_transcript_path: '' },
    Stop: stop,
    PreCompact: { trigger: 'manual' },
    PostCompact: { trigger: 'manual' },
    SessionEnd: { reason: 'other' },
  };
}
