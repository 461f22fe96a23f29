import { join } from 'node:path';
import type { JsonObject } from '../answer/stdout';
import { commonFields, sharedFields, type SampleCall } from '../behaviour/samples';

function callOf(tool: string, project: string): SampleCall {
  const file = join(project, 'example.txt');
  const shell = { input: { command: 'git status' }, response: { stdout: '', stderr: '', interrupted: false } };
  const found = { filenames: ['example.txt'], numFiles: 1 };
  const calls: Record<string, SampleCall> = {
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

function fieldsByEvent(tool: string, project: string): Record<string, JsonObject> {
  const call = callOf(tool, project);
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

export const claudeSample = (event: string, project: string, tool: string): JsonObject => ({
  ...commonFields(event, project),
  ...fieldsByEvent(tool, project)[event],
  transcript_path: '',
});
