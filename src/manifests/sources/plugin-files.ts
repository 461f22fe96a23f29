import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../../base/paths';
import type { HostId } from '../../../contract/places';
import { declaredHooks } from '../entries';
import type { Source } from '../manifest';
import { stringAt, type TreeNode } from '../syntax/tree';
import { findFrontmatter } from './frontmatter-files';
import { readIndex, type Survey } from './survey';

export type Plugin = NonNullable<Source['plugin']>;

export const descriptorOf = (root: string, host: HostId): string => join(root, `.${host}-plugin`, 'plugin.json');
export const standardHooksOf = (root: string): string => join(root, 'hooks', 'hooks.json');

/** A plugin that is being written rather than installed. */
export function pluginAt(root: string): Plugin {
  const nameFor = (host: HostId): string | undefined => stringAt(readIndex(descriptorOf(root, host)), 'name');
  return { id: nameFor('claude') || nameFor('codex') || basename(root), root };
}

const SKILLS_FOLDER_SUFFIX = '@skills-dir';

export const isSkillsFolderPlugin = ({ id }: Plugin): boolean => id.endsWith(SKILLS_FOLDER_SUFFIX);

/** A folder in `skills` that has a plugin.json is a plugin, which Claude Code loads with no install. */
export function skillsFolderPlugins(survey: Survey, configFolder: string): Plugin[] {
  return survey.list(join(configFolder, 'skills')).flatMap((root) => {
    const descriptor = descriptorOf(root, 'claude');
    survey.watchPaths.add(descriptor);
    const isPlugin = !basename(root).startsWith('.') && survey.exists(descriptor);
    return isPlugin ? [{ id: pluginAt(root).id + SKILLS_FOLDER_SUFFIX, root }] : [];
  });
}

export function pluginHooksSource(host: HostId, file: string, plugin: Plugin): Source {
  return { host, scope: 'plugin', kind: host === 'codex' ? 'codex-hooks' : 'plugin-hooks', file, plugin };
}

/** The hook files that a plugin.json names. A path cannot leave the plugin. */
export function namedHookFiles(root: string, descriptor: TreeNode | undefined): string[] {
  return declaredHooks(descriptor)
    .flatMap(({ node }) => stringAt(node) ?? [])
    .filter((path) => path.endsWith('.json'))
    .map((path) => resolve(root, path))
    .filter((file) => isInside(root, file));
}

/** Claude Code reads hooks/hooks.json besides what plugin.json declares; Codex reads it only when that is nothing. */
export function findPluginFiles(survey: Survey, host: HostId, plugin: Plugin): void {
  const { root } = plugin;
  const own = descriptorOf(root, host);
  const file = survey.exists(own) ? own : descriptorOf(root, 'claude');
  const descriptor = survey.add({ host, scope: 'plugin', kind: 'plugin-manifest', file, plugin })?.root;
  const standard = host === 'claude' || declaredHooks(descriptor).length === 0 ? [standardHooksOf(root)] : [];
  for (const path of [...standard, ...namedHookFiles(root, descriptor)])
    survey.add(pluginHooksSource(host, path, plugin));
  if (host === 'claude') findFrontmatter(survey, root, plugin);
}

/** The plugin whose folder this is, for each host that it has a plugin.json for. */
export function findOwnPlugin(survey: Survey, root: string): void {
  for (const host of ['claude', 'codex'] as const) {
    survey.watchPaths.add(descriptorOf(root, host));
    if (survey.exists(descriptorOf(root, host))) findPluginFiles(survey, host, pluginAt(root));
  }
}

export interface EnclosingPlugin {
  plugin: Plugin;
  descriptors: { host: HostId; root: TreeNode }[];
}

/** The nearest plugin around a file. */
export function pluginAround(file: string, levels = 4): EnclosingPlugin | undefined {
  const folder = dirname(file);
  const descriptors = (['claude', 'codex'] as const).flatMap((host) => {
    const root = readIndex(descriptorOf(folder, host));
    return root ? [{ host, root }] : [];
  });
  if (descriptors.length > 0) return { plugin: pluginAt(folder), descriptors };
  return levels > 1 ? pluginAround(folder, levels - 1) : undefined;
}
