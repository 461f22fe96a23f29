import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../../../base/errors';

/** Where a virtual environment keeps its packages. */
export function sitePackages(environment: string): string[] {
  const versions = unlessMissing(() => readdirSync(join(environment, 'lib'))) ?? [];
  return ['Lib', ...versions.filter((name) => name.startsWith('py')).map((name) => join('lib', name))]
    .map((library) => join(environment, library, 'site-packages'))
    .filter((folder) => existsSync(folder));
}
