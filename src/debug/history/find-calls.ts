// The latest recorded tool calls that fire one hook.
import { createReadStream, lstatSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { unlessMissing, UserError } from '../../../base/errors';
import type { Places } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import type { PastCall, PastCalls } from '../../../hosts/behaviour/past-calls';
import { newestFirst } from '../../activity/records/locations';
import type { Firing } from '../../activity/session';
import { hookName } from '../../manifests/hook-name';
import type { Hook, Inventory } from '../../manifests/inventory';
import type { HookEntry } from '../../manifests/manifest';
import { explainHook, type Explanation } from '../explain';
import { isDue } from '../run/run';
import { samplePayload } from '../samples';

export const DEFAULT_CALL_LIMIT = 1000;

interface FiringCall {
  at: number | undefined;
  explanation: Explanation;
}

export interface FoundCalls {
  hook: Hook;
  /** Oldest first. */
  calls: FiringCall[];
  /** How many of those that were read do not fire the hook, and why the first does not. */
  passedOver: number;
  reason?: string;
  /** Older calls were left out. */
  limited: boolean;
}

export const canTryOnHistory = ({ type, event, source }: HookEntry): boolean =>
  (type === 'command' || type === 'http') && hosts[source.host].pastCalls?.events.includes(event) === true;

function pastCallsFor(hook: Hook): PastCalls {
  const { name, pastCalls } = hosts[hook.source.host];
  if (!pastCalls) throw new UserError(`Hookwright cannot read ${name}'s past tool calls. Test the hook on a sample.`);
  if (canTryOnHistory(hook)) return pastCalls;
  throw new UserError(
    `${hookName(hook)} cannot be tried on past calls: only command and http hooks on ${pastCalls.events.join(', ')} can. Test it on a sample.`,
  );
}

async function* linesOf(file: string, cancel?: AbortSignal): AsyncIterable<string> {
  if (!unlessMissing(() => lstatSync(file))?.isFile()) return;
  const input = createReadStream(file);
  try {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      cancel?.throwIfAborted();
      yield line;
    }
  } finally {
    input.destroy();
  }
}

/** The call that a recorded tool event was about, from its session's transcripts. */
export async function findCall(
  { host, session, event, callId }: Firing,
  places: Places,
): Promise<PastCall | undefined> {
  const { pastCalls } = hosts[host];
  // Other tool events, such as a permission request, carry the input that the first one does.
  const wanted = pastCalls?.events.includes(event) ? event : pastCalls?.events[0];
  if (!pastCalls || !wanted || callId === undefined) return undefined;
  for (const file of pastCalls.transcripts(places).filter((path) => path.includes(session))) {
    for await (const call of pastCalls.read(linesOf(file), { file, event: wanted, places }))
      if (call.fields.tool_use_id === callId) return call;
  }
  return undefined;
}

function explained({ tool, fields }: PastCall, hook: Hook, inventory: Inventory): Explanation {
  const [{ host }, { event }, { project }] = [hook.source, hook, inventory.places];
  // The sample's session id keeps a replay away from the state that hooks hold for real sessions.
  const payload = { ...samplePayload(host, event, project, tool), ...fields };
  const occurrence = { host, event, payload, startedIn: project };
  // Trying a hook before it is switched on is the point.
  return { occurrence, inventory, hooks: [explainHook({ ...hook, active: true }, occurrence, inventory)], notes: [] };
}

/** Reads the latest transcripts, each once, until it has `limit` calls. It runs nothing. */
export async function findCalls(
  hook: Hook,
  inventory: Inventory,
  { limit = DEFAULT_CALL_LIMIT, cancel }: { limit?: number; cancel?: AbortSignal },
): Promise<FoundCalls> {
  const [pastCalls, { places }] = [pastCallsFor(hook), inventory];
  const found: FoundCalls = { hook, calls: [], passedOver: 0, limited: false };
  // A resumed or forked session repeats the calls of the one that it continues.
  const seen = new Set<string>();
  for (const file of newestFirst(pastCalls.transcripts(places))) {
    const room = limit - found.calls.length;
    const latest: FiringCall[] = [];
    let count = 0;
    for await (const call of pastCalls.read(linesOf(file, cancel), { file, event: hook.event, places })) {
      if (seen.has(call.id)) continue;
      seen.add(call.id);
      const explanation = explained(call, hook, inventory);
      const silent = explanation.hooks.find((one) => one.certain && !isDue(one));
      if (silent) {
        found.passedOver += 1;
        found.reason ??= silent.reason;
      } else if (room === 0) {
        count = 1;
        break;
      } else {
        latest[count++ % room] = { at: call.at, explanation };
      }
    }
    for (const call of latest) found.calls.push(call);
    found.limited = count > room;
    if (found.limited) break;
  }
  found.calls.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  return found;
}
