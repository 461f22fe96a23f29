import { asText, isRecord } from '../../base/json';
import { MEGABYTE, readEnd } from '../../base/text-file';
import { parseObject, type JsonObject } from '../answer/stdout';

const CATCH_UP_MS = 3000;
const POLL_MS = 10;

/** The CLI writes its transcript a moment late. It has caught up once it tells of the hooks that started at a time. */
function endAt(transcript: string, time: number | undefined): string {
  const deadline = Date.now() + (time ? CATCH_UP_MS : 0);
  for (;;) {
    const end = readEnd(transcript, MEGABYTE);
    if (end === undefined || end.includes(`"timestamp":${time}`) || Date.now() >= deadline) return end ?? '';
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
}

/** What the agent said last, which a Stop payload leaves out. */
export function lastReplyOf({ transcript_path: file, stop_reason: reason, timestamp }: JsonObject): string {
  // Only the CLI sends a reason.
  const time = reason ? Date.parse(asText(timestamp) ?? '') : undefined;
  const lines = typeof file === 'string' && file ? endAt(file, time).split('\n') : [];
  const { data } = parseObject(lines.findLast((line) => line.startsWith('{"type":"assistant.message"')) ?? '') ?? {};
  return (isRecord(data) && asText(data.content)) || '';
}
