import { readSync } from 'node:fs';
import { DEFAULT_HOST, HOST_IDS, INSTALL_SCOPES, type HostId, type InstallScope } from '../contract/places';
import { MEGABYTE } from '../base/text-file';

export const MAX_PAYLOAD_BYTES = 32 * MEGABYTE;

/** Which registration started this process. */
export interface Launch {
  host: HostId;
  scope: InstallScope;
  async: boolean;
}

export function readLaunch(args: string[]): Launch {
  const after = (flag: string): string | undefined => args[args.indexOf(flag) + 1];
  return {
    host: HOST_IDS.find((host) => host === after('--host')) ?? DEFAULT_HOST,
    scope: INSTALL_SCOPES.find((scope) => scope === after('--scope')) ?? 'user',
    async: args.includes('--async'),
  };
}

interface Input {
  text: string;
  payload: unknown;
  /** The payload was past the limit, so it holds only the fields that say which event it was. */
  oversize: boolean;
}

/** Hosts put the fields that name an event before the long ones, so the first of each name counts. */
function leadingFields(text: string): Record<string, string> {
  const fields = text.matchAll(/"(\w+)": ?"([^"\\]*)"/g);
  return Object.fromEntries([...fields].reverse().map(([, name, value]) => [name, value]));
}

export function readInput(): Input {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(64 * 1024);
  let size = 0;
  // Reads to the end even past the limit, or the host would see a broken pipe.
  for (let length = readSync(0, buffer); length > 0; length = readSync(0, buffer)) {
    size += length;
    if (size <= MAX_PAYLOAD_BYTES) chunks.push(Buffer.from(buffer.subarray(0, length)));
  }
  const oversize = size > MAX_PAYLOAD_BYTES;
  const text = Buffer.concat(chunks, oversize ? buffer.length : size).toString();
  try {
    return { text, payload: oversize ? leadingFields(text) : JSON.parse(text), oversize };
  } catch {
    return { text, payload: undefined, oversize };
  }
}
