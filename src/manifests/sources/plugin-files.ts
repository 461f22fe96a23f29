import { basename, dirname, join } from 'node:path';
import { UserError } from '../../../base/errors';
import { stringAt, type TreeNode } from '../../../base/syntax/tree';
import type { HostId } from '../../../contract/places';
import type { PluginFiles } from '../../../hosts/files/files';
import { declaredHooks, namedHookFiles, readIndex, standardHooksOf } from '../../../hosts/files/plugins';
import { allHosts, hosts } from '../../../hosts/hosts';
import type { Plugin, Source } from '../manifest';

/** The hosts that have plugins. */
export const pluginHosts: readonly (PluginFiles & { host: HostId })[] = allHosts.flatMap(({ id, files }) =>
  files.plugins ? [{ ...files.plugins, host: id }] : [],
);

function pluginFilesOf(host: HostId): PluginFiles {
  const { name, files } = hosts[host];
  if (!files.plugins) throw new UserError(`Hookwright does not know the plugins of ${name}.`);
  return files.plugins;
}

export const descriptorOf = (root: string, host: HostId): string => join(root, pluginFilesOf(host).descriptor);

export function pluginHooksSource(host: HostId, file: string, plugin: Plugin): Source {
  return { host, scope: 'plugin', kind: pluginFilesOf(host).kind, file, plugin };
}

/** A plugin that is being written rather than installed. */
export function pluginAt(root: string): Plugin {
  const names = pluginHosts.map(({ descriptor }) => stringAt(readIndex(join(root, descriptor)), 'name'));
  return { id: names.find(Boolean) ?? basename(root), root };
}

interface EnclosingPlugin {
  plugin: Plugin;
  descriptors: { host: HostId; root: TreeNode }[];
}

/** The nearest plugin around a file. */
export function pluginAround(file: string, levels = 4): EnclosingPlugin | undefined {
  const folder = dirname(file);
  const descriptors = pluginHosts.flatMap(({ host, descriptor }) => {
    const root = readIndex(join(folder, descriptor));
    return root ? [{ host, root }] : [];
  });
  if (descriptors.length > 0) return { plugin: pluginAt(folder), descriptors };
  return levels > 1 ? pluginAround(folder, levels - 1) : undefined;
}

/** The folders that hold nothing but a descriptor, and so tempt people to put hooks beside it. */
export const DESCRIPTOR_FOLDERS = pluginHosts
  .map(({ descriptor }) => dirname(descriptor))
  .filter((name) => name !== '.');

/** A plugin's descriptor or hook file. */
export function pluginSource(file: string): Source | undefined {
  for (const { host, descriptor } of pluginHosts) {
    const root = join(file, ...descriptor.split('/').map(() => '..'));
    if (join(root, descriptor) === file)
      return { host, scope: 'plugin', kind: 'plugin-manifest', file, plugin: pluginAt(root) };
  }
  const { plugin, descriptors = [] } = pluginAround(file) ?? {};
  const [first] = descriptors;
  if (!plugin || !first) return undefined;
  const standard = standardHooksOf(plugin.root);
  const reader = descriptors.find(({ root }) => file === standard || namedHookFiles(plugin.root, root).includes(file));
  if (reader) return pluginHooksSource(reader.host, file, plugin);
  // At the root it may be another agent's, if the plugin declares hooks of its own.
  const isStray =
    DESCRIPTOR_FOLDERS.includes(basename(dirname(file))) ||
    (dirname(file) === plugin.root && descriptors.every(({ root }) => declaredHooks(root).length === 0));
  return isStray && basename(file) === 'hooks.json'
    ? { ...pluginHooksSource(first.host, file, plugin), belongsIn: standard }
    : undefined;
}
