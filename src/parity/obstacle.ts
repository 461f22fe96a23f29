import type { HostId } from '../../contract/places';
import { eventOf, hosts, isToolEvent } from '../../hosts/hosts';
import { eventOn, type NeutralHook } from './neutral';
import { reachOf, unsharedValues, untranslatedTools } from './reach';

interface PortObstacle {
  /** What the other host lacks. `dead`: the hook never runs on its own host, which the matcher rules report. */
  kind: 'event' | 'handler' | 'matcher' | 'dead';
  reason: string;
}

/** Why a hook can have no twin on another host. */
export function obstacleTo(neutral: NeutralHook, to: HostId): PortObstacle | undefined {
  const { event, type, matcher } = neutral.hook;
  const { name } = hosts[to];
  const there = eventOf(to, eventOn(to, neutral) ?? '');
  if (!there) return { kind: 'event', reason: `${name} has no ${event} event.` };
  if (!there.handlerTypes.some((known) => known === type))
    return { kind: 'handler', reason: `${name} has no ${type} handlers.` };
  if (reachOf(neutral, to).length > 0) return undefined;
  const lacking = unsharedValues(neutral, to).join(', ');
  if (lacking)
    return { kind: 'matcher', reason: `${name} has no ${lacking} ${isToolEvent(there) ? 'tool' : `on ${event}`}.` };
  const unknown = untranslatedTools(neutral, to).join(', ');
  if (unknown) return { kind: 'matcher', reason: `It is not known what ${name} calls ${unknown}.` };
  return { kind: 'dead', reason: `Its matcher "${matcher}" selects nothing on either host.` };
}
