import { basename, dirname, join } from 'node:path';
import { isInside } from '../../../base/paths';
import type { Places } from '../../../contract/places';
import type { Survey } from '../../../hosts/files/files';
import { standardHooksOf } from '../../../hosts/files/plugins';
import { allHosts } from '../../../hosts/hosts';
import type { Manifest } from '../manifest';
import { findMisplaced, hostOfFolder } from './misplaced';
import { DESCRIPTOR_FOLDERS, pluginAt, pluginHosts } from './plugin-files';
import { DiskSurvey } from './survey';

/** The plugin whose folder this is, for each host that it has a descriptor for. */
function findOwnPlugin(survey: Survey, root: string): void {
  for (const plugins of pluginHosts) {
    const descriptor = join(root, plugins.descriptor);
    survey.watchPaths.add(descriptor);
    if (survey.exists(descriptor)) plugins.find(survey, pluginAt(root));
  }
}

function findPluginStrays(survey: Survey, root: string): void {
  const folders = [...DESCRIPTOR_FOLDERS, ...(survey.exists(standardHooksOf(root)) ? [] : ['.'])];
  survey.addAt(
    root,
    folders.map((folder) => join(folder, 'hooks.json')),
  );
}

/** What a folder holds besides its settings: its own plugin, those of its marketplace, and misplaced files. */
export function findAuthoredFiles(survey: Survey, folder: string): void {
  findOwnPlugin(survey, folder);
  for (const plugins of pluginHosts) {
    for (const root of plugins.offeredIn?.(survey, folder) ?? []) {
      if (plugins.needsNoDescriptor) plugins.find(survey, pluginAt(root));
      findOwnPlugin(survey, root);
      findPluginStrays(survey, root);
    }
  }
  findPluginStrays(survey, folder);
  for (const { files } of allHosts) {
    // A host rewrites those in the home folder all the time, so they are judged only when they are named.
    if (folder !== survey.places.home) survey.addAt(folder, files.misplaced?.besideFolder ?? []);
    findMisplaced(survey, join(folder, files.folder));
  }
}

/** The hook files of the project, plugin or marketplace in a folder, without the user's or an administrator's. */
export function manifestsIn(folder: string, places: Places): Manifest[] {
  const survey = new DiskSurvey(places);
  const host = hostOfFolder(folder, places);
  if (host) {
    host.files.findInFolder(survey, folder);
    findMisplaced(survey, folder);
  } else if (basename(folder) === 'hooks' || /^\.\w+-plugin$/.test(basename(folder))) {
    return manifestsIn(dirname(folder), places).filter(({ source }) => isInside(folder, source.file));
  } else {
    for (const { files } of allHosts) files.findInFolder(survey, join(folder, files.folder));
    findAuthoredFiles(survey, folder);
    survey.addAt(
      folder,
      allHosts.flatMap(({ files }) => files.atRoot ?? []),
    );
  }
  return survey.manifests;
}
