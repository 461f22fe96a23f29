import { anyOf, blocks, eventsOf, oneOf, words, type EventRow, type HostEvent } from '../model';
import { BORROWED_NAMES } from './names';

/** Tools that go by one name under both spellings of an event. */
export const UNRENAMED_TOOLS = words(`skill read_bash write_bash stop_bash list_bash read_powershell write_powershell
  stop_powershell list_powershell read_agent write_agent list_agents sql session_store_sql report_intent task_complete
  exit_plan_mode fetch_copilot_cli_documentation`);

const TOOL = anyOf('toolName', [...BORROWED_NAMES.keys(), ...UNRENAMED_TOOLS].join(' '));
const CALL = 'toolName toolArgs';
const STOP = 'transcriptPath stopReason stop_hook_active';
const BY_DECISION = { canBlock: true, refusal: { answer: { decision: 'block' }, reasonIn: 'reason' } };

const ROWS: EventRow[] = [
  {
    name: 'sessionStart',
    phase: 'start',
    when: 'A session starts or resumes.',
    input: 'source initialPrompt',
    answer: 'additionalContext',
    handlerTypes: ['command', 'http', 'prompt'],
  },
  {
    name: 'userPromptSubmitted',
    phase: 'prompt',
    when: 'A prompt arrives: from the user, for a subagent, or from a hook that blocked a stop.',
    input: 'prompt',
    answer: 'additionalContext modifiedPrompt decision reason',
    ...BY_DECISION,
  },
  {
    name: 'userPromptTransformed',
    phase: 'prompt',
    when: 'The prompt has become the text that the model will get.',
    input: 'prompt transformedPrompt',
    answer: 'modifiedTransformedPrompt',
  },
  {
    name: 'preToolUse',
    phase: 'tool',
    when: 'The agent is about to use a tool.',
    matcher: TOOL,
    input: CALL,
    answer: 'permissionDecision permissionDecisionReason modifiedArgs additionalContext',
    exit2: blocks('The call is refused, and the model does not see stderr.'),
    refusal: { answer: { permissionDecision: 'deny' }, reasonIn: 'permissionDecisionReason' },
    failsClosed: true,
  },
  {
    name: 'permissionRequest',
    phase: 'tool',
    when: 'A call needs a permission, before any rule or the user decides.',
    matcher: TOOL,
    input: 'hookName toolName toolInput permissionSuggestions',
    answer: 'behavior message interrupt',
    exit2: blocks('The permission is refused, and the model does not see stderr.'),
    refusal: { answer: { behavior: 'deny' }, reasonIn: 'message' },
    failsClosed: true,
  },
  {
    name: 'preMcpToolCall',
    phase: 'tool',
    when: 'A call is about to go to an MCP server.',
    matcher: anyOf('serverName/toolName'),
    input: 'toolCallId serverName toolName arguments',
    answer: 'metaToUse',
  },
  {
    name: 'postToolUse',
    phase: 'tool',
    when: 'A tool has returned. A shell command that exits with an error counts too.',
    matcher: TOOL,
    input: `${CALL} toolResult`,
    answer: 'additionalContext modifiedResult decision reason',
  },
  {
    name: 'postToolUseFailure',
    phase: 'tool',
    when: 'A tool has failed.',
    input: `${CALL} error`,
    answer: 'additionalContext',
    exit2: { blocks: false, stderrTo: ['model'], effect: 'The model sees stderr beside the error.' },
  },
  {
    name: 'subagentStart',
    phase: 'agents',
    when: 'A subagent starts.',
    matcher: anyOf('agentName', 'explore task code-review research'),
    input: 'transcriptPath agentName',
    answer: 'additionalContext',
  },
  {
    name: 'subagentStop',
    phase: 'agents',
    when: 'A subagent has finished.',
    input: `${STOP} agentName response`,
    answer: 'decision reason modifiedResponse',
    ...BY_DECISION,
  },
  {
    name: 'agentStop',
    phase: 'stop',
    when: 'The agent, or a subagent, is about to end its turn.',
    input: STOP,
    answer: 'decision reason',
    ...BY_DECISION,
  },
  {
    name: 'preCompact',
    phase: 'compaction',
    when: 'The conversation is about to be compacted.',
    matcher: oneOf('trigger', 'manual auto'),
    input: 'transcriptPath trigger customInstructions',
  },
  {
    name: 'notification',
    phase: 'any-time',
    when: 'Background work has ended, or the agent waits for the user.',
    matcher: anyOf(
      'notification_type',
      'permission_prompt elicitation_dialog shell_completed shell_detached_completed agent_completed agent_idle',
    ),
    input: 'hook_event_name message title notification_type',
    answer: 'additionalContext',
  },
  { name: 'errorOccurred', phase: 'any-time', when: 'An error has occurred.', input: 'error errorContext recoverable' },
  { name: 'sessionEnd', phase: 'end', when: 'The session ends.', input: 'reason' },
];

const RENAMED_EVENTS: Record<string, string> = { userPromptSubmitted: 'UserPromptSubmit', agentStop: 'Stop' };
const RENAMED_FIELDS: Record<string, string> = { toolArgs: 'tool_input', response: 'last_assistant_message' };

/** Under either spelling, these send Copilot's own form of payload. */
export const KEEP_OWN_FORM = words('permissionRequest preMcpToolCall subagentStart notification');

/** A payload field's name in Claude Code's form. */
export const borrowedField = (name: string): string =>
  RENAMED_FIELDS[name] ?? name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function inBorrowedSpelling(event: HostEvent): HostEvent {
  const { name, inputFields, matcher } = event;
  const keepsForm = KEEP_OWN_FORM.includes(name);
  return {
    ...event,
    name: RENAMED_EVENTS[name] ?? name.charAt(0).toUpperCase() + name.slice(1),
    spellingOf: name,
    matcher: matcher === TOOL ? anyOf('tool_name') : matcher,
    inputFields: keepsForm ? inputFields : ['hook_event_name', ...inputFields.map(borrowedField)],
  };
}

const ownEvents = eventsOf(
  ROWS.map((row) => ({ ...row, input: `sessionId ${row.input}` })),
  {
    exit2: { blocks: false, stderrTo: ['user'], effect: 'The user sees stderr as a warning, and nothing is blocked.' },
    handlerTypes: ['command', 'http'],
  },
);

export const copilotEvents: readonly HostEvent[] = ownEvents.flatMap((event) =>
  event.name === 'userPromptTransformed' ? event : [event, inBorrowedSpelling(event)],
);

/** An event's name in Copilot's own spelling. */
export const ownSpelling = (name: string): string =>
  copilotEvents.find((event) => event.name === name)?.spellingOf ?? name;
