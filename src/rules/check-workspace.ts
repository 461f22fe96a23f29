import { existsSync } from 'node:fs';
import { isInside } from '../../base/paths';
import { projectConfigFile, userConfigFile } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import { loadInventory, type Inventory } from '../manifests/inventory';
import type { Manifest } from '../manifests/manifest';
import { parseManifest } from '../manifests/parse';
import { sourceAt } from '../manifests/sources/classify';
import { manifestsIn } from '../manifests/sources/folder';
import { isSkillsFolderPlugin } from '../../hosts/files/plugins';
import { checkConfig, checkManifests } from './check';
import { isConfigFile } from './check-paths';
import type { Disk } from './engine/disk';
import { strayConfigFiles } from './hookwright/misplaced-config';
import type { RuleFinding } from './rule';

/**
 * What an editor shows for a project: the findings in its files and the user's, open or not, and in the documents
 * that are open. Installed plugins are someone else's to fix, so they count only while open.
 */
export function checkWorkspace(
  onDisk: Inventory,
  open: ReadonlyMap<string, string>,
  env: NodeJS.ProcessEnv,
  disk: Disk,
): RuleFinding[] {
  const { places } = onDisk;
  const isEdited = ({ source, text }: Manifest): boolean => (open.get(source.file) ?? text) !== text;
  const inventory = onDisk.manifests.some(isEdited) ? loadInventory(places, open, onDisk.hostVersions) : onDisk;
  const isOwn = ({ source }: Manifest): boolean =>
    open.has(source.file) ||
    !source.plugin ||
    isSkillsFolderPlugin(source.plugin) ||
    (isInside(places.project, source.file) && !isInside(hosts[source.host].files.userFolder(places), source.file));

  // Several hosts may read one file, each in its own way.
  const found = [...manifestsIn(places.project, places), ...inventory.manifests.filter(isOwn)];
  const readings = new Map(found.map((manifest) => [`${manifest.source.host}:${manifest.source.file}`, manifest]));
  const manifests = [...readings.values()].map((manifest) =>
    isEdited(manifest) ? parseManifest(manifest.source, open.get(manifest.source.file) ?? '') : manifest,
  );
  for (const [file, text] of open) {
    const isKnown = isConfigFile(file) || manifests.some(({ source }) => source.file === file);
    const source = isKnown ? undefined : sourceAt(file, places);
    if (source) manifests.push(parseManifest(source, text));
  }
  const configs = [
    ...[projectConfigFile(places), userConfigFile(places)].filter((file) => existsSync(file)),
    ...strayConfigFiles(places).filter((file) => disk.stat(file)),
    ...[...open.keys()].filter(isConfigFile),
  ];
  // So that the editor watches the files that are in no inventory.
  for (const { source } of manifests) disk.stat(source.file);
  return [
    ...checkManifests(manifests, { places, env, inventory, disk }),
    ...[...new Set(configs)].flatMap(
      (file) => checkConfig(file, places, open.get(file)?.replace(/^\uFEFF/, '')).findings,
    ),
  ];
}
