import * as z from 'zod/mini';
import type { HookEvent } from '../hosts/event';
import { INSTALL_SCOPES, type InstallScope, type Places } from '../contract/places';
import type { RegisteredHandler } from '../contract/registration';
import type { StateStore } from '../contract/state-store';
import type { Launch } from './input';
import { readOurHandlers, registrationOf, scopesOf } from '../hosts/wires';

const WAIT_FOR_RIVAL_MS = 300;
const POLL_MS = 5;

export type Rival = RegisteredHandler & { scope: InstallScope };

/** Our handlers in the host's other scopes. */
export function readRivals(places: Places, launch: Launch): Rival[] {
  return scopesOf(launch.host)
    .filter((scope) => scope !== launch.scope)
    .flatMap((scope) => readOurHandlers(places, launch.host, scope).map((handler) => ({ ...handler, scope })));
}

/**
 * Whether this process is the one that acts, when several scopes start one for the same event. The narrowest scope
 * gets a head start, not the right: the host may have dropped its file, or not trust it, and then nobody would act.
 */
export async function actsOn(
  event: HookEvent,
  payloadText: string,
  launch: Launch,
  rivals: Rival[],
  session: StateStore,
): Promise<boolean> {
  const started = rivals.filter(
    (rival) =>
      rival.event === event.name &&
      rival.handler.if === undefined &&
      registrationOf(launch.host).selects(rival.matcher, event.tool?.name),
  );
  // A process that the agent waits for can do all that a background one can.
  if (launch.async && started.some(({ command }) => !command.endsWith('--async'))) return false;
  const peers = started.filter(({ command }) => command.endsWith('--async') === launch.async);
  if (peers.length === 0) return true;

  const { createHash } = await import('node:crypto');
  const key = createHash('sha256').update(payloadText).digest('hex').slice(0, 24);
  const claims = session.child('claims');
  // The same payload can come twice, so each scope counts its own arrivals.
  claims.append(key, { scope: launch.scope });
  const arrival = claims
    .readLines(key, z.object({ scope: z.string() }))
    .filter(({ scope }) => scope === launch.scope).length;
  const marker = `${key}.${arrival}`;
  const outranked = peers.some(({ scope }) => INSTALL_SCOPES.indexOf(scope) < INSTALL_SCOPES.indexOf(launch.scope));
  const deadline = Date.now() + (outranked ? WAIT_FOR_RIVAL_MS : 0);
  while (Date.now() < deadline && !claims.has(marker)) await new Promise((wake) => setTimeout(wake, POLL_MS));
  return claims.claim(marker);
}
