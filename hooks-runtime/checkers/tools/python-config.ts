import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../../../base/errors';
import { readSource } from '../source-text';
import { foldersAbove } from './project-tools';

/** The nearest folder that configures a tool, in a file of its own or a table of pyproject.toml. */
export function configuredFolder(file: string, ownFiles: readonly string[], table: RegExp): string | undefined {
  return foldersAbove(file).find(
    (folder) =>
      ownFiles.some((name) => existsSync(join(folder, name))) ||
      table.test(readSource(join(folder, 'pyproject.toml')) ?? ''),
  );
}

/** Where a virtual environment keeps its packages. */
export function sitePackages(environment: string): string[] {
  const versions = unlessMissing(() => readdirSync(join(environment, 'lib'))) ?? [];
  return ['Lib', ...versions.filter((name) => name.startsWith('py')).map((name) => join('lib', name))]
    .map((library) => join(environment, library, 'site-packages'))
    .filter((folder) => existsSync(folder));
}
