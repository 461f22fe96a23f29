import { existsSync } from 'node:fs';
import { isInside, projectConfigFile, userConfigFile } from '../../hooks-runtime/contract/places';
import { loadInventory, type Inventory } from '../manifests/inventory';
import type { Manifest } from '../manifests/manifest';
import { parseManifest } from '../manifests/parse';
import { sourceAt } from '../manifests/sources/classify';
import { manifestsIn } from '../manifests/sources/folder';
import { checkConfig, checkManifests } from './check';
import { isConfigFile } from './check-paths';
import type { Disk } from './engine/disk';
import type { Finding } from './rule';

/**
 * What an editor shows for a project: the findings in its files and the user's, open or not, and in the documents
 * that are open. Installed plugins are someone else's to fix, so they count only while open.
 */
export function checkWorkspace(
  onDisk: Inventory,
  open: ReadonlyMap<string, string>,
  env: NodeJS.ProcessEnv,
  disk: Disk,
): Finding[] {
  const { places } = onDisk;
  const isEdited = ({ source, text }: Manifest): boolean => (open.get(source.file) ?? text) !== text;
  const inventory = onDisk.manifests.some(isEdited) ? loadInventory(places, open) : onDisk;
  const isOwn = ({ source }: Manifest): boolean =>
    open.has(source.file) ||
    !source.plugin ||
    (isInside(places.project, source.file) && !isInside(places.claudeHome, source.file));

  const manifests = new Map<string, Manifest>();
  for (const manifest of [...inventory.manifests.filter(isOwn), ...manifestsIn(places.project, places)]) {
    const { file } = manifest.source;
    if (!manifests.has(file))
      manifests.set(file, isEdited(manifest) ? parseManifest(manifest.source, open.get(file) ?? '') : manifest);
  }
  for (const [file, text] of open) {
    const source = manifests.has(file) || isConfigFile(file) ? undefined : sourceAt(file, places);
    if (source) manifests.set(file, parseManifest(source, text));
  }
  const configs = [
    ...[projectConfigFile(places), userConfigFile(places)].filter((file) => existsSync(file)),
    ...[...open.keys()].filter(isConfigFile),
  ];
  for (const file of manifests.keys()) disk.stat(file);
  return [
    ...checkManifests([...manifests.values()], { places, env, inventory, disk }),
    ...[...new Set(configs)].flatMap(
      (file) => checkConfig(file, places, open.get(file)?.replace(/^\uFEFF/, '')).findings,
    ),
  ];
}
