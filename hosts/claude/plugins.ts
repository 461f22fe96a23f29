// Which plugins Claude Code finds, and which of them it loads.
import { basename, join, resolve } from 'node:path';
import { isInside } from '../../base/paths';
import { booleanAt, itemsOf, membersOf, nodeAt, stringAt } from '../../base/syntax/tree';
import type { PluginFiles, Survey } from '../files/files';
import type { Manifest, Plugin, Source } from '../files/manifest';
import {
  isSkillsFolderPlugin,
  namedHookFiles,
  readIndex,
  SKILLS_FOLDER_SUFFIX,
  standardHooksOf,
} from '../files/plugins';
import { isFolderTrusted } from './folder-trust';
import { findFrontmatter } from './frontmatter';

const DESCRIPTOR = '.claude-plugin/plugin.json';

export const claudePlugins: PluginFiles = {
  descriptor: DESCRIPTOR,
  kind: 'plugin-hooks',
  needsNoDescriptor: true,
  find(survey, plugin) {
    const { root } = plugin;
    const add = (kind: string, file: string): Manifest | undefined =>
      survey.add({ host: 'claude', scope: 'plugin', kind, file, plugin });
    const descriptor = add('plugin-manifest', join(root, DESCRIPTOR))?.root;
    for (const file of [standardHooksOf(root), ...namedHookFiles(root, descriptor)]) add('plugin-hooks', file);
    findFrontmatter(survey, root, plugin);
  },
  offeredIn: (survey, folder) => marketplacePlugins(survey, folder).values(),
};

/** The plugins that a marketplace keeps in its own folder, by name. */
function marketplacePlugins(survey: Survey, folder: string): Map<string, string> {
  const index = survey.index(join(folder, '.claude-plugin', 'marketplace.json'));
  const pluginRoot = stringAt(index, 'metadata', 'pluginRoot') ?? '.';
  return new Map(
    itemsOf(nodeAt(index, ['plugins'])).flatMap((entry) => {
      const [name, path] = [stringAt(entry, 'name'), stringAt(entry, 'source')];
      // Only a bare name starts from pluginRoot.
      const root = path && resolve(folder, /^\.$|[\\/]/.test(path) ? '.' : pluginRoot, path);
      return name && root && isInside(folder, root) ? [[name, root]] : [];
    }),
  );
}

/** A folder in `skills` that has a plugin.json is a plugin, which Claude Code loads with no install. */
export function skillsFolderPlugins(survey: Survey, configFolder: string): Plugin[] {
  return survey.list(join(configFolder, 'skills')).flatMap((root) => {
    const descriptor = join(root, DESCRIPTOR);
    survey.watchPaths.add(descriptor);
    if (basename(root).startsWith('.') || !survey.exists(descriptor)) return [];
    return [{ id: (stringAt(readIndex(descriptor), 'name') || basename(root)) + SKILLS_FOLDER_SUFFIX, root }];
  });
}

/** What the file with the last word says in `enabledPlugins`. */
interface PluginSwitch {
  /** Undefined for a list of versions. */
  enabled: boolean | undefined;
  source: Source;
}

export interface PluginState {
  /** Why it is not loaded. */
  offBecause?: string;
  isEnabledByPolicy: boolean;
  /** It is the project's, and loads once the folder is trusted. */
  awaitsTrust: boolean;
}

function installedPlugins(survey: Survey, named: Iterable<string>): Plugin[] {
  const { places } = survey;
  const folder = join(places.claudeHome, 'plugins');
  const installed = nodeAt(survey.index(join(folder, 'installed_plugins.json')), ['plugins']);
  const marketplaces = new Map(
    membersOf(survey.index(join(folder, 'known_marketplaces.json'))).flatMap(({ key, value }) => {
      const location = stringAt(value, 'source', 'source') === 'directory' && stringAt(value, 'installLocation');
      return location ? [[key, marketplacePlugins(survey, location)] as const] : [];
    }),
  );
  const isNamed = new Set(named);
  return [...new Set([...isNamed, ...membersOf(installed).map(({ key }) => key)])].flatMap((id) => {
    const copies = itemsOf(nodeAt(installed, [id]));
    const copy =
      copies.find((each) => stringAt(each, 'projectPath') === places.project) ??
      copies.find((each) => isNamed.has(id) || stringAt(each, 'projectPath') === undefined);
    const [name = '', marketplace = ''] = id.split('@');
    // A plugin from a folder on this machine runs from there, not from its installed copy.
    const root =
      (copy || isNamed.has(id)) && (marketplaces.get(marketplace)?.get(name) ?? stringAt(copy, 'installPath'));
    return root ? [{ id, root }] : [];
  });
}

function whyOff(plugin: Plugin, said: PluginSwitch | undefined): string | undefined {
  const { id, root } = plugin;
  if (said?.enabled !== undefined)
    return said.enabled ? undefined : `The plugin ${id} is disabled in ${said.source.file}.`;
  if (isSkillsFolderPlugin(plugin)) {
    const waitsForSwitch = booleanAt(readIndex(join(root, DESCRIPTOR)), 'defaultEnabled') === false;
    return waitsForSwitch
      ? `The plugin ${id} sets defaultEnabled to false, and no settings file enables it.`
      : undefined;
  }
  return said
    ? `${said.source.file} gives the plugin ${id} a list of versions, which leaves it off. Set it to true.`
    : notEnabled(plugin);
}

export const notEnabled = ({ id }: Plugin): string =>
  `The plugin ${id} is not enabled for this project. "claude --plugin-dir" with its folder loads it for one session.`;

/** Reads the installed plugins and those in a skills folder, and gives the state of each by its root. */
export function findClaudePlugins(survey: Survey, settings: readonly Manifest[]): Map<string, PluginState> {
  const { places } = survey;
  const switches = new Map<string, PluginSwitch>(
    settings.flatMap(({ root, source }) =>
      membersOf(nodeAt(root, ['enabledPlugins'])).map(({ key, value }) => [key, { enabled: booleanAt(value), source }]),
    ),
  );
  const projects = skillsFolderPlugins(survey, join(places.project, '.claude'));
  const untrusted = projects.length > 0 && !isFolderTrusted(survey) ? projects : [];
  const plugins = [
    ...installedPlugins(survey, switches.keys()),
    ...skillsFolderPlugins(survey, places.claudeHome),
    ...projects,
  ];
  const states = new Map<string, PluginState>();
  const loadedByName = new Map<string, Plugin>();
  for (const plugin of plugins) {
    if (states.has(plugin.root)) continue;
    claudePlugins.find(survey, plugin);
    const [name = ''] = plugin.id.split('@');
    const said = switches.get(plugin.id);
    const namesake = isSkillsFolderPlugin(plugin) ? loadedByName.get(name) : undefined;
    const offBecause =
      whyOff(plugin, said) ?? (namesake && `The plugin in ${namesake.root} has the same name, and is loaded instead.`);
    if (!offBecause) loadedByName.set(name, plugin);
    states.set(plugin.root, {
      offBecause,
      isEnabledByPolicy: said?.source.scope === 'managed',
      awaitsTrust: untrusted.includes(plugin),
    });
  }
  return states;
}
