// Which plugins Claude Code finds, and which of them it loads.
import { join } from 'node:path';
import type { Places } from '../../../contract/places';
import type { Manifest, Source } from '../manifest';
import { booleanAt, itemsOf, membersOf, nodeAt, stringAt } from '../syntax/tree';
import { marketplacePlugins } from './folder';
import { descriptorOf, findPluginFiles, isSkillsFolderPlugin, skillsFolderPlugins, type Plugin } from './plugin-files';
import { readIndex, type Survey } from './survey';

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
}

function installedPlugins(survey: Survey, places: Places, named: Iterable<string>): Plugin[] {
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
    const waitsForSwitch = booleanAt(readIndex(descriptorOf(root, 'claude')), 'defaultEnabled') === false;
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
export function findClaudePlugins(
  survey: Survey,
  places: Places,
  settings: readonly Manifest[],
): Map<string, PluginState> {
  const switches = new Map<string, PluginSwitch>(
    settings.flatMap(({ root, source }) =>
      membersOf(nodeAt(root, ['enabledPlugins'])).map(({ key, value }) => [key, { enabled: booleanAt(value), source }]),
    ),
  );
  const plugins = [
    ...installedPlugins(survey, places, switches.keys()),
    ...[places.claudeHome, join(places.project, '.claude')].flatMap((folder) => skillsFolderPlugins(survey, folder)),
  ];
  const states = new Map<string, PluginState>();
  const loadedByName = new Map<string, Plugin>();
  for (const plugin of plugins) {
    if (states.has(plugin.root)) continue;
    findPluginFiles(survey, 'claude', plugin);
    const [name = ''] = plugin.id.split('@');
    const said = switches.get(plugin.id);
    const namesake = isSkillsFolderPlugin(plugin) ? loadedByName.get(name) : undefined;
    const offBecause =
      whyOff(plugin, said) ?? (namesake && `The plugin in ${namesake.root} has the same name, and is loaded instead.`);
    if (!offBecause) loadedByName.set(name, plugin);
    states.set(plugin.root, { offBecause, isEnabledByPolicy: said?.source.scope === 'managed' });
  }
  return states;
}
