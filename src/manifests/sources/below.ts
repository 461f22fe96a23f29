import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../base/errors';
import type { Places } from '../../../contract/places';
import { allHosts } from '../../../hosts/hosts';
import { readLooseManifest, sourceAt } from './classify';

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
