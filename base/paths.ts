import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { unlessMissing } from './errors';

const leavesFolder = (inner: string): boolean => inner === '..' || inner.startsWith(`..${sep}`) || isAbsolute(inner);

/** Programs write a drive letter in either case. Paths are compared and stored with the upper one. */
export const upperDrive = (path: string): string =>
  process.platform === 'win32' ? path.replace(/^[a-z]:/, (drive) => drive.toUpperCase()) : path;

/** `resolve`, for a path that comes from a host, a shell or the user. */
export const absolutePath = (...parts: string[]): string => upperDrive(resolve(...parts));

export const isInside = (folder: string, path: string): boolean => !leavesFolder(relative(folder, path));

/** Windows ignores letter case. */
export const isSamePath = (one: string, other: string): boolean => relative(one, other) === '';

/** `relative`, with forward slashes on every system. */
export const slashedRelative = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/');

/** A path relative to the current folder when it is inside it, with forward slashes. */
export function displayPath(file: string, cwd: string): string {
  const inner = relative(cwd, file);
  return leavesFolder(inner) ? file : inner.replaceAll(sep, '/') || '.';
}

/** The one spelling of a file, for comparing paths. A missing file keeps the given one. */
export const realPath = (file: string): string => unlessMissing(() => realpathSync.native(file)) ?? file;

/** Whether a file exists, and lies in a folder once links are followed. */
export function existsInside(folder: string, file: string): boolean {
  try {
    return isInside(realpathSync.native(folder), realpathSync.native(file));
  } catch {
    return false;
  }
}
