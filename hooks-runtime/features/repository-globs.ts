import { join } from 'node:path';
import type { Places } from '../../contract/places';
import { globMatches, selectsPath } from '../../base/path-glob';

export const selectsBranch = (globs: string[], branch: string): boolean =>
  globs.some((glob) => globMatches(glob, branch, { dot: true }));

/** Whether globs that start from a checkout's root select one of its files. */
export function selectsFile(globs: string[], root: string, inner: string, { home }: Places): boolean {
  return globs.some((glob) => selectsPath(glob, join(root, inner), { project: root, home }));
}
