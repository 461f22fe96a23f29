import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { unlessMissing, UserError } from './errors';

export const MEGABYTE = 1024 * 1024;

/** A file's bytes, or undefined when it is missing. Refuses devices, pipes and anything over the limit unread. */
export function readBytes(file: string, maxBytes: number): Buffer | undefined {
  // Most files that a hook looks for are absent, and an exception costs more than a stat.
  if (!unlessMissing(() => statSync(file, { throwIfNoEntry: false }))) return undefined;
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const descriptor = unlessMissing(() => openSync(file, constants.O_RDONLY | constants.O_NONBLOCK));
  if (descriptor === undefined) return undefined;
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new UserError(`${file} is not a regular file. Replace it with one, or remove it.`);
    if (stats.size > maxBytes) {
      throw new UserError(
        `${file} is larger than the ${maxBytes / MEGABYTE} MB that Hookwright reads. Make it smaller.`,
      );
    }
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export const BOM = '\uFEFF';

export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

/** UTF-8 without its byte order mark. A TextDecoder would cost each hook its set-up. */
export const textOf = (bytes: Buffer): string => withoutBom(bytes.toString());

/** A UTF-8 file's text without its byte order mark, or undefined when it is missing. */
export function readText(file: string, maxBytes: number): string | undefined {
  const bytes = readBytes(file, maxBytes);
  const text = bytes && textOf(bytes);
  // What is not UTF-8 decodes to replacement characters, and so does not encode to the same bytes again.
  if (bytes && text?.includes('\uFFFD') && !Buffer.from(bytes.toString()).equals(bytes))
    throw new UserError(`${file} is not UTF-8 text; it may be UTF-16 or a legacy code page. Save it as UTF-8.`);
  return text;
}

/** The last bytes of a file as text, or undefined when it is missing. */
export function readEnd(file: string, maxBytes: number): string | undefined {
  const descriptor = unlessMissing(() => openSync(file, constants.O_RDONLY | constants.O_NONBLOCK));
  if (descriptor === undefined) return undefined;
  try {
    const { size } = fstatSync(descriptor);
    const buffer = Buffer.alloc(Math.min(size, maxBytes));
    return buffer.toString('utf8', 0, readSync(descriptor, buffer, 0, buffer.length, size - buffer.length));
  } finally {
    closeSync(descriptor);
  }
}
