import { join } from 'node:path';
import type { JsonObject } from '../answer/stdout';
import { SAMPLE_SESSION } from '../behaviour/samples';
import { cursorEvents } from './events';

const COMMAND = 'git status';

/** Of the tools' inputs, only Shell's is documented. */
function valuesOf(event: string, project: string, tool: string): JsonObject {
  const isMcp = event.endsWith('MCPExecution');
  return {
    session_id: SAMPLE_SESSION,
    composer_mode: 'agent',
    is_background_agent: false,
    prompt: 'Tidy the project.',
    attachments: [],
    text: 'All done.',
    tool_name: isMcp ? 'search' : tool,
    tool_input: isMcp ? '{}' : tool === 'Shell' ? { command: COMMAND, working_directory: project } : {},
    tool_use_id: 'sample-call',
    tool_output: '{}',
    result_json: '{}',
    mcp_server_name: 'example',
    cwd: project,
    command: isMcp ? 'npx example-server' : COMMAND,
    output: '',
    sandbox: false,
    duration: 100,
    duration_ms: 100,
    file_path: join(project, 'example.txt'),
    content: 'before\n',
    edits: [{ old_string: 'before', new_string: 'after' }],
    error_message: event === 'sessionEnd' ? undefined : 'The command failed.',
    failure_type: 'error',
    is_interrupt: false,
    subagent_id: 'sample-agent',
    subagent_type: 'generalPurpose',
    task: 'Look through the project.',
    summary: 'All done.',
    modified_files: [],
    status: 'completed',
    loop_count: 0,
    trigger: 'manual',
    reason: 'completed',
  };
}

export function cursorSample(event: string, project: string, tool: string): JsonObject {
  const values = valuesOf(event, project, tool);
  const fields = cursorEvents.find(({ name }) => name === event)?.inputFields ?? [];
  const conversation = { conversation_id: SAMPLE_SESSION, generation_id: 'sample-turn', model: 'default' };
  return {
    hook_event_name: event,
    cursor_version: '3.0.0',
    workspace_roots: [project],
    user_email: null,
    ...(event !== 'workspaceOpen' && { ...conversation, transcript_path: null }),
    ...Object.fromEntries(fields.flatMap((field) => (values[field] === undefined ? [] : [[field, values[field]]]))),
  };
}
