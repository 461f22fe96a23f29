import { lstatSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { unlessMissing } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import { packageFolders, repositoryRoot } from './project-tools';
import { entriesIn, readJson, valueAt } from './config-files';

/** The start of an entry point in a package.json that is built from sources. */
export const OUTPUT_FOLDER = /^(?:\.\/)?(dist|build|out|lib)\//;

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

/** The repository's own packages that are linked into a folder's node_modules. */
export function linkedPackages(folder: string, project: string): string[] {
  const root = realpathSync(repositoryRoot(project));
  return entriesIn(join(folder, 'node_modules'), /^[^.]/)
    .flatMap((entry) => (basename(entry).startsWith('@') ? entriesIn(entry) : entry))
    .filter((entry) => lstatSync(entry).isSymbolicLink())
    .flatMap((link) => unlessMissing(() => realpathSync(link)) ?? [])
    .filter((target) => isInside(root, target) && !/[\\/]node_modules[\\/]/.test(target));
}
