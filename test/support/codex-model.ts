// A stand-in for the OpenAI Responses API that plays a script.
import { json } from 'node:stream/consumers';
import { sendEvents, serveOnLoopback } from './loopback';
import { playTurn, type Turn } from './turns';

type CodexReply = (
  | { text: string }
  | { shell: string; workdir?: string }
  | { patch: string }
  | { code: string }
  | { tool: string; args?: object; namespace?: string }
) & {
  /** The usage to report, to force compaction. */
  tokens?: number;
};

export type CodexTurn = Turn<CodexRequest, CodexReply>;

export interface CodexRequest {
  /** What the host added since the model last spoke: prompts, tool results and hook feedback. */
  told: string;
  body: any;
}

const textOf = (content): string =>
  Array.isArray(content) ? content.map((part) => part.text ?? '').join('\n') : (content ?? '');

function readRequest(body): CodexRequest {
  const items: any[] = body.input;
  const fresh = items.slice(
    items.findLastIndex((item) => item.role === 'assistant' || item.type?.endsWith('_call')) + 1,
  );
  return { told: fresh.map((item) => textOf(item.output ?? item.content)).join('\n'), body };
}

function itemOf(reply: CodexReply, serial: number): object {
  const ids = { id: `item_${serial}`, call_id: `call_${serial}` };
  const freeform = (name: string, input: string) => ({ ...ids, type: 'custom_tool_call', name, input });
  const call = (name: string, args: object) => ({
    ...ids,
    type: 'function_call',
    name,
    arguments: JSON.stringify(args),
  });
  if ('patch' in reply) return freeform('apply_patch', reply.patch);
  if ('code' in reply) return freeform('exec', reply.code);
  if ('shell' in reply) return call('exec_command', { cmd: reply.shell, workdir: reply.workdir, login: false });
  if ('tool' in reply) return { ...call(reply.tool, reply.args ?? {}), namespace: reply.namespace };
  return { id: ids.id, type: 'message', role: 'assistant', content: [{ type: 'output_text', text: reply.text }] };
}

/** Each request takes the next of `turns`. When they have run out, it answers "done". */
export async function startCodexModel(turns: CodexTurn[]) {
  const requests: CodexRequest[] = [];
  const failures: unknown[] = [];

  const server = await serveOnLoopback(async (incoming, response) => {
    if (incoming.method !== 'POST' || !incoming.url!.endsWith('/responses')) return response.writeHead(404).end();
    const request = readRequest(await json(incoming));
    const serial = requests.push(request);
    const reply: CodexReply = await playTurn(turns[serial - 1], request, failures);
    const { tokens = 1 } = reply;
    const id = `resp_${serial}`;
    const usage = { input_tokens: tokens, output_tokens: 0, total_tokens: tokens };
    return sendEvents(response, [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item: itemOf(reply, serial) },
      { type: 'response.completed', response: { id, usage } },
    ]);
  });
  return { ...server, requests, failures };
}
