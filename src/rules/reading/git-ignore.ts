import { dirname, join, relative } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { checkoutOf } from '../../../base/checkout';
import { Memo } from '../../../base/memo';
import { isInside } from '../../../base/paths';
import { MEGABYTE, readBytes } from '../../../base/text-file';
import type { Disk } from '../engine/disk';

const MAX_INDEX_BYTES = 256 * MEGABYTE;

const parsed = new Memo<Ignore>(MEGABYTE);

const gitPath = (folder: string, file: string): string => relative(folder, file).replaceAll('\\', '/');

/** The nearest .gitignore that speaks of a file decides. */
function isIgnored(file: string, root: string, disk: Disk): boolean {
  for (let folder = dirname(file); isInside(root, folder) && folder !== dirname(folder); folder = dirname(folder)) {
    const patterns = disk.script(join(folder, '.gitignore'));
    const { ignored, unignored } = patterns
      ? parsed.get(patterns, () => ignore({ ignorecase: false }).add(patterns)).test(gitPath(folder, file))
      : {};
    if (ignored || unignored) return ignored === true;
  }
  return false;
}

/** A file may have been added in spite of the patterns. The index spells out each path, so git need not be started. */
function isTracked(file: string): boolean {
  const checkout = checkoutOf(dirname(file));
  return Boolean(
    checkout &&
    readBytes(join(checkout.gitDir, 'index'), MAX_INDEX_BYTES)?.includes(`${gitPath(checkout.root, file)}\0`),
  );
}

/** Whether a clone of the repository lacks a file that is here. */
export const isLeftOutOfGit = (file: string, root: string, disk: Disk): boolean =>
  isIgnored(file, root, disk) && !isTracked(file);
