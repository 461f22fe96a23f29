// A hook in terms that belong to no host. Each host maps to these, so porting and parity need no mapping for a pair.
import type { HostId } from '../../contract/places';
import type { Moment, ToolKind } from '../../hosts/event';
import { eventOf, hosts, layoutOf, momentOfEvent } from '../../hosts/hosts';
import { wires } from '../../hosts/wires';
import type { HookEntry } from '../manifests/manifest';

export interface NeutralHook {
  hook: HookEntry;
  host: HostId;
  /** Undefined for an event that marks no moment, and so is its host's alone. */
  moment: Moment | undefined;
  /** Set when its event is for one kind of tool, whatever the matcher says. */
  onlyTool: ToolKind | undefined;
  /** Its own failure blocks the action. */
  failsClosed: boolean;
  /** The field that sends it to the background. */
  asyncField: string | undefined;
}

export function neutralOf(hook: HookEntry): NeutralHook {
  const { source, event, fields } = hook;
  const { variants = {}, failClosed } = hosts[source.host].porting ?? {};
  const variant = Object.hasOwn(variants, event) ? variants[event] : undefined;
  return {
    hook,
    host: source.host,
    moment: variant?.of ?? momentOfEvent(source.host, event),
    onlyTool: variant?.tool,
    failsClosed: failClosed !== undefined && fields[failClosed.field] === failClosed.value,
    asyncField: hook.async ? layoutOf(source).handler.async?.findLast((field) => fields[field] === true) : undefined,
  };
}

/** The event that a hook would have on a host. Undefined when that has none for its moment. */
export const eventOn = (host: HostId, { moment }: NeutralHook): string | undefined =>
  moment && wires[host].events[moment];

/** Whether a host lets a hook's failure block the action there. */
export function canFailClosed(host: HostId, event: string, isAsync: boolean): boolean {
  const { failClosed } = hosts[host].porting ?? {};
  return failClosed !== undefined && !(isAsync && failClosed.notAsync) && !eventOf(host, event)?.cannotFailClosed;
}

/** A time limit in whole seconds that an event takes. */
export const fittedTimeout = (seconds: number, host: HostId, event: string): number =>
  Math.min(Math.max(Math.ceil(seconds), 1), eventOf(host, event)?.maxTimeout ?? Infinity);
