// A stand-in for the Gemini API that plays a script.
import { json } from 'node:stream/consumers';
import type { ToolCall } from './claude-model';
import { sendJson, serveOnLoopback } from './loopback';
import { playTurn, type Turn } from './turns';

type GeminiReply = ToolCall | { text: string };

export type GeminiTurn = Turn<string, GeminiReply>;

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);

/** What the host added since the model last spoke: prompts, tool results and hook feedback. */
function newsIn(contents: any[]): string {
  return contents
    .slice(contents.findLastIndex(({ role }) => role === 'model') + 1)
    .flatMap(({ parts }) => parts.flatMap((part) => textsIn(part.text ?? part.functionResponse?.response)))
    .join('\n');
}

function responseOf(reply: GeminiReply): object {
  const part = 'tool' in reply ? { functionCall: { name: reply.tool, args: reply.input ?? {} } } : reply;
  return {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
  };
}

/** Each request of the conversation takes the next of `turns`. When they have run out, it answers "done". */
export async function startGeminiModel(turns: GeminiTurn[]) {
  const told: string[] = [];
  const failures: unknown[] = [];

  const server = await serveOnLoopback(async (incoming, response) => {
    const body: any = await json(incoming);
    if (incoming.url!.includes(':countTokens')) return sendJson(response, 200, { totalTokens: 1 });
    // The host's questions of its own, such as whether the agent is in a loop, are not streamed.
    if (!incoming.url!.includes(':streamGenerateContent')) return sendJson(response, 200, responseOf({ text: '{}' }));
    const news = newsIn(body.contents);
    const answer = responseOf(await playTurn(turns[told.push(news) - 1], news, failures));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${JSON.stringify(answer)}\n\n`);
  });
  return { ...server, told, failures };
}
