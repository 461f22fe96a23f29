// A hook's short way to a running service. Loading node:net for the socket would double what a hook adds to Node's start.
import { existsSync, readFileSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../../../base/errors';
import {
  inboxFolder,
  NO_ANSWER,
  patienceFor,
  type CheckReply,
  type CheckRequest,
} from '../../../contract/findings-service';
import { isRunning } from '../../../base/processes';

const PICK_UP_MS = 1000;
const LONGEST_NAP_MS = 10;

function post(request: CheckRequest): { service: number; letter: string } | undefined {
  try {
    const inbox = inboxFolder(request.places.project);
    const service = Number(readFileSync(join(inbox, 'pid'), 'utf8'));
    if (!isRunning(service)) return undefined;
    const letter = join(inbox, `${process.pid}-${Date.now()}`);
    writeFileSync(letter, JSON.stringify(request));
    renameSync(letter, `${letter}.ask`);
    return { service, letter };
  } catch {
    return undefined;
  }
}

/** Undefined when no service takes the request, or it ends first. Throws if it hangs. */
export function askByFile(request: CheckRequest): CheckReply | undefined {
  const posted = post(request);
  if (!posted) return undefined;
  const { service, letter } = posted;
  const [start, pillow] = [Date.now(), new Int32Array(new SharedArrayBuffer(4))];
  for (let waited = 0; !existsSync(`${letter}.reply`); waited = Date.now() - start) {
    const withdrawn = waited > PICK_UP_MS && unlessMissing(() => unlinkSync(`${letter}.ask`) ?? true);
    if (withdrawn || !isRunning(service)) return undefined;
    if (waited > patienceFor(request)) throw new Error(NO_ANSWER);
    Atomics.wait(pillow, 0, 0, Math.min(0.3 + waited / 50, LONGEST_NAP_MS));
  }
  const reply = readFileSync(`${letter}.reply`, 'utf8');
  unlinkSync(`${letter}.reply`);
  return (JSON.parse(reply) as CheckReply | null) ?? undefined;
}
