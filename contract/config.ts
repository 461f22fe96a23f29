import { readConfigFile, type ConfigFile, type ConfigProblem, type FeatureEntry } from './config-file';
import type { FeatureSpec, Options } from './feature-spec';
import { asList } from '../base/json';
import { projectConfigFile, userConfigFile, type Places } from './places';

export interface EnabledFeature<Feature = FeatureSpec> {
  feature: Feature;
  options: Options;
  /** Why its config may not say what its author meant. */
  doubt: string | undefined;
}

export interface Config<Feature = FeatureSpec> {
  /** In running order. */
  enabled: EnabledFeature<Feature>[];
  /** The other guards and gates, while a file that could turn them on is unreadable. */
  maybeEnabled: EnabledFeature<Feature>[];
  rules: ConfigFile['rules'];
  hostVersions: ConfigFile['hostVersions'];
  problems: ConfigProblem[];
}

export interface ConfigLayers {
  user?: ConfigFile;
  project?: ConfigFile;
}

/** What the project's layer may do. */
interface ProjectRights {
  /** Set options that run commands or reveal data. */
  run: boolean;
  /** Change a guard or gate that the user's layer turns on. */
  weaken: boolean;
}

export function readConfigLayers(places: Places, features: readonly FeatureSpec[]): Required<ConfigLayers> {
  return {
    user: readConfigFile(userConfigFile(places), features),
    project: readConfigFile(projectConfigFile(places), features),
  };
}

function permitted(
  feature: FeatureSpec,
  project: FeatureEntry,
  user: FeatureEntry | undefined,
  rights: ProjectRights,
): FeatureEntry {
  const pinned = !rights.weaken && feature.protective && user?.enabled;
  const options: Options = {};
  for (const [name, value] of Object.entries(project.options)) {
    const spec = feature.options[name];
    if (pinned && spec?.unapproved === 'append') {
      options[name] = [...asList(user.options[name] ?? spec.fallback), ...asList(value)];
    } else if (!pinned && (rights.run || spec?.unapproved !== 'ignore')) {
      options[name] = value;
    }
  }
  return { ...project, enabled: pinned || project.enabled, options };
}

const defaultsOf = (feature: FeatureSpec): Options =>
  Object.fromEntries(Object.entries(feature.options).map(([name, spec]) => [name, spec.fallback]));

/** The project's layer over the user's, over the defaults, option by option. */
export function mergeConfig<Feature extends FeatureSpec>(
  layers: ConfigLayers,
  features: readonly Feature[],
  rights: ProjectRights = { run: true, weaken: true },
): Config<Feature> {
  const unread = layers.project?.unread ?? layers.user?.unread;
  const enabled = features.flatMap((feature): EnabledFeature<Feature>[] => {
    const user = layers.user?.features.get(feature.id);
    const given = layers.project?.features.get(feature.id);
    const project = given && permitted(feature, given, user, rights);
    if (!((project ?? user)?.enabled ?? feature.onByDefault)) return [];
    return [
      {
        feature,
        options: { ...defaultsOf(feature), ...user?.options, ...project?.options },
        doubt: project?.doubt ?? user?.doubt ?? unread,
      },
    ];
  });
  const maybeEnabled = features
    .filter((feature) => unread && feature.protective && !enabled.some((one) => one.feature === feature))
    .map((feature) => ({ feature, options: defaultsOf(feature), doubt: unread }));
  return {
    enabled,
    maybeEnabled,
    rules: { ...layers.user?.rules, ...layers.project?.rules },
    hostVersions: { ...layers.user?.hostVersions, ...layers.project?.hostVersions },
    problems: [...(layers.user?.problems ?? []), ...(layers.project?.problems ?? [])],
  };
}

/** A project's config as its author wrote it. For showing; what may run is the runtime's decision. */
export function loadConfig<Feature extends FeatureSpec>(places: Places, features: readonly Feature[]): Config<Feature> {
  return mergeConfig(readConfigLayers(places, features), features);
}
