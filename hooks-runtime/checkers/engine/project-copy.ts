// A checker that reads only from disk is shown the past in a copy, since the real files must never be put back.
import { constants } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readlink, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { UserError } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import { MEGABYTE } from '../../../base/text-file';
import { installRecords } from '../tools/installed-packages';
import type { PastState } from './journal';
import { listFolder } from '../source-text';
import { statsOf } from './workspace';

const MAX_FILES = 50_000;
const MAX_COPIED_BYTES = MEGABYTE;
const LEFT_OUT = /^(\.git|\.claude|__pycache__)$/;

/** Packages and large files are linked. A tool's cache is left out, so that the run in the copy cannot spoil it. */
async function copyProject(project: string, inCopy: (path: string) => string): Promise<void> {
  const folders = [project];
  let count = 0;
  for (const folder of folders) {
    const entries = listFolder(folder).filter(({ name }) => !LEFT_OUT.test(name));
    const records =
      folder === project
        ? undefined
        : installRecords(
            folder,
            entries.map(({ name }) => name),
          );
    if (records?.length) await symlink(folder, inCopy(folder), 'junction');
    if (records) continue;
    if ((count += entries.length) > MAX_FILES) {
      throw new UserError(`its old errors cannot be told from new ones in a project of over ${MAX_FILES} files.`);
    }
    await mkdir(inCopy(folder), { recursive: true });
    const copies = entries.map(async (entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isSymbolicLink()) await symlink(inCopy(resolve(folder, await readlink(path))), inCopy(path));
      else if ((statsOf(path)?.size ?? 0) > MAX_COPIED_BYTES) await symlink(path, inCopy(path));
      else if (entry.isFile()) await copyFile(path, inCopy(path), constants.COPYFILE_FICLONE);
    });
    // A file may go or be unreadable, as it may be for the checker.
    await Promise.allSettled(copies);
  }
}

/** Lends a copy of the project in a past state. `inCopy` leaves a path outside the project as it is. */
export async function withProjectCopy<Result>(
  { project, scratchFolder }: { project: string; scratchFolder: string },
  state: () => Promise<PastState>,
  work: (inCopy: (path: string) => string) => Promise<Result>,
): Promise<Result> {
  await mkdir(scratchFolder, { recursive: true });
  const holder = await mkdtemp(join(scratchFolder, 'copy-'));
  const inCopy = (path: string): string =>
    isInside(project, path) ? join(holder, basename(project), relative(project, path)) : path;
  try {
    await copyProject(project, inCopy);
    for (const [file, text] of await state()) {
      await rm(inCopy(file), { force: true });
      if (text === undefined) continue;
      await mkdir(dirname(inCopy(file)), { recursive: true });
      await writeFile(inCopy(file), text);
    }
    return await work(inCopy);
  } finally {
    await rm(holder, { recursive: true, force: true });
  }
}
