import * as z from 'zod/mini';
import type { HookEvent } from '../hosts/event';
import { INSTALL_SCOPES, type Places } from '../contract/places';
import { isAsyncCommand, type RegisteredHandler } from '../contract/registration';
import type { StateStore } from '../contract/state-store';
import type { Wire } from '../hosts/wire';
import type { Launch } from './input';
import { readOurHandlers, registrationOf, scopesOf } from '../hosts/wires';

const WAIT_FOR_RIVAL_MS = 300;
const POLL_MS = 5;

type Rival = RegisteredHandler & Pick<Launch, 'host' | 'scope'>;

/** Our handlers in the other registrations that the running host reads: its own, and those of which it is a guest. */
export function readRivals(places: Places, launch: Launch, { id, guestOf }: Wire): Rival[] {
  return [{ host: id, scopes: scopesOf(id) }, ...(guestOf ? [guestOf] : [])].flatMap(({ host, scopes }) =>
    scopes
      .filter((scope) => host !== launch.host || scope !== launch.scope)
      .flatMap((scope) => readOurHandlers(places, host, scope).map((handler) => ({ ...handler, host, scope }))),
  );
}

/**
 * Whether this process is the one that acts, when several registrations start one for the same event. The narrowest
 * scope gets a head start, not the right: the host may have dropped its file, or not trust it, and then nobody would
 * act. Where hooks run in turn there is nobody to wait for, so the first acts.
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
      registrationOf(rival.host).selects(rival.matcher, event.tool?.name),
  );
  // A process that the agent waits for can do all that a background one can.
  if (launch.async && started.some(({ command }) => !isAsyncCommand(command))) return false;
  const peers = started.filter(({ command }) => isAsyncCommand(command) === launch.async);
  if (peers.length === 0) return true;

  const { createHash } = await import('node:crypto');
  const key = createHash('sha256').update(payloadText).digest('hex').slice(0, 24);
  const claims = session.child('claims');
  // The same payload can come twice, so each registration counts its own arrivals.
  const own = launch.host === event.wire.id ? launch.scope : `${launch.host} ${launch.scope}`;
  claims.append(key, { scope: own });
  const arrival = claims.readLines(key, z.object({ scope: z.string() })).filter(({ scope }) => scope === own).length;
  const marker = `${key}.${arrival}`;
  const outranked = peers.some(({ scope }) => INSTALL_SCOPES.indexOf(scope) < INSTALL_SCOPES.indexOf(launch.scope));
  const deadline = Date.now() + (outranked && !event.wire.runsInTurn ? WAIT_FOR_RIVAL_MS : 0);
  while (Date.now() < deadline && !claims.has(marker)) await new Promise((wake) => setTimeout(wake, POLL_MS));
  return claims.claim(marker);
}
