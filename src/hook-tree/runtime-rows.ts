import { loadConfig } from '../../contract/config';
import type { Feature } from '../../hooks-runtime/feature';
import { DEFAULT_HOST, type Places } from '../../contract/places';
import { features } from '../../hooks-runtime/features/list';
import { hosts } from '../../hosts/hosts';
import { installations, type Installation } from '../install/installations';
import type { Hook } from '../manifests/inventory';
import type { Row } from './row';
import { supports } from '../../hosts/wire';
import { wires } from '../../hosts/wires';

/** Our runtime's registrations in a project, and the features that each can switch. */
export class RuntimeRows {
  private readonly installed: Installation[];
  private readonly enabled: Map<string, Record<string, unknown>>;

  constructor(private readonly places: Places) {
    this.installed = installations(places);
    const config = this.installed.length > 0 ? loadConfig(places, features).enabled : [];
    this.enabled = new Map(config.map(({ feature, options }) => [feature.id, options]));
  }

  /** One row for each registration, with all its features. */
  overview(): Row[] {
    return this.installed.map((installation) => {
      const { host, scope, build } = installation;
      const version = build?.version;
      const children = this.featureRows(installation, () => true);
      const on = children.filter(({ feature }) => feature?.on).length;
      return {
        key: `runtime ${host} ${scope}`,
        project: this.places.project,
        label: host === DEFAULT_HOST ? 'Hookwright features' : `${hosts[host].name}: Hookwright features`,
        description: version ? `${scope} · ${on} of ${children.length} on` : `${scope} · runtime missing`,
        details: [version ? `Runtime ${version} in ${installation.runtimeFolder}` : 'Install Hooks repairs this.'],
        icon: version ? 'extensions' : 'error',
        tone: version ? undefined : 'error',
        context: ['runtime'],
        children,
        collapsed: true,
      };
    });
  }

  /** The features that can act on the event of one of our handlers. */
  featuresOf(hook: Hook): Row[] {
    const installation = this.installed.find(
      ({ host, file }) => host === hook.source.host && file === hook.source.file,
    );
    const subscribes = (feature: Feature): boolean => {
      const defaults = Object.fromEntries(Object.entries(feature.options).map(([name, spec]) => [name, spec.fallback]));
      return feature
        .subscriptions(this.enabled.get(feature.id) ?? defaults)
        .some(({ moment }) => wires[hook.source.host].events[moment] === hook.event);
    };
    return installation ? this.featureRows(installation, subscribes) : [];
  }

  private featureRows({ host, scope }: Installation, wanted: (feature: Feature) => boolean): Row[] {
    return features
      .filter((feature) => supports(wires[host], feature.needs) && wanted(feature))
      .map(({ id, summary }) => ({
        key: id,
        project: this.places.project,
        label: id,
        description: summary,
        details: [summary, wires[host].featureNotes[id] ?? ''].filter(Boolean),
        feature: { id, on: this.enabled.has(id), target: { host, scope } },
      }));
  }
}
