// Which handlers the enabled features need.
import type { EnabledFeature } from '../../contract/config';
import type { HostId, InstallScope, Places } from '../../contract/places';
import type { Feature } from '../../hooks-runtime/feature';
import type { Subscription } from '../../hosts/event';
import type { Interpreter } from '../../hosts/wiring/launcher';
import { supports, type Entry } from '../../hosts/wire';
import { registrationOf, wires } from '../../hosts/wires';

export function subscriptionsOf({ feature, options }: EnabledFeature<Feature>, host: HostId): Subscription[] {
  const wire = wires[host];
  if (!supports(wire, feature.needs)) return [];
  return feature
    .subscriptions(options)
    .filter(({ moment, unregistered }) => !unregistered && supports(wire, moment))
    .filter(({ orTranscript }) => !(orTranscript && wire.transcriptHasCalls));
}

export function registrationFor(host: HostId, enabled: EnabledFeature<Feature>[], command: string): Entry[] {
  const subscriptions = enabled.flatMap((feature) => subscriptionsOf(feature, host));
  return registrationOf(host).entries(subscriptions, command);
}

export function runtimeCommand(places: Places, host: HostId, scope: InstallScope, interpreter: Interpreter): string {
  return `${registrationOf(host).launcher(places, scope, interpreter)} --host ${host} --scope ${scope}`;
}
