import { asList, asText, isRecord } from '../../base/json';
import { paragraphs } from '../../base/paragraphs';
import { absolutePath } from '../../base/paths';
import { MEGABYTE, readEnd } from '../../base/text-file';
import { parseObject } from '../answer/stdout';
import type { HookEvent, Outcome } from '../event';
import { decodePayload } from '../wiring/payload';
import { projectAround } from '../wiring/project-folder';
import { replyJson } from '../wiring/reply';
import type { Wire } from '../wire';
import { EVENTS, TOOLS } from './names';
import { geminiHome, registration } from './registration';
import { readCall } from './tool-call';

/** Gemini hands the reason for a blocked stop to the prompt hooks, as if the user had typed it. */
const SENT_BACK = 'AfterAgent hook feedback:\n';

/** Under `gemini -p`, what the hooks of the session's start have said stands before the prompt. */
const START_CONTEXT = /^<hook_context>[^<]*<\/hook_context>\s*/;

function textOf(line: string | undefined): string | undefined {
  const { content } = parseObject(line ?? '') ?? {};
  const parts = asList(content).flatMap((part) => (isRecord(part) && asText(part.text)) || []);
  return asText(content) ?? (parts.length > 0 ? parts.join('\n') : undefined);
}

/** What the agent was last asked and what it last said, where the end of a transcript shows them. */
function lastExchangeIn(transcript: string | undefined): { prompt?: string; reply?: string } {
  const lines = ((transcript && readEnd(transcript, MEGABYTE)) ?? '').split('\n');
  // The results of tools are the user's messages too, and have no text.
  const last = (mark: string): string | undefined => textOf(lines.findLast((line) => line.includes(mark)));
  return { prompt: last('"type":"user","content":[{"text"'), reply: last('"type":"gemini","content"') };
}

/** `stop_hook_active` is false again once the agent has used a tool, and `prompt_response` is all that it said in the turn. */
function stopOf({ payload, transcript }: Omit<HookEvent, 'wire'>): HookEvent['stop'] {
  const { prompt, reply } = lastExchangeIn(transcript);
  return {
    continued: payload.stop_hook_active === true || prompt?.includes(SENT_BACK) === true,
    lastMessage: reply || (asText(payload.prompt_response) ?? ''),
    backgroundTasks: 0,
  };
}

const decode: Wire['decode'] = (payload) => {
  const event = decodePayload(payload, { events: EVENTS, tools: TOOLS, readCall });
  if (!event) return undefined;
  const { moment, prompt, tool, cwd } = event;
  const folder = tool?.kind === 'shell' && isRecord(payload.tool_input) && asText(payload.tool_input.dir_path);
  return {
    ...event,
    cwd: folder ? absolutePath(cwd, folder) : cwd,
    prompt: prompt && { text: prompt.text.replace(START_CONTEXT, ''), machine: prompt.text.includes(SENT_BACK) },
    stop: event.stop && stopOf(event),
    waiting: moment === 'notification' ? { message: asText(payload.message) } : undefined,
  };
};

function answerTo(event: HookEvent, { context, message, ask, deny, block }: Outcome): object | undefined {
  switch (event.moment) {
    case 'before-tool':
      if (deny) return { decision: 'deny', reason: deny, systemMessage: message };
      // The question shows the message, and not the reason.
      return ask ? { decision: 'ask', systemMessage: paragraphs(ask, message) } : replyJson(event, { message });
    case 'after-tool':
      // A block would replace the tool's result.
      return replyJson(event, { context: paragraphs(block, context), message });
    case 'stop': {
      const reason = paragraphs(block, context);
      return replyJson(event, { block: reason && SENT_BACK + reason, message });
    }
    case 'prompt':
      return replyJson(event, { context, message, block });
    case 'session-start':
      return replyJson(event, { context, message });
    default:
      return replyJson(event, { message });
  }
}

export const geminiWire: Wire = {
  id: 'gemini',
  name: 'Gemini CLI',
  events: EVENTS,
  tools: TOOLS,
  abilities: ['ask', 'see-exit-code'],
  featureNotes: {
    guard: 'Under `gemini -p` nobody can be asked, so a call that needs approval ends the run.',
    checks: 'After an edit, findings always arrive as context, because a block would hide the tool’s result.',
    trace: "A subagent's calls show as the main agent's.",
    notify: 'Gemini reports only permission requests, not other waits for input.',
  },
  decode,
  encode: (event, outcome) => ({ json: answerTo(event, outcome) }),
  // A hook starts where the session did, whichever folder the call names.
  projectFolder: (env) => projectAround(process.cwd(), env),
  registration,
  folder: '.gemini',
  home: geminiHome,
  hookFiles: ['settings.json', 'hooks/', 'trustedFolders.json'],
  secretFiles: ['~/.gemini/oauth_creds.json', '~/.gemini/mcp-oauth-tokens.json', '~/.gemini/gemini-credentials.json'],
  variables: { secret: /^(GEMINI|GOOGLE)_/ },
};
