import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../base/errors';
import type { Places } from '../../../contract/places';
import { allHosts } from '../../../hosts/hosts';
import { readLooseManifest, sourceAt } from './classify';
import { pluginHosts } from './plugin-files';

const MAX_FOLDERS = 20_000;
/** Dependencies, and the hidden folders of other tools and agents. */
const isForeignFolder = (name: string): boolean =>
  name === 'node_modules' || (name.startsWith('.') && !allHosts.some(({ files }) => name.startsWith(files.folder)));
const TEMPLATE_NAME = /(?:settings|hooks).*\.json$/i;

function isHookFile(file: string, name: string, places: Places): boolean {
  const source = sourceAt(file, places);
  if (source && source.kind !== 'frontmatter' && !source.belongsIn) return true;
  const manifest = source || TEMPLATE_NAME.test(name) ? readLooseManifest(file, places) : undefined;
  if (!manifest) return false;
  if (manifest.source.foreign) return manifest.text.includes('"hooks"');
  return manifest.hooks.length > 0 || (source !== undefined && manifest.problems.length > 0);
}

/** The hook files at any depth below a folder that is itself no project or plugin. Links to folders are not followed. */
export function hookFilesBelow(top: string, places: Places): string[] {
  const folders = [top];
  const files: string[] = [];
  for (const folder of folders) {
    if (folders.length > MAX_FOLDERS)
      throw new UserError(`${top} holds more than ${MAX_FOLDERS} folders. Name the projects or plugins in it.`);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        if (!isForeignFolder(entry.name)) folders.push(path);
      } else if (isHookFile(path, entry.name, places)) {
        files.push(path);
      }
    }
  }
  return files.sort();
}

/** Plugins that are only material for something else. */
const SAMPLE_FOLDER = /^(tests?|__tests__|fixtures|examples?|templates?|vendor|dist|build)$/;
const MAX_SUBFOLDERS = 200;

function subfoldersOf(folder: string): string[] {
  let entries;
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch {
    // A folder that cannot be read holds no plugin that could be checked.
    return [];
  }
  return entries
    .filter((entry) => entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name) && !SAMPLE_FOLDER.test(entry.name))
    .slice(0, MAX_SUBFOLDERS)
    .map(({ name }) => join(folder, name));
}

/** The plugins that a project keeps one or two folders down, as in `plugins/x`, with or without a marketplace. */
export const pluginsBelow = (top: string): string[] =>
  subfoldersOf(top)
    .flatMap((folder) => [folder, ...subfoldersOf(folder)])
    .filter((root) => pluginHosts.some(({ descriptor }) => existsSync(join(root, descriptor))));
