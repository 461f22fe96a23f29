// Which of a plugin's files a port reads and writes.
import { existsSync } from 'node:fs';
import { slashedRelative } from '../../base/paths';
import type { HostId } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import type { Inventory } from '../manifests/inventory';
import type { Manifest } from '../manifests/manifest';
import { descriptorOf, pluginHosts } from '../manifests/sources/plugin-files';
import { namedHookFiles, standardHooksOf } from '../../hosts/files/plugins';
import { type Plugin } from '../manifests/manifest';
import { readIndex } from '../../hosts/files/plugins';

/** The files of the plugin in a folder. One that several hosts read counts as the first one's. */
export function pluginManifests({ manifests }: Inventory, root: string): Manifest[] {
  const own = manifests.filter(
    ({ source }) => source.scope === 'plugin' && source.plugin?.root === root && !source.belongsIn,
  );
  return own.filter((manifest) => manifest === own.find(({ source }) => source.file === manifest.source.file));
}

function hookFilesOf(root: string, host: HostId): string[] {
  const named = namedHookFiles(root, readIndex(descriptorOf(root, host)));
  // A host that needs a descriptor takes the standard file only where that names none.
  const readsStandard = hosts[host].files.plugins?.needsNoDescriptor ?? named.length === 0;
  return readsStandard ? [standardHooksOf(root), ...named] : named;
}

/** The hook files, existing or not, that a plugin has for this host and for no other. */
export function ownHookFiles({ root }: Plugin, host: HostId): string[] {
  const others = pluginHosts
    .filter(
      (other) => other.host !== host && (hosts[other.host].alwaysOffered ?? existsSync(descriptorOf(root, other.host))),
    )
    .flatMap((other) => hookFilesOf(root, other.host));
  return hookFilesOf(root, host).filter((file) => !others.includes(file));
}

export function declarationNotes(plugin: Plugin, host: HostId, file: string): string[] {
  if (ownHookFiles(plugin, host).includes(file)) return [];
  const inPlugin = (path: string): string => slashedRelative(plugin.root, path);
  const descriptor = inPlugin(descriptorOf(plugin.root, host));
  return [`For ${hosts[host].name} to read this file, set "hooks": "./${inPlugin(file)}" in ${descriptor}.`];
}
