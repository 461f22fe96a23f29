// Which of a plugin's files a port reads and writes.
import { relative, sep } from 'node:path';
import type { HostId } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import type { Inventory } from '../manifests/inventory';
import type { Manifest } from '../manifests/manifest';
import { descriptorOf } from '../manifests/sources/plugin-files';
import { namedHookFiles, standardHooksOf } from '../../hosts/files/plugins';
import { type Plugin } from '../manifests/manifest';
import { readIndex } from '../../hosts/files/plugins';

/** The files of the plugin in a folder. One that both hosts read counts as Claude Code's. */
export function pluginManifests({ manifests }: Inventory, root: string): Manifest[] {
  const own = manifests.filter(
    ({ source }) => source.scope === 'plugin' && source.plugin?.root === root && !source.belongsIn,
  );
  return own.filter((manifest) => manifest === own.find(({ source }) => source.file === manifest.source.file));
}

/** The hook files, existing or not, that a plugin has for this host and not for the other. */
export function ownHookFiles({ root }: Plugin, host: HostId): string[] {
  const named = (by: HostId): string[] => namedHookFiles(root, readIndex(descriptorOf(root, by)));
  const [claude, codex] = [[standardHooksOf(root), ...named('claude')], named('codex')];
  if (host === 'codex') return codex.filter((file) => !claude.includes(file));
  // Where Codex is given no file, it takes the standard one.
  return claude.filter((file) => !(codex.length > 0 ? codex : [standardHooksOf(root)]).includes(file));
}

export function declarationNotes(plugin: Plugin, host: HostId, file: string): string[] {
  if (ownHookFiles(plugin, host).includes(file)) return [];
  const inPlugin = (path: string): string => relative(plugin.root, path).replaceAll(sep, '/');
  const descriptor = inPlugin(descriptorOf(plugin.root, host));
  return [`For ${hosts[host].name} to read this file, set "hooks": "./${inPlugin(file)}" in ${descriptor}.`];
}
