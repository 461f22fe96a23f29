import { join } from 'node:path';
import { packageFolders } from './project-tools';
import { readJson, valueAt } from './config-files';

/** Whether a folder's package.json asks for a package itself. One that merely lies in node_modules may be anyone's. */
export function hasDependency(folder: string, name: string): boolean {
  const manifest = readJson(join(folder, 'package.json'));
  return ['dependencies', 'devDependencies'].some((list) => valueAt(manifest, list, name) !== undefined);
}

/** The package.json nearest to a file that asks for a package. */
export function manifestWith(name: string, file: string, project: string): string | undefined {
  const folder = packageFolders(file, project).find((above) => hasDependency(above, name));
  return folder && join(folder, 'package.json');
}
