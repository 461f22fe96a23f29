// A stand-in for the Anthropic Messages API that plays a script.
import { randomUUID } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { sendEvents, sendJson, serveOnLoopback } from './loopback';
import { playTurn, type Turn } from './turns';

export interface ToolCall {
  tool: string;
  input?: object;
}

export interface ClaudeReply extends Partial<ToolCall> {
  text?: string;
  /** Several calls in one message. */
  tools?: ToolCall[];
  error?: { status: number; type?: string; message?: string };
}

export type ClaudeTurn = Turn<ClaudeRequest, ClaudeReply>;

export interface ClaudeRequest {
  /** `main`, the marker of a scripted thread, or `side` for the host's own requests, which offer no tools. */
  thread: string;
  /** What the host added since the model last spoke: prompts, tool results and hook feedback. */
  told: string;
  time: number;
  body: any;
}

function textOf(content, withToolResults: boolean): string {
  if (!Array.isArray(content)) return content ?? '';
  return content
    .map((block) =>
      block.type === 'tool_result' && withToolResults ? textOf(block.content, true) : (block.text ?? ''),
    )
    .join('\n');
}

function readRequest(body, markers: string[]): ClaudeRequest {
  const messages: { role: string; content: unknown }[] = body.messages;
  const prompts = messages.filter(({ role }) => role === 'user').map(({ content }) => textOf(content, false));
  const marker = markers.find((candidate) => prompts.some((prompt) => prompt.includes(candidate)));
  const fresh = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  return {
    thread: marker ?? (body.tools?.length ? 'main' : 'side'),
    told: fresh.map(({ content }) => textOf(content, true)).join('\n'),
    time: Date.now(),
    body,
  };
}

function messageOf({ text, tool, input, tools = tool ? [{ tool, input }] : [] }: ClaudeReply, model: string) {
  const id = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;
  const calls = tools.map((call) => ({ type: 'tool_use', id: id('toolu'), name: call.tool, input: call.input ?? {} }));
  return {
    id: id('msg'),
    type: 'message',
    role: 'assistant',
    model,
    content: [...(text === undefined ? [] : [{ type: 'text', text }]), ...calls],
    stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
    stop_sequence: null,
    usage: { input_tokens: 10, output_tokens: 10 },
  };
}

function streamOf(message: ReturnType<typeof messageOf>) {
  const blockEvents = message.content.flatMap((block, index) => {
    const [empty, delta] =
      'input' in block
        ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
        : [{ text: '' }, { type: 'text_delta', text: block.text }];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  return [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
    ...blockEvents,
    { type: 'message_delta', delta: { stop_reason: message.stop_reason, stop_sequence: null }, usage: message.usage },
    { type: 'message_stop' },
  ];
}

/**
 * Each request takes the next of `turns`, or of the thread whose marker is in one of its prompts: put a marker in an
 * Agent call's prompt to script the subagent. A list that has run out answers "done".
 */
export async function startClaudeModel(turns: ClaudeTurn[], threads: Record<string, ClaudeTurn[]> = {}) {
  const queues = new Map(Object.entries({ main: turns, ...threads }).map(([name, list]) => [name, [...list]]));
  const requests: ClaudeRequest[] = [];
  const failures: unknown[] = [];

  const server = await serveOnLoopback(async (incoming, response) => {
    const refuse = ({ status, type = 'api_error', message = 'scripted error' }) =>
      sendJson(response, status, { type: 'error', error: { type, message } });
    const [path] = incoming.url!.split('?');
    if (path === '/v1/messages/count_tokens') return sendJson(response, 200, { input_tokens: 10 });
    if (path !== '/v1/messages') return refuse({ status: 404, type: 'not_found_error' });

    const request = readRequest(await json(incoming), Object.keys(threads));
    requests.push(request);
    const reply: ClaudeReply = await playTurn(queues.get(request.thread)?.shift(), request, failures);
    if (reply.error) return refuse(reply.error);
    const message = messageOf(reply, request.body.model);
    return request.body.stream ? sendEvents(response, streamOf(message)) : sendJson(response, 200, message);
  });
  return { ...server, requests, failures };
}
