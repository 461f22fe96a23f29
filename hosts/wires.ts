import { UserError } from '../base/errors';
import { isRecord } from '../base/json';
import { readText } from '../base/text-file';
import type { HostId, InstallScope, Places } from '../contract/places';
import { MAX_SETTINGS_BYTES, ourHandlers, type RegisteredHandler } from '../contract/registration';
import type { HookEvent } from './event';
import type { Registration, Wire } from './wire';
import { wires } from './wire-list';

export { wires };

export const allWires: readonly Wire[] = Object.values(wires);

/** The event in a payload that came through one host's registration, which another host may have run. */
export function decodeEvent(registered: HostId, payload: unknown, env: NodeJS.ProcessEnv): HookEvent | undefined {
  if (!isRecord(payload)) return undefined;
  const wire =
    allWires.find(({ guestOf }) => guestOf?.host === registered && guestOf.recognises(payload, env)) ??
    wires[registered];
  const event = wire.decode(payload);
  return event && { ...event, wire };
}

export const scopesOf = (host: HostId): readonly InstallScope[] => wires[host].registration?.scopes ?? [];

export function registrationOf(host: HostId): Registration {
  const { name, registration } = wires[host];
  if (!registration) throw new UserError(`Hookwright's hooks cannot be installed for ${name}.`);
  return registration;
}

export const registrationFile = (places: Places, host: HostId, scope: InstallScope): string =>
  registrationOf(host).file(places, scope);

// A parser would cost the runtime's every start more than this does.
const STRING_OR_COMMENT = /("[^"\\]*(?:\\.[^"\\]*)*"?)|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** Our handlers in one scope's file; none if it cannot be read. */
export function readOurHandlers(places: Places, host: HostId, scope: InstallScope): RegisteredHandler[] {
  try {
    const text = readText(registrationFile(places, host, scope), MAX_SETTINGS_BYTES) ?? '{}';
    const json = registrationOf(host).takesComments ? text.replace(STRING_OR_COMMENT, '$1') : text;
    const handlers = ourHandlers(JSON.parse(json));
    // In the home folder, the project's file is the user's.
    return handlers.filter(({ command }) => command.includes(` --scope ${scope}`));
  } catch {
    return [];
  }
}
