// Which processes belong to which checker, and their end if this process is killed.
import { spawn, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';

/** Reads lists of process groups, and kills those of the last one when its input ends. */
const REAPER = 'while read -r line; do groups=$line; done; for group in $groups; do kill -9 "-$group"; done';
const REAPER_IDLE_MS = 1000;

const owners = new Map<number, AbortSignal>();
let reaps = false;
let reaper: Socket | undefined;

/** From now on, no tool outlives this process. Windows sees to that by itself. */
export function reapTools(): void {
  reaps = process.platform !== 'win32';
}

function startReaper(): Socket {
  const child = spawn('/bin/sh', ['-c', REAPER], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  child.on('error', () => {}).unref();
  return (child.stdin as Socket).on('error', () => {}).unref();
}

function endIdleReaper(): void {
  if (owners.size > 0) return;
  reaper?.end();
  reaper = undefined;
}

function announce(): void {
  if (!reaps) return;
  (reaper ??= startReaper()).write(`${[...owners.keys()].join(' ')}\n`);
  if (owners.size === 0) setTimeout(endIdleReaper, REAPER_IDLE_MS).unref();
}

/** Notes a process that leads a group of its own. */
export function trackGroup(child: ChildProcess, owner: AbortSignal): void {
  const { pid } = child;
  if (pid === undefined) return;
  owners.set(pid, owner);
  announce();
  child.on('close', () => owners.delete(pid) && announce());
}

export const groupsOf = (owner: AbortSignal): number[] => [...owners.keys()].filter((pid) => owners.get(pid) === owner);
