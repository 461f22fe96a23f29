// The one way to the service: a file in its inbox. Loading node:net for a socket would double what a hook adds to Node's start.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../../../base/processes';
import { budgetOf, inboxFolder, pidFile, type CheckReply, type CheckRequest } from '../protocol';
import { retryWhileHeld } from '../../../base/held-files';

export interface Caller {
  /** Resolves once a service runs. `frozen` is the process id of one that must be ended first. */
  start(frozen: number | undefined): Promise<void>;
  nap(ms: number): unknown;
}

const GRACE_MS = 5000;
const LONGEST_NAP_MS = 10;
/** A service beats twice a second. After the machine has slept, it gets a moment to do so. */
const [FROZEN_MS, WAKING_MS] = [4000, 1000];
const MAX_STARTS = 3;

/** The running service's process id. */
export function servicePid(folder: string): number | undefined {
  try {
    const pid = Number(readFileSync(pidFile(folder), 'utf8'));
    return isRunning(pid) ? pid : undefined;
  } catch {
    return undefined;
  }
}

export const isFrozen = (folder: string): boolean =>
  Date.now() - (statSync(pidFile(folder), { throwIfNoEntry: false })?.mtimeMs ?? Infinity) > FROZEN_MS;

/** Starts the service if there is none, and again if it dies or freezes before it answers. Throws if that doesn't help. */
export async function askService(folder: string, request: CheckRequest, caller: Caller): Promise<CheckReply> {
  const start = Date.now();
  const letter = join(inboxFolder(folder), `${start}-${process.pid}`);
  mkdirSync(inboxFolder(folder), { recursive: true });
  writeFileSync(letter, JSON.stringify(request));
  retryWhileHeld(() => renameSync(letter, `${letter}.ask`));

  let [pid, starts] = [servicePid(folder), 0];
  for (let waited = 0; !existsSync(`${letter}.reply`); waited = Date.now() - start) {
    if (pid && !isRunning(pid)) pid = servicePid(folder);
    const frozen = waited > WAKING_MS && isFrozen(folder) ? servicePid(folder) : undefined;
    // The request stays, so that a later service still learns who wrote what.
    if (waited > budgetOf(request) + GRACE_MS) throw new Error('the check service did not answer.');
    if (pid && !frozen) await caller.nap(Math.min(0.05 + waited / 50, LONGEST_NAP_MS));
    else if (existsSync(`${letter}.reply`)) break;
    else if (starts++ < MAX_STARTS) pid = await caller.start(frozen).then(() => servicePid(folder));
    else {
      rmSync(`${letter}.ask`, { force: true });
      throw new Error('the check service could not be started.');
    }
  }
  const reply = readFileSync(`${letter}.reply`, 'utf8');
  unlinkSync(`${letter}.reply`);
  // With `warm` off, nothing may outlast the hook.
  const leaving = request.options.warm ? undefined : pid;
  for (const end = Date.now() + WAKING_MS; leaving && isRunning(leaving) && Date.now() < end;) {
    await caller.nap(LONGEST_NAP_MS);
  }
  return JSON.parse(reply) as CheckReply;
}
