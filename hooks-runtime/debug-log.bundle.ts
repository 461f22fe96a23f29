// The log that DEBUG_DELEGATION_HOOK=1 asks for: a line for every run of the runtime, silent ones too.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HookEvent } from '../hosts/event';
import type { StateStore } from '../contract/state-store';
import { MEGABYTE } from '../base/text-file';
import { MARKERS, readCounts } from './features/delegation/ledger';
import type { Decision } from './journal';

const { O_APPEND, O_CREAT, O_WRONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;

/** Other users can write to the temporary folder, so only a private file of our own is used. */
function appendPrivately(file: string, line: string): void {
  if ((fs.lstatSync(file, { throwIfNoEntry: false })?.size ?? 0) > MEGABYTE) fs.renameSync(file, `${file}.1`);
  const descriptor = fs.openSync(file, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0o600);
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile() || stats.nlink > 1 || stats.uid !== (process.getuid?.() ?? stats.uid)) return;
    fs.fchmodSync(descriptor, 0o600);
    fs.writeSync(descriptor, line);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** What the agent or the user would notice most. */
const WEIGHTIEST = ['deny', 'ask', 'block', 'failed', 'context'];

export function writeDebugLog(event: HookEvent, decisions: Decision[], session: StateStore): void {
  const ranked = WEIGHTIEST.flatMap((kind) => decisions.filter(({ decision }) => decision === kind));
  const main = ranked[0] ?? decisions.at(-1);
  try {
    const { violations, delegations } = readCounts(session);
    const record = {
      time: new Date().toISOString(),
      session: event.sessionId,
      event: event.name,
      tool: event.tool?.name,
      agent: event.agent?.id,
      feature: main?.feature,
      rule: main?.rule,
      decision: main?.decision ?? 'silent',
      features: Object.fromEntries(decisions.map(({ feature, decision }) => [feature, decision])),
      violations,
      delegations,
      markers: MARKERS.filter((marker) => session.has(marker)),
      ms: Math.round(process.uptime() * 1000),
    };
    appendPrivately(join(tmpdir(), 'delegation_hook_debug.log'), `${JSON.stringify(record)}\n`);
  } catch {
    // Debugging must not change what the agent is told.
  }
}
