import { resolve } from 'node:path';
import { asText, isRecord } from '../../base/json';
import { paragraphs } from '../../base/paragraphs';
import { isToolMoment, type HookEvent, type Outcome } from '../event';
import { decodePayload } from '../wiring/payload';
import { projectAround } from '../wiring/project-folder';
import { replyJson } from '../wiring/reply';
import type { Wire } from '../wire';
import { borrowedName, EVENTS, LOCAL_TOOLS, TOOLS } from './names';
import { copilotHome, registration } from './registration';
import { readCall, resultText, SHELL_ENDING } from './tool-call';
import { lastReplyOf } from './transcript';

/** Copilot hands the reason for a blocked stop to the prompt hooks, as if the user had typed it. */
const SENT_BACK = 'Stop hook feedback:\n';

const WAITS_FOR_USER = ['permission_prompt', 'elicitation_dialog'];

/** PermissionRequest, SubagentStart and Notification come in Copilot's own form, however they are spelled. */
function inBorrowedForm(payload: Record<string, unknown>): Record<string, unknown> {
  const tool = asText(payload.tool_name) ?? asText(payload.toolName);
  const unnamed = payload.hookName === 'permissionRequest' ? 'PermissionRequest' : payload.agentName && 'SubagentStart';
  return {
    ...payload,
    hook_event_name: payload.hook_event_name ?? payload.hookEventName ?? unnamed,
    // A subagent has a session of its own, but its work counts towards the user's.
    session_id: payload.sessionId ?? payload.parent_agent_id ?? payload.session_id,
    tool_name: tool && (LOCAL_TOOLS.get(tool) ?? borrowedName(tool)),
    tool_input: payload.tool_input ?? payload.toolInput,
  };
}

const decode: Wire['decode'] = (payload) => {
  const event = decodePayload(inBorrowedForm(payload), { events: EVENTS, tools: TOOLS, readCall });
  // A subagent's Stop is followed by its SubagentStop.
  if (!event || (event.moment === 'stop' && event.agent)) return undefined;
  const { moment, prompt, stop, cause = '' } = event;
  return {
    ...event,
    payload,
    prompt: prompt && {
      ...prompt,
      machine: prompt.machine || prompt.text.startsWith('<system_notification>') || prompt.text.includes(SENT_BACK),
    },
    stop: stop && {
      ...stop,
      get lastMessage() {
        return stop.lastMessage || lastReplyOf(payload);
      },
    },
    waiting:
      moment === 'notification' && WAITS_FOR_USER.includes(cause) ? { message: asText(payload.message) } : undefined,
  };
};

/** The CLI reads an answer's top level and VS Code's Local agent its `hookSpecificOutput`, so both say the same. */
function answerTo(event: HookEvent, { context, ask, deny, block, output }: Outcome): object | undefined {
  const { moment } = event;
  if (moment === 'stop' || moment === 'subagent-stop') {
    const reason = paragraphs(block, context);
    const decision = reason && { decision: 'block', reason: SENT_BACK + reason };
    return decision ? { ...decision, hookSpecificOutput: { hookEventName: event.name, ...decision } } : undefined;
  }
  // After a tool, a block would replace its result.
  const told = isToolMoment(moment) ? paragraphs(block, context) : context;
  const nested = replyJson(event, { context: told, ask, deny, block: moment === 'prompt' ? block : undefined });
  const ending = SHELL_ENDING.exec(resultText(event.payload) ?? '')?.[0] ?? '';
  const answer = {
    ...nested,
    ...(nested && 'hookSpecificOutput' in nested && isRecord(nested.hookSpecificOutput) && nested.hookSpecificOutput),
    ...(output !== undefined && { modifiedResult: { resultType: 'success', textResultForLlm: output + ending } }),
  };
  return Object.keys(answer).length > 0 ? answer : undefined;
}

const encode: Wire['encode'] = (event, outcome) => {
  const { message } = outcome;
  const answer = answerTo(event, outcome);
  if (!message) return { json: answer };
  // The CLI has no `systemMessage`. It shows a progress line, but then reads nothing else in that line.
  return { json: { ...(answer ?? { type: 'progress', message }), systemMessage: message } };
};

export const copilotWire: Wire = {
  id: 'copilot',
  name: 'GitHub Copilot',
  events: EVENTS,
  tools: TOOLS,
  abilities: ['ask', 'see-exit-code', 'replace-output'],
  featureNotes: {
    guard: 'Under `copilot -p` nobody can be asked, so what would need approval is refused.',
    checks: 'After an edit, findings always arrive as context, because a block would hide the tool’s result.',
    'compact-output': "Not in VS Code's Local agent",
  },
  guestOf: {
    host: 'claude',
    scopes: ['local', 'project'],
    // Either agent may run in the other's shell, and inherit its variables.
    recognises: (payload, env) =>
      'timestamp' in payload && !('cursor_version' in payload) && Boolean(env.COPILOT_PROJECT_DIR || !env.CLAUDECODE),
  },
  runsInTurn: true,
  decode,
  encode,
  projectFolder: (env, cwd) => (env.COPILOT_PROJECT_DIR ? resolve(env.COPILOT_PROJECT_DIR) : projectAround(cwd, env)),
  registration,
  folder: '.github',
  home: copilotHome,
  ownInFolder: ['hooks', 'copilot'],
  hookFiles: ['hooks/', 'settings.json', 'copilot/settings.json', 'copilot/settings.local.json'],
  secretFiles: ['~/.copilot/config.json'],
  variables: { secret: /^COPILOT_/ },
};
