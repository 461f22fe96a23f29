// The form of payload that Claude Code began, and that other hosts follow.
import { join } from 'node:path';
import { asList, asText, isRecord } from '../../base/json';
import type { FileRead, HookEvent, Moment, ToolCall } from '../event';
import { momentOf, type Wire } from '../wire';
import { upperDrive } from '../../base/paths';

const CAUSE_FIELDS = ['source', 'trigger', 'notification_type', 'command_name', 'load_reason', 'reason', 'error'];

/** A call as it arrived, for a wire to read its particulars from. */
export interface RawCall extends Pick<ToolCall, 'name' | 'kind'> {
  input: Record<string, unknown>;
  payload: Record<string, unknown>;
  moment: Moment | undefined;
  cwd: string;
}

interface Dialect extends Pick<Wire, 'events' | 'tools'> {
  readCall(call: RawCall): Partial<ToolCall>;
}

export const responseOf = ({ payload }: RawCall): Record<string, unknown> =>
  isRecord(payload.tool_response) ? payload.tool_response : {};

/** What a search of a path reads, given the glob that narrows it. */
export function searched(path: string, filter: string | undefined): FileRead[] {
  const narrows = filter && !filter.startsWith('!') && /[^*/]/.test(filter);
  return [{ path }, ...(narrows ? [{ path: join(path, filter), glob: true }] : [])];
}

function toolCall(dialect: Dialect, event: Pick<RawCall, 'payload' | 'moment' | 'cwd'>): ToolCall | undefined {
  const { payload } = event;
  const name = asText(payload.tool_name);
  if (name === undefined) return undefined;
  const input = isRecord(payload.tool_input) ? payload.tool_input : {};
  const kind = name.startsWith('mcp__') ? 'mcp' : dialect.tools.find((tool) => tool.name === name)?.kind;
  return {
    name,
    kind,
    id: asText(payload.tool_use_id),
    command: kind === 'shell' || kind === 'powershell' || kind === 'monitor' ? asText(input.command) : undefined,
    powershell: kind === 'powershell',
    file: asText(input.file_path),
    reads: [],
    edits: [],
    ...dialect.readCall({ ...event, name, kind, input }),
  };
}

function promptOf(payload: Record<string, unknown>): HookEvent['prompt'] {
  const text = asText(payload.prompt) ?? '';
  const typed = payload.source === undefined || payload.source === 'user' || payload.source === 'sdk';
  // Some hosts also send a subagent's task, which the model wrote, as a prompt.
  return { text, machine: !typed || asText(payload.agent_id) !== undefined || text.startsWith('<task-notification>') };
}

export function decodePayload(payload: Record<string, unknown>, dialect: Dialect): ReturnType<Wire['decode']> {
  const name = asText(payload.hook_event_name);
  const sessionId = asText(payload.session_id);
  if (!name || !sessionId) return undefined;
  const moment = momentOf(dialect.events, name);
  const cwd = upperDrive(asText(payload.cwd) || process.cwd());
  const agentId = asText(payload.agent_id);
  const tool = toolCall(dialect, { payload, moment, cwd });
  const stop = {
    continued: payload.stop_hook_active === true,
    lastMessage: asText(payload.last_assistant_message) ?? '',
    backgroundTasks: asList(payload.background_tasks).length,
  };
  return {
    name,
    moment,
    sessionId,
    turnId: asText(payload.prompt_id) ?? asText(payload.turn_id),
    cwd,
    transcript: asText(payload.transcript_path),
    agent: agentId ? { id: agentId, type: asText(payload.agent_type) ?? '' } : undefined,
    tool,
    prompt: moment === 'prompt' ? promptOf(payload) : undefined,
    stop: moment === 'stop' || moment === 'subagent-stop' ? stop : undefined,
    cause: tool ? undefined : CAUSE_FIELDS.map((field) => asText(payload[field])).find(Boolean),
    payload,
  };
}
