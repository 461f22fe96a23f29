// One occurrence of an event reaches the hooks of both its spellings, each in the form that goes with it.
import { asText, isRecord } from '../../base/json';
import type { JsonObject } from '../answer/stdout';
import { SAMPLE_PATCH, SAMPLE_SESSION } from '../behaviour/samples';
import { borrowedField, copilotEvents, KEEP_OWN_FORM, ownSpelling } from './events';
import { borrowedName, ownName } from './names';

const AGENT_FIELDS = ['agentId', 'agentType', 'parentAgentId'];
const OWN_FIELDS = new Map(
  [...copilotEvents.flatMap(({ spellingOf, inputFields }) => (spellingOf ? [] : inputFields)), ...AGENT_FIELDS]
    .concat('resultType', 'textResultForLlm')
    .filter((name) => name !== 'toolInput')
    .map((name) => [borrowedField(name), name]),
);

function renamed(object: JsonObject, rename: (field: string) => string): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([field, value]) => [
      rename(field),
      /^tool_?result$/i.test(field) && isRecord(value) ? renamed(value, rename) : value,
    ]),
  );
}

export function payloadFor(event: string, payload: JsonObject): JsonObject {
  const name = ownSpelling(event);
  const { hook_event_name: _name, ...own } = renamed(payload, (field) => OWN_FIELDS.get(field) ?? field);
  const tool = asText(own.toolName);
  const time = new Date(typeof own.timestamp === 'number' ? own.timestamp : (asText(own.timestamp) ?? NaN));
  const timestamp = Number.isNaN(time.getTime()) ? new Date() : time;
  if (event === name || KEEP_OWN_FORM.includes(name)) {
    const named = name === 'notification' && { hook_event_name: 'Notification' };
    return { ...own, ...named, ...(tool && { toolName: ownName(tool) }), timestamp: timestamp.getTime() };
  }
  const fields = { ...own, ...(tool && { toolName: borrowedName(tool) }), timestamp: timestamp.toISOString() };
  return { hook_event_name: event, ...renamed(fields, borrowedField) };
}

/** A field that, once those above it are ruled out, only this event sends. */
const TELLTALES = Object.entries({
  hookName: 'permissionRequest',
  serverName: 'preMcpToolCall',
  toolResult: 'postToolUse',
  errorContext: 'errorOccurred',
  error: 'postToolUseFailure',
  toolName: 'preToolUse',
  transformedPrompt: 'userPromptTransformed',
  prompt: 'userPromptSubmitted',
  response: 'subagentStop',
  stopReason: 'agentStop',
  agentName: 'subagentStart',
  trigger: 'preCompact',
  source: 'sessionStart',
  reason: 'sessionEnd',
});

/** Copilot's own form does not name the event. */
export const eventIn = (payload: JsonObject): string | undefined =>
  'sessionId' in payload ? TELLTALES.find(([field]) => field in payload)?.[1] : undefined;

function sampleInput(tool: string, project: string): unknown {
  const path = `${project}/example.txt`;
  const inputs: Record<string, unknown> = {
    Bash: { command: 'git status', description: 'Show the status' },
    Read: { path },
    Write: { path, file_text: 'text\n' },
    Edit: { path, old_str: 'before', new_str: 'after' },
    Grep: { pattern: 'TODO', paths: [project] },
    Glob: { pattern: '*.txt' },
    WebFetch: { url: 'https://example.com/' },
    Agent: { name: 'helper', agent_type: 'task', description: 'Tidy up', prompt: 'Tidy the project.' },
  };
  return tool === 'apply_patch' ? SAMPLE_PATCH : (new Map(Object.entries(inputs)).get(borrowedName(tool)) ?? {});
}

export function copilotSample(event: string, project: string, tool: string): JsonObject {
  const input = sampleInput(tool, project);
  const call = { toolName: tool, toolArgs: input };
  const prompt = 'Tidy the project.';
  const agent = { agentName: 'task', agentId: 'sample-agent', agentType: 'task' };
  const stop = { transcriptPath: '', stopReason: 'end_turn', stop_hook_active: false };
  const fields: Record<string, JsonObject> = {
    sessionStart: { source: 'new' },
    userPromptSubmitted: { prompt },
    userPromptTransformed: { prompt, transformedPrompt: prompt },
    preToolUse: call,
    permissionRequest: { hookName: 'permissionRequest', toolName: tool, toolInput: input, permissionSuggestions: [] },
    preMcpToolCall: { toolCallId: 'sample-call', serverName: 'server', toolName: 'tool', arguments: {} },
    postToolUse: { ...call, toolResult: { resultType: 'success', textResultForLlm: '' } },
    postToolUseFailure: { ...call, error: 'The call failed.' },
    subagentStart: { transcriptPath: '', agentName: agent.agentName },
    subagentStop: { ...stop, ...agent, response: 'All done.' },
    agentStop: stop,
    preCompact: { transcriptPath: '', trigger: 'manual', customInstructions: '' },
    notification: { message: 'A permission is needed.', title: 'Permission', notification_type: 'permission_prompt' },
    errorOccurred: { error: { name: 'Error', message: 'It failed.' }, errorContext: 'model_call', recoverable: true },
    sessionEnd: { reason: 'complete' },
  };
  return payloadFor(event, { sessionId: SAMPLE_SESSION, timestamp: 0, cwd: project, ...fields[ownSpelling(event)] });
}
