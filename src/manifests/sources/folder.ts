import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../../base/paths';
import type { Places } from '../../../contract/places';
import type { Manifest } from '../manifest';
import { itemsOf, nodeAt, stringAt } from '../syntax/tree';
import { sourceAt } from './classify';
import { findFrontmatter } from './frontmatter-files';
import { findMisplaced, hostOfFolder, NEIGHBOUR_NAMES } from './misplaced';
import { findOwnPlugin, findPluginFiles, pluginAt, skillsFolderPlugins, standardHooksOf } from './plugin-files';
import { Survey } from './survey';

/** The plugins that a marketplace keeps in its own folder, by name. */
export function marketplacePlugins(survey: Survey, folder: string): Map<string, string> {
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

/** The plugins of a Codex marketplace that lie in its own folder. */
function catalogPlugins(survey: Survey, folder: string): string[] {
  const entries = itemsOf(nodeAt(survey.index(join(folder, '.agents', 'plugins', 'marketplace.json')), ['plugins']));
  return entries
    .flatMap((entry) => stringAt(entry, 'source', 'path') ?? stringAt(entry, 'source') ?? [])
    .map((path) => resolve(folder, path))
    .filter((root) => isInside(folder, root));
}

function findSkillsAndAgents(survey: Survey, configFolder: string): void {
  for (const plugin of skillsFolderPlugins(survey, configFolder)) findPluginFiles(survey, 'claude', plugin);
  findFrontmatter(survey, configFolder);
}

function addByPath(survey: Survey, folder: string, paths: string[], places: Places): void {
  for (const file of paths.map((path) => join(folder, path))) {
    const source = survey.exists(file) ? sourceAt(file, places) : undefined;
    if (source) survey.add(source);
  }
}

function findPluginStrays(survey: Survey, root: string, places: Places): void {
  const atRoot = survey.exists(standardHooksOf(root)) ? [] : ['hooks.json'];
  addByPath(survey, root, ['.claude-plugin/hooks.json', '.codex-plugin/hooks.json', ...atRoot], places);
}

/** What a folder holds besides its settings: its own plugin, those of its marketplace, and misplaced files. */
export function findAuthoredFiles(survey: Survey, folder: string, places: Places): void {
  findOwnPlugin(survey, folder);
  for (const root of marketplacePlugins(survey, folder).values()) {
    findPluginFiles(survey, 'claude', pluginAt(root));
    findOwnPlugin(survey, root);
    findPluginStrays(survey, root, places);
  }
  for (const root of catalogPlugins(survey, folder)) findOwnPlugin(survey, root);
  findPluginStrays(survey, folder, places);
  // Claude Code rewrites the user's own .claude.json all the time, so that one is judged only when it is named.
  if (folder !== places.home) addByPath(survey, folder, NEIGHBOUR_NAMES, places);
  for (const name of ['.claude', '.codex']) findMisplaced(survey, join(folder, name), places);
}

/** The hook files of the project, plugin or marketplace in a folder, without the user's or an administrator's. */
export function manifestsIn(folder: string, places: Places): Manifest[] {
  const survey = new Survey();
  if (hostOfFolder(folder, places)) {
    addByPath(survey, folder, ['settings.json', 'settings.local.json', 'hooks.json', 'config.toml'], places);
    findSkillsAndAgents(survey, folder);
    findMisplaced(survey, folder, places);
  } else if (basename(folder) === 'hooks' || /^\.\w+-plugin$/.test(basename(folder))) {
    return manifestsIn(dirname(folder), places).filter(({ source }) => isInside(folder, source.file));
  } else {
    addByPath(
      survey,
      folder,
      ['.claude/settings.json', '.claude/settings.local.json', '.codex/hooks.json', '.codex/config.toml'],
      places,
    );
    findSkillsAndAgents(survey, join(folder, '.claude'));
    findAuthoredFiles(survey, folder, places);
    addByPath(survey, folder, ['hooks/hooks.json', 'SKILL.md', 'managed-settings.json'], places);
  }
  return survey.manifests;
}
