import { extname, join } from 'node:path';
import type { Places } from '../../../contract/places';
import type { Manifest, Source } from '../manifest';
import { booleanAt, itemsOf, membersOf, nodeAt, stringAt } from '../syntax/tree';
import { marketplacePlugins } from './folder';
import { findFrontmatter } from './frontmatter-files';
import { findPluginFiles, type Plugin } from './plugin-files';
import { standardSource } from './standard';
import { repositoryOf, type Survey } from './survey';

export interface ClaudeSetup {
  /** The settings files that load, the weakest first. */
  settings: Manifest[];
  /** By id, the file that has the last word on a plugin, and that word. */
  pluginSwitches: Map<string, { enabled: boolean; source: Source }>;
}

function settingsSources(survey: Survey, places: Places, managed: string): Source[] {
  const policies = join(managed, 'managed-settings.d');
  survey.watchPaths.add(policies);
  const policyFiles = [
    join(managed, 'managed-settings.json'),
    ...survey.list(policies).filter((file) => extname(file) === '.json'),
  ];
  const { main } = repositoryOf(places.project);
  // A repository's local settings also hold in its subfolders and worktrees.
  const inherits = process.platform !== 'win32' && main !== places.home;
  return [
    standardSource(places, 'claude', 'user'),
    standardSource(places, 'claude', 'project'),
    standardSource(places, 'claude', 'local'),
    ...(inherits ? [standardSource({ ...places, project: main }, 'claude', 'local')] : []),
    ...policyFiles.map((file): Source => ({ host: 'claude', scope: 'managed', kind: 'settings', file })),
  ];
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

/** Reads all that Claude Code reads when it starts in the project's folder. */
export function findClaudeSources(survey: Survey, places: Places, managed: string): ClaudeSetup {
  const settings = settingsSources(survey, places, managed)
    .flatMap((source) => survey.add(source) ?? [])
    .filter(({ dropped }) => !dropped);
  const pluginSwitches = new Map(
    settings.flatMap(({ root, source }) =>
      membersOf(nodeAt(root, ['enabledPlugins'])).map(
        ({ key, value }) => [key, { enabled: booleanAt(value) ?? true, source }] as const,
      ),
    ),
  );
  for (const plugin of installedPlugins(survey, places, pluginSwitches.keys()))
    findPluginFiles(survey, 'claude', plugin);
  for (const folder of [places.claudeHome, join(places.project, '.claude')]) findFrontmatter(survey, folder);
  return { settings, pluginSwitches };
}
