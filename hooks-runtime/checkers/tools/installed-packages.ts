import { basename, join } from 'node:path';
import { sitePackages } from './python-config';

/** Folders with no sources of the project's. A hidden one may be a virtual environment, which is looked into. */
export const FOREIGN_FOLDERS = /^(\.(?!(github|venv|env)$).*|__pycache__|site-packages|bower_components)$/;

const PACKAGE_FOLDERS = /^(node_modules|\.venv|\.env)$/;

/**
 * For a folder of installed packages or of a tool's cache: the paths whose times show that packages were installed or
 * updated. Undefined for any other folder.
 */
export function installRecords(folder: string, names: readonly string[]): string[] | undefined {
  if (basename(folder) === 'node_modules') {
    return ['', '.package-lock.json', '.modules.yaml'].map((name) => join(folder, name));
  }
  if (names.includes('pyvenv.cfg') || names.includes('conda-meta')) return sitePackages(folder);
  return PACKAGE_FOLDERS.test(basename(folder)) || names.includes('CACHEDIR.TAG') ? [] : undefined;
}
