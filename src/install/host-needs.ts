// What features need of a host's release, and what can be registered without costing an older one its file.
import { compareVersions, oldestOf, predates } from '../../base/versions';
import { mergeConfig, type ConfigLayers, type EnabledFeature } from '../../contract/config';
import type { Feature } from '../../hooks-runtime/feature';
import type { HostId } from '../../contract/places';
import { features } from '../../hooks-runtime/features/list';
import { eventOf, hosts } from '../../hosts/hosts';
import type { HostVersions } from '../../hosts/model';
import { wires } from '../../hosts/wires';
import type { Target } from './installations';
import { registrationFor } from './registration';

/** The releases that are known to read a registration's file. */
export interface Readers extends Target {
  installed: string | undefined;
  /** The oldest in the team. Only a project's file has one. */
  team: string | undefined;
}

/** Something that a feature needs and the oldest supported release lacks. */
interface HostNeed {
  feature: string;
  /** What is needed, and what follows from that. */
  cause: string;
  /** Absent when every reader is known to be new enough. */
  remedy?: string;
}

export function readersOf({ host, scope }: Target, layers: ConfigLayers, installed: HostVersions = {}): Readers {
  const team = scope === 'project' ? mergeConfig(layers, features).hostVersions[host] : undefined;
  return { host, scope, installed: installed[host], team };
}

/** Whether the oldest supported release lacks an event, and so would drop a file that names it. */
export const isNewerEvent = (host: HostId, event: string): boolean =>
  predates(hosts[host].history?.oldestSupported, eventOf(host, event)?.since);

/** The handlers to register: none on an event that a known reader lacks. */
export function loadableRegistration(
  { host, installed, team }: Readers,
  enabled: EnabledFeature<Feature>[],
  command: string,
): ReturnType<typeof registrationFor> {
  const oldest = oldestOf(installed, team);
  return registrationFor(host, enabled, command).filter(({ event }) => !predates(oldest, eventOf(host, event)?.since));
}

/** The newest thing that a feature needs: one of its events, or what its answer takes. */
export function firstVersionFor(
  host: HostId,
  enabled: EnabledFeature<Feature>,
): { since: string; event?: string } | undefined {
  const ofEvents = registrationFor(host, [enabled], '').map(({ event }) => ({
    event,
    since: eventOf(host, event)?.since,
  }));
  return [...ofEvents, { since: wires[host].featureSince?.[enabled.feature.id] }]
    .flatMap(({ since, ...rest }) =>
      since && predates(hosts[host].history?.oldestSupported, since) ? { since, ...rest } : [],
    )
    .toSorted((a, b) => compareVersions(b.since, a.since))[0];
}

function tooOld({ host, installed, team }: Readers, since: string): { who: string; remedy: string } | undefined {
  if (predates(installed, since))
    return { who: `Yours is ${installed}`, remedy: `Update ${hosts[host].name}, then install again.` };
  if (!predates(team, since)) return undefined;
  return {
    who: `Your team's oldest is ${team}`,
    remedy: 'Once all have updated, raise "hostVersions" in hookwright.json and install again.',
  };
}

function versionNeed(readers: Readers, enabled: EnabledFeature<Feature>): HostNeed[] {
  const { host, scope, installed, team } = readers;
  const { since, event } = firstVersionFor(host, enabled) ?? {};
  if (!since) return [];
  const feature = enabled.feature.id;
  const need = `${feature} needs ${hosts[host].name} ${since} or newer${event ? `, for the ${event} event` : ''}.`;
  const old = tooOld(readers, since);
  if (old) {
    const effect = event ? 'what it lacks is not registered' : 'the feature does nothing there';
    return [{ feature, cause: `${need} ${old.who}, so ${effect}.`, remedy: old.remedy }];
  }
  const isShared = scope === 'project';
  if (!event || (isShared ? team : installed)) return [{ feature, cause: need }];
  const lenientSince = oldestOf(since, hosts[host].history?.skipsUnknownEvents);
  return [
    {
      feature,
      cause: `${need} A release before ${lenientSince} ignores the whole settings file over it, including permissions.deny.`,
      remedy: isShared
        ? `Teammates get this file too. Name their oldest release in hookwright.json, as "hostVersions": { "${host}": "${since}" }, or turn ${feature} off here.`
        : `Make sure that yours is newer.`,
    },
  ];
}

function askNeed(readers: Readers, { feature }: EnabledFeature<Feature>): HostNeed[] {
  const { name, history } = hosts[readers.host];
  const old = feature.protective && history && tooOld(readers, history.denialOutranksAsk);
  if (!old) return [];
  const cause = `Before ${name} ${history.denialOutranksAsk}, a call that ${feature.id} asks about is put to you even if permissions.deny forbids it. ${old.who}.`;
  return [{ feature: feature.id, cause, remedy: old.remedy }];
}

export function hostNeeds(readers: Readers, served: EnabledFeature<Feature>[]): HostNeed[] {
  const needs = served.flatMap((enabled) => [...versionNeed(readers, enabled), ...askNeed(readers, enabled)]);
  // A feature is served twice when both the project's and the user's config turn it on.
  return [...new Map(needs.map((need) => [need.cause, need])).values()];
}
