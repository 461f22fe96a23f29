import { mkdirSync, readFileSync, renameSync, rmSync, unlinkSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckReply, CheckRequest } from '../../../contract/findings-service';

export type Answerer = (request: CheckRequest, send: (reply: CheckReply) => void) => Promise<void>;

async function take(letter: string, answer: Answerer): Promise<void> {
  const request = readFileSync(`${letter}.ask`, 'utf8');
  // Of the hook's withdrawal and this, only one succeeds.
  unlinkSync(`${letter}.ask`);
  const send = (reply: CheckReply | null): void => {
    writeFileSync(letter, JSON.stringify(reply));
    renameSync(letter, `${letter}.reply`);
  };
  await answer(JSON.parse(request) as CheckRequest, send).catch(() => send(null));
}

/** Serves the requests that hooks leave as files. Where the folder cannot be watched, they use the socket. */
export function openInbox(folder: string, answer: Answerer): void {
  try {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    watch(folder, (_change, name) => {
      if (name?.endsWith('.ask')) take(join(folder, name.slice(0, -'.ask'.length)), answer).catch(() => {});
    }).on('error', () => {});
    writeFileSync(join(folder, 'pid'), String(process.pid));
  } catch {
    // With no pid in it, no hook posts there.
  }
}
