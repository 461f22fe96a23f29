import { asList, asText, isRecord } from '../../base/json';
import { MEGABYTE, readEnd } from '../../base/text-file';
import { parseObject } from '../answer/stdout';

function textOf(line: string | undefined): string | undefined {
  const { content } = parseObject(line ?? '') ?? {};
  const parts = asList(content).flatMap((part) => (isRecord(part) && asText(part.text)) || []);
  return asText(content) ?? (parts.length > 0 ? parts.join('\n') : undefined);
}

/** What the agent was last asked and what it last said, where the end of a transcript shows them. */
export function lastExchangeIn(transcript: string | undefined): { prompt?: string; reply?: string } {
  const lines = ((transcript && readEnd(transcript, MEGABYTE)) ?? '').split('\n');
  // The results of tools are the user's messages too, and have no text.
  const last = (mark: string): string | undefined => textOf(lines.findLast((line) => line.includes(mark)));
  return { prompt: last('"type":"user","content":[{"text"'), reply: last('"type":"gemini","content"') };
}
