import { asText, isRecord } from '../../base/json';
import { MEGABYTE, readEnd } from '../../base/text-file';
import { parseObject } from '../answer/stdout';

/** What the agent said last, which a Stop payload leaves out. */
export function lastReplyIn(transcript: string | undefined): string {
  const lines = ((transcript && readEnd(transcript, MEGABYTE)) ?? '').split('\n');
  const { data } = parseObject(lines.findLast((line) => line.startsWith('{"type":"assistant.message"')) ?? '') ?? {};
  return (isRecord(data) && asText(data.content)) || '';
}
