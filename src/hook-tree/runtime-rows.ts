// Hookwright's own handlers, as one row that opens into its features and its events.
import { groupBy } from '../../base/group-by';
import { loadConfig, type EnabledFeature } from '../../contract/config';
import type { Places } from '../../contract/places';
import type { Feature } from '../../hooks-runtime/feature';
import { features } from '../../hooks-runtime/features/list';
import { hosts } from '../../hosts/hosts';
import { supports } from '../../hosts/wire';
import { wires } from '../../hosts/wires';
import { installations, type Installation } from '../install/installations';
import { clip } from '../manifests/hook-name';
import { scopeLabel } from '../manifests/labels';
import type { Source } from '../manifests/manifest';
import { faultCount, tally, worstTone, type Entry } from './entries';
import type { Row } from './row';

type Enabled = readonly EnabledFeature<Feature>[];

/** The handlers that one host reads from one file. */
interface Registration {
  entries: [Entry, ...Entry[]];
  /** Undefined for a copy of our handlers in some other file. */
  installation: Installation | undefined;
}

const isMissing = ({ installation }: Registration): boolean => installation !== undefined && !installation.build;

function eventRow({ hook, row }: Entry, enabled: Enabled): Row {
  const { events } = wires[hook.source.host];
  const served = enabled
    .filter(({ feature, options }) =>
      feature.subscriptions(options).some(({ moment }) => events[moment] === hook.event),
    )
    .map(({ feature }) => feature.id);
  return {
    ...row,
    label: hook.event,
    description: [row.status, hook.matcher && clip(hook.matcher, 80), hook.condition && `if ${hook.condition}`]
      .filter(Boolean)
      .join(' · '),
    details: [...(served.length > 0 ? [`Used by ${served.join(', ')}.`] : []), ...(row.details ?? [])],
  };
}

function featuresRow({ host, scope }: Installation, enabled: Enabled, project: string): Row {
  const children = features
    .filter(({ needs }) => supports(wires[host], needs))
    .map(({ id, summary }) => ({
      key: id,
      project,
      label: id,
      description: summary,
      details: [summary, wires[host].featureNotes[id] ?? ''].filter(Boolean),
      feature: { id, on: enabled.some(({ feature }) => feature.id === id), target: { host, scope } },
    }));
  // With a count, each tick would redraw the whole list under the pointer.
  return { key: 'features', project, label: 'Features', icon: 'checklist', children };
}

const readerOf = ({ host, owner }: Source): string =>
  owner ? `${hosts[host].name}, from ${hosts[owner].name}'s file` : hosts[host].name;

/** What keeps a registration's handlers from running, in a few words. */
function hindranceOf(registration: Registration): string {
  if (isMissing(registration)) return 'runtime missing';
  return [...new Set(registration.entries.flatMap(({ obstacle }) => obstacle ?? []))].join(', ');
}

/** What the row of one or more registrations says of their health and whereabouts. */
function healthOf(registrations: readonly Registration[]): Partial<Row> {
  const entries = registrations.flatMap((registration) => registration.entries);
  const words = registrations.flatMap((registration) => {
    const { source } = registration.entries[0].hook;
    const hindrance = hindranceOf(registration);
    if (registrations.length === 1) return [hindrance, scopeLabel(source)];
    return hindrance ? `${hosts[source.host].name}: ${hindrance}` : hosts[source.host].name;
  });
  const description = [...new Set([faultCount(entries), ...words])].filter(Boolean).join(' · ');
  if (registrations.some(isMissing))
    return { description, details: ['Install Hooks repairs this.'], icon: 'error', tone: 'error', attention: 'error' };
  const versions = registrations.flatMap(({ installation }) =>
    installation ? `Runtime ${installation.build?.version} in ${installation.runtimeFolder}` : [],
  );
  return {
    description,
    details: ["Hookwright's own hooks.", ...new Set(versions)],
    tone: worstTone(entries) ?? (entries.every(({ obstacle }) => obstacle) ? 'inactive' : undefined),
  };
}

/** Unfolded while it is `alone` in the tree. A filter leaves the features out, and opens what is left. */
export function runtimeRows(
  ours: readonly Entry[],
  places: Places,
  { alone, filtered }: { alone: boolean; filtered: boolean },
): Row[] {
  if (ours.length === 0) return [];
  const { project } = places;
  const installed = installations(places);
  const { enabled } = loadConfig(places, features);
  const registrations = groupBy(ours, ({ hook }) => `${hook.source.host} ${hook.source.file}`).map(
    ([key, entries]) => ({
      key,
      entries,
      source: entries[0].hook.source,
      installation: installed.find(({ host, file }) => `${host} ${file}` === key),
    }),
  );

  const contentOf = ({ entries, installation }: Registration): Row[] => [
    {
      key: 'events',
      project,
      label: 'Events',
      description: tally(entries),
      icon: 'symbol-event',
      tone: worstTone(entries),
      collapsed: !filtered,
      children: entries.map((entry) => eventRow(entry, enabled)),
    },
    ...(installation && !filtered ? [featuresRow(installation, enabled, project)] : []),
  ];
  const common = { project, icon: 'extensions', context: ['runtime'] };
  const parts = registrations.map((registration): Row => ({
    ...common,
    key: registration.key,
    label: readerOf(registration.source),
    ...healthOf([registration]),
    collapsed: !filtered,
    children: contentOf(registration),
  }));
  const [only, another] = parts;
  return [
    {
      ...common,
      // The editor keeps a row as open or closed as it first saw it.
      key: alone ? 'runtime alone' : 'runtime',
      label: 'Hookwright',
      ...healthOf(registrations),
      collapsed: !alone && !filtered,
      children: another ? parts : only?.children,
    },
  ];
}
