import { SHELL_TOOLS, type HookEvent, type ToolCall } from '../../contract/event';
import { asList, asText, isRecord } from '../../base/json';
import type { HostId } from '../../contract/places';
import type { Adapter } from './adapter';
import { claude } from './claude';
import { codex } from './codex';

export const adapters: Record<HostId, Adapter> = { claude, codex };

const CAUSE_FIELDS = ['source', 'trigger', 'notification_type', 'command_name', 'load_reason', 'reason', 'error'];

function toolCall(host: HostId, payload: Record<string, unknown>, cwd: string): ToolCall | undefined {
  const name = asText(payload.tool_name);
  if (name === undefined) return undefined;
  const input = isRecord(payload.tool_input) ? payload.tool_input : {};
  return {
    name: name === 'Task' ? 'Agent' : name,
    id: asText(payload.tool_use_id),
    input,
    response: payload.tool_response,
    command: [...SHELL_TOOLS, 'Monitor'].includes(name) ? asText(input.command) : undefined,
    edits: adapters[host].edits(name, input, cwd),
  };
}

function promptOf(payload: Record<string, unknown>): HookEvent['prompt'] {
  const text = asText(payload.prompt) ?? '';
  const typed = payload.source === undefined || payload.source === 'user' || payload.source === 'sdk';
  // Codex also sends a subagent's task, which the model wrote, as a prompt.
  return { text, machine: !typed || asText(payload.agent_id) !== undefined || text.startsWith('<task-notification>') };
}

/** Undefined for anything that is not an event of this host: other agents read `.claude/settings.json` too. */
export function toEvent(host: HostId, payload: unknown): HookEvent | undefined {
  if (!isRecord(payload) || 'cursor_version' in payload) return undefined;
  const name = asText(payload.hook_event_name);
  const sessionId = asText(payload.session_id);
  if (!name || !sessionId) return undefined;
  const cwd = asText(payload.cwd) || process.cwd();
  const agentId = asText(payload.agent_id);
  const tool = toolCall(host, payload, cwd);
  const stop = {
    continued: payload.stop_hook_active === true,
    lastMessage: asText(payload.last_assistant_message) ?? '',
    backgroundTasks: asList(payload.background_tasks).length,
  };
  return {
    host,
    name,
    sessionId,
    cwd,
    transcript: asText(payload.transcript_path),
    agent: agentId ? { id: agentId, type: asText(payload.agent_type) ?? '' } : undefined,
    tool,
    prompt: name === 'UserPromptSubmit' ? promptOf(payload) : undefined,
    stop: name === 'Stop' || name === 'SubagentStop' ? stop : undefined,
    cause: tool ? undefined : CAUSE_FIELDS.map((field) => asText(payload[field])).find(Boolean),
    payload,
  };
}
