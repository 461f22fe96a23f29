import { anyOf, blocks, eventsOf, oneOf } from '../model';

const TOOL = anyOf('tool_name');
const CALL = 'tool_name tool_input mcp_context original_request_name';

export const geminiEvents = eventsOf(
  [
    {
      name: 'SessionStart',
      phase: 'start',
      when: 'A session starts or resumes, and after a clear.',
      matcher: oneOf('source', 'startup resume clear'),
      answer: 'additionalContext',
      input: 'source',
    },
    {
      name: 'BeforeAgent',
      phase: 'prompt',
      when: 'A prompt arrives: from the user, or from a hook that sent the agent back.',
      exit2: blocks('The prompt is dropped.', 'user'),
      answer: 'additionalContext',
      input: 'prompt',
    },
    {
      name: 'BeforeModel',
      phase: 'model',
      when: 'A request is about to be sent to the model.',
      exit2: blocks('The request is not sent, and the turn ends.', 'user'),
      answer: 'llm_request llm_response',
      input: 'llm_request',
    },
    {
      name: 'BeforeToolSelection',
      phase: 'model',
      when: 'The tools for a request are about to be chosen.',
      answer: 'toolConfig',
      input: 'llm_request',
    },
    {
      name: 'AfterModel',
      phase: 'model',
      when: "A piece of the model's response has arrived.",
      exit2: blocks('The response is discarded, and the turn ends.', 'user'),
      answer: 'llm_response',
      input: 'llm_request llm_response',
    },
    {
      name: 'BeforeTool',
      phase: 'tool',
      when: 'A tool is about to run, for the agent or a subagent.',
      matcher: TOOL,
      exit2: blocks('The tool call is denied.', 'model'),
      answer: 'tool_input',
      input: CALL,
    },
    {
      name: 'AfterTool',
      phase: 'tool',
      when: 'A tool has run, or has failed.',
      matcher: TOOL,
      exit2: {
        blocks: false,
        stderrTo: ['model'],
        effect: 'The tool has already run, and the reason replaces its result.',
      },
      answer: 'additionalContext tailToolCallRequest',
      input: `${CALL} tool_response`,
    },
    {
      name: 'AfterAgent',
      phase: 'stop',
      when: 'The agent is about to end its turn. After a block, stop_hook_active is true only until it next uses a tool.',
      exit2: blocks('The agent keeps working.', 'model'),
      answer: 'clearContext',
      input: 'prompt prompt_response stop_hook_active',
    },
    {
      name: 'PreCompress',
      phase: 'compaction',
      when: 'Gemini is about to see whether the conversation needs compressing, as it does before most requests.',
      matcher: oneOf('trigger', 'manual auto'),
      input: 'trigger',
    },
    {
      name: 'Notification',
      phase: 'any-time',
      when: 'The user is about to be asked to permit a tool call.',
      input: 'notification_type message details',
    },
    {
      name: 'SessionEnd',
      phase: 'end',
      when: 'The session ends, or is cleared.',
      matcher: oneOf('reason', 'exit clear logout prompt_input_exit other'),
      input: 'reason',
    },
  ],
  {
    exit2: { blocks: false, stderrTo: [], effect: 'The hook counts as failed.' },
    handlerTypes: ['command'],
    plainStdout: 'message',
  },
);
