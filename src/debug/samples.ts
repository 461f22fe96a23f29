import { join } from 'node:path';
import type { HostId } from '../../contract/places';
import type { JsonObject } from '../../hosts/answer/stdout';

export const SAMPLE_SESSION = 'hookwright-sample';

const SAMPLE_PATCH = '*** Begin Patch\n*** Update File: example.txt\n@@\n-before\n+after\n*** End Patch\n';

interface ToolCall {
  input: JsonObject;
  response: unknown;
}

function claudeToolCall(tool: string, project: string): ToolCall {
  const file = join(project, 'example.txt');
  const shell = { input: { command: 'git status' }, response: { stdout: '', stderr: '', interrupted: false } };
  const found = { filenames: ['example.txt'], numFiles: 1 };
  const calls: Record<string, ToolCall> = {
    Bash: shell,
    PowerShell: shell,
    Read: { input: { file_path: file }, response: { type: 'text', file: { filePath: file, content: 'before\n' } } },
    Write: { input: { file_path: file, content: 'after\n' }, response: { type: 'create', filePath: file } },
    Edit: {
      input: { file_path: file, old_string: 'before', new_string: 'after', replace_all: false },
      response: { filePath: file, oldString: 'before', newString: 'after' },
    },
    NotebookEdit: {
      input: { notebook_path: join(project, 'example.ipynb'), cell_id: 'c1', new_source: 'print(1)' },
      response: { edit_mode: 'replace', cell_id: 'c1' },
    },
    Glob: { input: { pattern: '*.txt' }, response: found },
    Grep: { input: { pattern: 'before' }, response: found },
    WebFetch: { input: { url: 'https://example.com/', prompt: 'Summarise the page.' }, response: { code: 200 } },
    WebSearch: { input: { query: 'example' }, response: { results: [] } },
    Skill: { input: { skill: 'example', args: '' }, response: { success: true, commandName: 'example' } },
    Agent: {
      input: { description: 'Survey', prompt: 'Survey the project.', subagent_type: 'general-purpose' },
      response: { status: 'completed' },
    },
  };
  return (Object.hasOwn(calls, tool) && calls[tool]) || { input: {}, response: {} };
}

function codexToolCall(tool: string): ToolCall {
  if (tool === 'apply_patch') return { input: { command: SAMPLE_PATCH }, response: 'Success.\nM example.txt\n' };
  return { input: tool === 'Bash' ? { command: 'git status' } : {}, response: '' };
}

/** Fields that both hosts send alike. */
function sharedFields(tool: string, call: ToolCall): Record<string, JsonObject> {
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

function claudeFields(tool: string, project: string): Record<string, JsonObject> {
  const call = claudeToolCall(tool, project);
  const shared = sharedFields(tool, call);
  const use = shared.PreToolUse;
  const task = { task_id: '1', task_subject: 'Write tests', task_description: 'Cover the parser.' };
  const models = { from_model: 'claude-opus-5-6', to_model: 'claude-sonnet-5-6', requested_model: 'sonnet' };
  const command = { command_name: 'example', command_source: 'projectSettings' };
  const form = { mcp_server_name: 'example', mode: 'form' };
  return {
    ...shared,
    Setup: { trigger: 'init' },
    InstructionsLoaded: { file_path: join(project, 'CLAUDE.md'), memory_type: 'Project', load_reason: 'session_start' },
    UserPromptExpansion: { ...command, expansion_type: 'slash_command', command_args: '', prompt: '/example' },
    PreSkillShellCommand: { ...use, ...command, invoked_by: 'claude' },
    PermissionDenied: { ...use, permission_mode: 'auto', reason: 'The classifier refused the call.' },
    PostToolUseFailure: { ...use, error: 'Exit code 1', is_interrupt: false },
    PostToolBatch: {
      tool_calls: [{ tool_name: tool, tool_input: call.input, tool_use_id: 'sample-call', tool_response: '' }],
    },
    TaskCreated: task,
    TaskCompleted: task,
    TeammateIdle: { ...shared.SubagentStart, teammate_name: 'reviewer', team_name: 'sample-team' },
    Stop: { ...shared.Stop, background_tasks: [], session_crons: [] },
    StopFailure: { error: 'rate_limit', last_assistant_message: 'API Error: 429' },
    Interrupt: { source: 'user', reason: 'stop' },
    Notification: { notification_type: 'permission_prompt', message: 'Claude needs your permission to use Bash' },
    MessageDisplay: { turn_id: 'sample-turn', message_id: 'sample-message', index: 0, final: true, delta: 'All done.' },
    PreCompact: { ...shared.PreCompact, custom_instructions: '' },
    PostCompact: { ...shared.PostCompact, compact_summary: 'The project was tidied.' },
    PreModelSwitch: models,
    PostModelSwitch: models,
    Elicitation: { ...form, message: 'Which one?', requested_schema: { type: 'object', properties: {} } },
    ElicitationResult: { ...form, action: 'accept', content: {} },
    ConfigChange: { source: 'project_settings', file_path: join(project, '.claude', 'settings.json') },
    CwdChanged: { old_cwd: project, new_cwd: join(project, 'src') },
    FileChanged: { file_path: join(project, '.env'), event: 'change' },
    DirectoryAdded: { directory: join(project, 'lib'), source: 'slash_command' },
    WorktreeCreate: { name: 'sample' },
    WorktreeRemove: { worktree_path: join(project, '.claude', 'worktrees', 'sample') },
  };
}

function codexFields(tool: string): Record<string, JsonObject> {
  const request = { kind: 'sampling', request_id: 'sample-request', attempt_number: 1, thread_id: 'sample-thread' };
  return {
    ...sharedFields(tool, codexToolCall(tool)),
    Interrupt: { permission_mode: 'default' },
    PreModelRequest: request,
    PostModelRequest: { ...request, status: 'completed', error: null },
  };
}

/** A payload in the shape that the host sends. `tool` counts only on events that carry one. */
export function samplePayload(host: HostId, event: string, project: string, tool = 'Bash'): JsonObject {
  const common = { hook_event_name: event, session_id: SAMPLE_SESSION, cwd: project };
  if (host === 'claude') return { ...common, ...claudeFields(tool, project)[event], transcript_path: '' };
  return { ...common, ...codexFields(tool)[event], turn_id: 'sample-turn', model: 'gpt-5.5', transcript_path: null };
}

/** A recorded payload cut loose from its session, so that a replay changes no state that hooks keep for it. */
export function withoutSession(payload: JsonObject): JsonObject {
  const transcripts = Object.keys(payload).filter((key) => key.endsWith('transcript_path') && payload[key]);
  return { ...payload, session_id: SAMPLE_SESSION, ...Object.fromEntries(transcripts.map((key) => [key, ''])) };
}
