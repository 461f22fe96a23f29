import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { unlessMissing } from '../../base/errors';
import { asText, isRecord } from '../../base/json';
import { MEGABYTE } from '../../base/text-file';
import { parseObject } from '../answer/stdout';

function endOf(file: string): string {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const buffer = Buffer.alloc(Math.min(size, MEGABYTE));
    return buffer.toString('utf8', 0, readSync(descriptor, buffer, 0, buffer.length, size - buffer.length));
  } finally {
    closeSync(descriptor);
  }
}

/** What the agent said last, which a Stop payload leaves out. */
export function lastReplyIn(transcript: string | undefined): string {
  const lines = ((transcript && unlessMissing(() => endOf(transcript))) ?? '').split('\n');
  const { data } = parseObject(lines.findLast((line) => line.startsWith('{"type":"assistant.message"')) ?? '') ?? {};
  return (isRecord(data) && asText(data.content)) || '';
}
