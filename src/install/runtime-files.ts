// The copy of the runtime that a registration starts.
import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unlessMissing, UserError } from '../../base/errors';
import { isRecord } from '../../base/json';
import { isInside } from '../../base/paths';
import { RUNTIME_ENTRY } from '../../contract/places';
import { SHARED_LAUNCHER, STAMP } from '../../contract/runtime-stamp';
import { isLink, readForEdit, type FileChange } from '../manifests/edit/file-change';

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

const isRuntimeFile = (name: string): boolean =>
  /\.(cjs|cache|hookwright-tmp)$/.test(name) || name === STAMP || Object.hasOwn(GIT_FILES, name);

/** The files that teammates need of a runtime with these bundles, or of the one that is there. */
export const runtimeFiles = (folder: string, bundles = bundlesIn(folder)): string[] =>
  [...new Set([RUNTIME_ENTRY, ...bundles, STAMP])].map((name) => join(folder, name));

/** Whether writing to a path, which need not exist, stays in a folder once links are followed. */
export function staysInside(folder: string, path: string): boolean {
  const real = unlessMissing(() => realpathSync(path));
  return real === undefined
    ? !isLink(path) && staysInside(folder, dirname(path))
    : isInside(realpathSync(folder), real);
}

function refuseLink(folder: string): void {
  if (isLink(folder))
    throw new UserError(`${folder} is a link, and Hookwright's runtime needs a folder of its own. Remove the link.`);
}

/** Removes a runtime's files, and no others. */
export function removeRuntime(folder: string, stays: (name: string) => boolean = () => false): FileChange[] {
  const names = isLink(folder) ? [] : (unlessMissing(() => readdirSync(folder)) ?? []);
  return names
    .filter((name) => isRuntimeFile(name) && !stays(name))
    .map((name) => generatedFile(join(folder, name), undefined));
}

export function copyRuntime(source: string, folder: string, names: string[], stamp: object): FileChange[] {
  refuseLink(folder);
  // The entry comes after the bundles that it loads, and the stamp last: a copy cut short is made again.
  const bundles = [...names.filter((name) => name !== RUNTIME_ENTRY), RUNTIME_ENTRY];
  // A bundle's compiled code is named after it.
  const stays = (name: string): boolean => !name.includes('.cjs') || bundles.some((bundle) => name.startsWith(bundle));
  return [
    ...Object.entries(GIT_FILES).map(([name, text]) => generatedFile(join(folder, name), text)),
    ...bundles.map((name) => generatedFile(join(folder, name), readForEdit(join(source, name)))),
    ...removeRuntime(folder, stays),
    generatedFile(join(folder, STAMP), `${JSON.stringify(stamp, null, 2)}\n`),
  ];
}

/** Leaves the shared form's launcher as the folder's only file. */
export function copyLauncher(source: string, folder: string): FileChange[] {
  refuseLink(folder);
  const launcher = generatedFile(join(folder, RUNTIME_ENTRY), readForEdit(join(source, SHARED_LAUNCHER)));
  // Git may have checked it out with other line ends.
  const isCurrent = launcher.before?.replaceAll('\r\n', '\n') === launcher.after;
  return [...(isCurrent ? [] : [launcher]), ...removeRuntime(folder, (name) => name === RUNTIME_ENTRY)];
}
