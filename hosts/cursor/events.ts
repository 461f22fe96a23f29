import { anyOf, blocks, eventsOf, fixedName, type EventRow } from '../model';

const TOOL = anyOf('tool_name');
const COMMAND = anyOf('command');
const SUBAGENT = anyOf('subagent_type', 'generalPurpose explore shell');
const CALL = 'tool_name tool_input tool_use_id cwd';
const MCP_CALL = 'tool_name tool_input mcp_server_name mcp_server_url';

/** An event that takes a `permission`. Any output that is no such answer refuses the action. */
const deciding = (effect: string, answer: string): Partial<EventRow> => ({
  answer: `permission ${answer}`,
  exit2: blocks(effect),
  plainStdout: 'blocks',
  refusal: {
    answer: { permission: 'deny' },
    reasonIn: answer.includes('agent_message') ? 'agent_message' : 'user_message',
  },
});

const FOLLOWS_UP = {
  answer: 'followup_message',
  canBlock: true,
  refusal: { answer: {}, reasonIn: 'followup_message' },
};

const ROWS: EventRow[] = [
  {
    name: 'sessionStart',
    phase: 'start',
    when: 'A conversation is created. The agent does not wait for the hook.',
    input: 'session_id composer_mode is_background_agent',
    answer: 'additional_context env',
  },
  {
    name: 'beforeSubmitPrompt',
    phase: 'prompt',
    when: 'The user has sent a prompt, and the model does not have it yet.',
    matcher: fixedName('UserPromptSubmit'),
    input: 'prompt attachments',
    answer: 'continue user_message',
    exit2: blocks('The prompt is not sent.'),
  },
  {
    name: 'afterAgentThought',
    phase: 'model',
    when: 'The model has finished a block of thinking.',
    matcher: fixedName('AgentThought'),
    input: 'text duration_ms',
  },
  {
    name: 'afterAgentResponse',
    phase: 'model',
    when: 'The model has finished a message.',
    matcher: fixedName('AgentResponse'),
    input: 'text',
  },
  {
    name: 'preToolUse',
    phase: 'tool',
    when: 'The agent is about to use a tool of any kind.',
    matcher: TOOL,
    input: `${CALL} agent_message`,
    ...deciding('The call is refused.', 'user_message agent_message updated_input'),
  },
  {
    name: 'beforeShellExecution',
    phase: 'tool',
    when: 'The agent is about to run a shell command.',
    matcher: COMMAND,
    input: 'command cwd sandbox',
    ...deciding('The command is refused.', 'user_message agent_message'),
  },
  {
    name: 'afterShellExecution',
    phase: 'tool',
    when: 'A shell command has ended.',
    matcher: COMMAND,
    input: 'command output duration sandbox',
  },
  {
    name: 'beforeMCPExecution',
    phase: 'tool',
    when: 'The agent is about to call an MCP tool.',
    input: `${MCP_CALL} url command`,
    ...deciding('The call is refused.', 'user_message agent_message'),
  },
  {
    name: 'afterMCPExecution',
    phase: 'tool',
    when: 'An MCP tool has returned.',
    input: `${MCP_CALL} result_json duration`,
  },
  {
    name: 'beforeReadFile',
    phase: 'tool',
    when: 'The agent is about to read a file.',
    matcher: fixedName('Read'),
    input: 'file_path content attachments',
    ...deciding('The file is not read.', 'user_message'),
  },
  {
    name: 'afterFileEdit',
    phase: 'tool',
    when: 'The agent has edited a file.',
    matcher: fixedName('Write'),
    input: 'file_path edits',
  },
  {
    name: 'postToolUse',
    phase: 'tool',
    when: 'A tool of any kind has succeeded.',
    matcher: TOOL,
    input: `${CALL} tool_output duration`,
    answer: 'additional_context updated_mcp_tool_output',
  },
  {
    name: 'postToolUseFailure',
    phase: 'tool',
    when: 'A tool has failed, timed out or been refused.',
    matcher: TOOL,
    input: `${CALL} error_message failure_type duration is_interrupt`,
    answer: 'additional_context',
  },
  {
    name: 'subagentStart',
    phase: 'agents',
    when: 'A subagent is about to start.',
    matcher: SUBAGENT,
    input: `subagent_id subagent_type task parent_conversation_id tool_call_id subagent_model is_parallel_worker
      git_branch`,
    ...deciding('The subagent does not start.', 'user_message'),
  },
  {
    name: 'subagentStop',
    phase: 'agents',
    when: 'A subagent has finished, failed or been stopped.',
    matcher: SUBAGENT,
    input: `subagent_type status task description summary duration_ms message_count tool_call_count loop_count
      modified_files agent_transcript_path`,
    ...FOLLOWS_UP,
  },
  {
    name: 'stop',
    phase: 'stop',
    when: 'The agent has ended its turn.',
    matcher: fixedName('Stop'),
    input: 'status loop_count',
    ...FOLLOWS_UP,
  },
  {
    name: 'preCompact',
    phase: 'compaction',
    when: 'The conversation is about to be compacted.',
    input: `trigger context_usage_percent context_tokens context_window_size message_count messages_to_compact
      is_first_compaction`,
    answer: 'user_message',
  },
  {
    name: 'beforeTabFileRead',
    phase: 'any-time',
    when: "Tab, the editor's inline completion, is about to read a file.",
    matcher: fixedName('TabRead'),
    input: 'file_path content',
    ...deciding('The file is not read.', ''),
  },
  {
    name: 'afterTabFileEdit',
    phase: 'any-time',
    when: "Tab, the editor's inline completion, has edited a file.",
    matcher: fixedName('TabWrite'),
    input: 'file_path edits',
  },
  {
    name: 'workspaceOpen',
    phase: 'any-time',
    when: 'A workspace opens, or its folders change. There is no conversation yet.',
    input: '',
    answer: 'pluginPaths',
  },
  {
    name: 'sessionEnd',
    phase: 'end',
    when: 'A conversation ends.',
    input: 'session_id reason duration_ms is_background_agent final_status error_message',
  },
];

export const cursorEvents = eventsOf(ROWS, {
  exit2: { blocks: false, stderrTo: [], effect: 'Nothing is blocked.' },
  handlerTypes: ['command', 'prompt'],
});
