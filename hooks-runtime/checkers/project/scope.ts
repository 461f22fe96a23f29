import { relative, resolve, sep } from 'node:path';
import { globMatches } from '../../../base/path-glob';
import { isInside } from '../../../base/paths';

/** Whether a file is, or lies below, something that one of a config's globs names from the config's folder. */
export function isListed(file: string, globs: readonly string[], folder: string): boolean {
  const from = (path: string): string => relative(folder, path).replaceAll(sep, '/');
  return globs.some((glob) => {
    const path = resolve(folder, glob);
    return isInside(path, file) || globMatches(`${from(path)}{,/**}`, from(file), { dot: true });
  });
}
