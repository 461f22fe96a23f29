// A stand-in for the Gemini API that plays a script.
import { json } from 'node:stream/consumers';
import type { ToolCall } from './claude-model';
import { sendJson, serveOnLoopback } from './loopback';

export type GeminiReply = ToolCall | { text: string };

/** A function is awaited while the host waits. */
export type GeminiTurn = GeminiReply | ((told: string) => GeminiReply | Promise<GeminiReply>);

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
  /** What a turn's function threw, such as a failed assertion. */
  const failures: unknown[] = [];

  async function replyTo(news: string): Promise<GeminiReply> {
    const turn = turns[told.push(news) - 1] ?? { text: 'done' };
    try {
      return typeof turn === 'function' ? await turn(news) : turn;
    } catch (error) {
      failures.push(error);
      return { text: 'The script failed.' };
    }
  }

  const server = await serveOnLoopback(async (incoming, response) => {
    const body: any = await json(incoming);
    if (incoming.url!.includes(':countTokens')) return sendJson(response, 200, { totalTokens: 1 });
    // The host's questions of its own, such as whether the agent is in a loop, are not streamed.
    if (!incoming.url!.includes(':streamGenerateContent')) return sendJson(response, 200, responseOf({ text: '{}' }));
    const answer = responseOf(await replyTo(newsIn(body.contents)));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${JSON.stringify(answer)}\n\n`);
  });
  return { ...server, told, failures };
}
