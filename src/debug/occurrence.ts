import { toolIn } from '../../hosts/behaviour/samples';
import { isAbsolute } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { errorMessage, UserError } from '../../base/errors';
import { asText, isRecord } from '../../base/json';
import { isInside } from '../../base/paths';
import { DEFAULT_HOST, HOST_IDS, type HostId } from '../../contract/places';
import { MEGABYTE } from '../../base/text-file';
import { allHosts, eventOf, hosts, isSameEvent, isToolEvent } from '../../hosts/hosts';
import type { HostEvent } from '../../hosts/model';
import { shellTool } from '../../hosts/wire';
import { wires } from '../../hosts/wires';
import type { Inventory } from '../manifests/inventory';
import type { HookEntry } from '../manifests/manifest';
import { parseJson } from '../../base/syntax/json';
import { Lines } from '../../base/syntax/lines';
import type { JsonObject } from '../../hosts/answer/stdout';
import { eventMeantBy } from '../manifests/verdict/event-names';

export const MAX_PAYLOAD_BYTES = 16 * MEGABYTE;
const MAX_DEPTH = 200;

/** Where a payload came from, when the user did not write it. */
export interface Origin {
  /** As a sentence, for the report. */
  note: string;
  /** The host sent this very call or event. */
  isReal?: true;
  /** A real call is meant, but the input is a sample's. */
  isInputUnknown?: true;
}

/** One event, as a host would announce it. */
export interface Occurrence {
  host: HostId;
  event: string;
  payload: JsonObject;
  /** The folder where the session started. */
  startedIn: string;
  origin?: Origin;
}

function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, depth - 1));
}

/** `origin` names the file in messages. */
export function parseJsonObject(text: string, origin: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const [fault] = parseJson(text).faults;
    const line = fault ? `:${new Lines(text).positionAt(fault.range.start).line}` : '';
    throw new UserError(`${origin}${line} is not valid JSON (${errorMessage(error)}). It must hold one JSON object.`);
  }
  if (!isRecord(value)) throw new UserError(`${origin} must hold one JSON object.`);
  if (nestsDeeperThan(value, MAX_DEPTH)) {
    throw new UserError(`${origin} nests deeper than the ${MAX_DEPTH} levels that Hookwright reads. Flatten it.`);
  }
  return value;
}

/** The event that a payload names, or that some host's payload announces by its fields. */
export function eventIn(payload: JsonObject): string | undefined {
  return (
    asText(payload.hook_event_name) ?? allHosts.map(({ running }) => running.spellings?.eventIn(payload)).find(Boolean)
  );
}

/** What a hook gets, which may be registered under another spelling of the event. */
export function payloadFor({ host, event, payload }: Occurrence, hook: HookEntry): JsonObject {
  const isRespelled = hook.event !== event && isSameEvent(host, hook.event, event);
  return (isRespelled && hosts[host].running.spellings?.payloadFor(hook.event, payload)) || payload;
}

/** By the payload's marks, else by which host has hooks for the event. */
export function hostOf(payload: JsonObject, event: string, hooks: readonly HookEntry[]): HostId {
  const knowing = HOST_IDS.filter((host) => eventOf(host, event));
  const [first = DEFAULT_HOST] = knowing;
  // A later host may copy the marks of an earlier one.
  const marked = knowing.findLast((host) => hosts[host].running.marks(payload));
  return marked ?? knowing.find((host) => hooks.some(({ source }) => source.host === host)) ?? first;
}

function startFolder(host: HostId, payload: JsonObject, project: string): string {
  const cwd = asText(payload.workspace_cwd) ?? asText(payload.cwd);
  return cwd && isAbsolute(cwd) && isInside(project, cwd)
    ? hosts[host].running.startFolder(payload, cwd, project)
    : project;
}

export function requireEvent(host: HostId, event: string, origin: string): HostEvent {
  const model = eventOf(host, event);
  if (model) return model;
  const names = hosts[host].events.map(({ name }) => name);
  const shown = event.slice(0, 60);
  const { meant = closest(shown, names) } = eventMeantBy({ host: hosts[host] }, shown);
  throw new UserError(`${origin}: ${hosts[host].name} has no event "${shown}". The closest is ${meant}.`);
}

export function occurrenceOf(
  payload: JsonObject,
  origin: string,
  inventory: Inventory,
  known: { host?: HostId; startedIn?: string } = {},
): Occurrence {
  const event = eventIn(payload);
  if (!event) throw new UserError(`${origin} has no "hook_event_name". Add one, such as "PreToolUse".`);
  const host = known.host ?? hostOf(payload, event, inventory.hooks);
  requireEvent(host, event, origin);
  if (isToolEvent(eventOf(host, event)) && !toolIn(payload)) {
    throw new UserError(
      `${origin} has no "tool_name", which ${event} always carries. Add one, such as "${shellTool(wires[host])}".`,
    );
  }
  return { host, event, payload, startedIn: known.startedIn ?? startFolder(host, payload, inventory.places.project) };
}
