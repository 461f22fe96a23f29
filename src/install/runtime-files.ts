// The copy of the runtime that a registration starts.
import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unlessMissing, UserError } from '../../base/errors';
import { isRecord } from '../../base/json';
import { isInside } from '../../base/paths';
import { RUNTIME_ENTRY } from '../../contract/places';
import { isLink, readForEdit, type FileChange } from '../manifests/edit/file-change';

export const STAMP = 'runtime.json';
const GIT_FILES = { '.gitattributes': '* -text linguist-generated\n', '.gitignore': '*.cache\n' };

/** A damaged file of ours is simply written again. */
export function readOurs(file: string): string | undefined {
  try {
    return readForEdit(file);
  } catch {
    return '';
  }
}

/** A JSON record of ours; empty when it is missing or damaged. */
export function readOurRecord(file: string): Record<string, unknown> {
  try {
    const record: unknown = JSON.parse(readOurs(file) ?? '');
    return isRecord(record) ? record : {};
  } catch {
    return {};
  }
}

export const generatedFile = (file: string, after: string | undefined): FileChange => ({
  file,
  before: readOurs(file),
  after,
  generated: true,
});

export const bundlesIn = (folder: string): string[] =>
  (unlessMissing(() => readdirSync(folder)) ?? []).filter((name) => name.endsWith('.cjs'));

/** The files that a runtime in `folder` consists of: those it has, or will have once copied from `source`. */
export const runtimeFiles = (folder: string, source = folder): string[] =>
  [...new Set([RUNTIME_ENTRY, ...bundlesIn(source), STAMP])].map((name) => join(folder, name));

/** Whether writing to a path, which need not exist, stays in a folder once links are followed. */
export function staysInside(folder: string, path: string): boolean {
  const real = unlessMissing(() => realpathSync(path));
  return real === undefined
    ? !isLink(path) && staysInside(folder, dirname(path))
    : isInside(realpathSync(folder), real);
}

export function copyRuntime(source: string, folder: string, stamp: object): FileChange[] {
  if (isLink(folder))
    throw new UserError(`${folder} is a link, and Hookwright's runtime needs a folder of its own. Remove the link.`);
  // The entry comes after the bundles that it loads, and the stamp last: a copy cut short is made again.
  const bundles = [...bundlesIn(source).filter((name) => name !== RUNTIME_ENTRY), RUNTIME_ENTRY];
  return [
    ...Object.entries(GIT_FILES).map(([name, text]) => generatedFile(join(folder, name), text)),
    ...bundles.map((name) => generatedFile(join(folder, name), readForEdit(join(source, name)))),
    ...bundlesIn(folder)
      .filter((name) => !bundles.includes(name))
      .map((name) => generatedFile(join(folder, name), undefined)),
    generatedFile(join(folder, STAMP), `${JSON.stringify(stamp, null, 2)}\n`),
  ];
}

export function removeRuntime(folder: string): FileChange[] {
  const isOurs = (name: string): boolean =>
    /\.(cjs|cache|hookwright-tmp)$/.test(name) || name === STAMP || Object.hasOwn(GIT_FILES, name);
  const names = isLink(folder) ? [] : (unlessMissing(() => readdirSync(folder)) ?? []);
  return names.filter(isOurs).map((name) => generatedFile(join(folder, name), undefined));
}
