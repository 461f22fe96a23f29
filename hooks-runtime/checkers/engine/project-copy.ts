// A checker that reads only from disk is shown the past in a copy, since the real files must never be put back.
import { constants } from 'node:fs';
import { copyFile, cp, mkdir, mkdtemp, readlink, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { checkoutOf } from '../../../base/checkout';
import { UserError } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import { MEGABYTE } from '../../../base/text-file';
import { repositoryRoot } from '../project/project-tools';
import { linkAround } from '../tools/file-by-file';
import { installRecords } from '../tools/installed-packages';
import { realPath } from './intake';
import type { PastState } from './journal';
import { listFolder } from '../source-text';
import { statsOf } from './workspace';

const MAX_FILES = 50_000;
const MAX_COPIED_BYTES = MEGABYTE;
const LEFT_OUT = /^(\.git|\.claude|__pycache__)$/;

type Place = (path: string) => string;

const copyLink = async (link: string, inCopy: Place): Promise<void> =>
  symlink(
    inCopy(resolve(dirname(link), await readlink(link))),
    inCopy(link),
    statsOf(link)?.isDirectory() ? 'junction' : 'file',
  );

/** One by one, because a workspace package must lead to its copy. */
async function linkPackages(folder: string, inCopy: Place): Promise<void> {
  await mkdir(inCopy(folder));
  const links = listFolder(folder).map((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return copyLink(path, inCopy);
    if (!entry.isDirectory()) return copyFile(path, inCopy(path));
    return entry.name.startsWith('@') ? linkPackages(path, inCopy) : symlink(path, inCopy(path), 'junction');
  });
  await Promise.allSettled(links);
}

/** A command may ask git for the files or the root. It gets a repository of its own, which borrows the objects. */
async function copyRepository(root: string, inCopy: Place): Promise<void> {
  const checkout = checkoutOf(root);
  if (checkout?.root !== root) return;
  const own = inCopy(join(root, '.git'));
  await mkdir(join(own, 'objects', 'info'), { recursive: true });
  await writeFile(join(own, 'objects', 'info', 'alternates'), join(checkout.commonDir, 'objects'));
  const parts = [
    ...['HEAD', 'index'].map((name) => join(checkout.gitDir, name)),
    ...['refs', 'packed-refs', 'shallow', 'info'].map((name) => join(checkout.commonDir, name)),
  ];
  await Promise.allSettled(parts.map((part) => cp(part, join(own, basename(part)), { recursive: true })));
}

/** Packages and large files are linked. A tool's cache is left out, so that the run in the copy cannot spoil it. */
async function copyProject(project: string, inCopy: Place): Promise<void> {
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
    if (records && basename(folder) === 'node_modules') await linkPackages(folder, inCopy);
    else if (records?.length) await symlink(folder, inCopy(folder), 'junction');
    if (records) continue;
    if ((count += entries.length) > MAX_FILES) {
      throw new UserError(`its old errors cannot be told from new ones in a project of over ${MAX_FILES} files.`);
    }
    await mkdir(inCopy(folder), { recursive: true });
    const copies = entries.map(async (entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isSymbolicLink()) await copyLink(path, inCopy);
      else if ((statsOf(path)?.size ?? 0) > MAX_COPIED_BYTES) await symlink(path, inCopy(path));
      else if (entry.isFile()) await copyFile(path, inCopy(path), constants.COPYFILE_FICLONE);
    });
    // A file may go or be unreadable, as it may be for the checker.
    await Promise.allSettled(copies);
  }
}

/**
 * Lends a copy of the project in a past state, among links to the rest of its repository. `inCopy` leaves a path outside
 * that `root` as it is.
 */
export async function withProjectCopy<Result>(
  { project, scratchFolder }: { project: string; scratchFolder: string },
  state: () => Promise<PastState>,
  work: (inCopy: Place, root: string) => Promise<Result>,
): Promise<Result> {
  await mkdir(scratchFolder, { recursive: true });
  const holder = realPath(await mkdtemp(join(scratchFolder, 'copy-')));
  const root = repositoryRoot(project);
  const inCopy: Place = (path) => (isInside(root, path) ? join(holder, basename(root), relative(root, path)) : path);
  try {
    linkAround(project, root, inCopy, ['.git']);
    await copyProject(project, inCopy);
    await copyRepository(root, inCopy);
    for (const [file, text] of await state()) {
      // Behind a link, or outside the repository, lies the real file.
      if (!isInside(holder, realPath(dirname(inCopy(file))))) continue;
      await rm(inCopy(file), { force: true });
      if (text === undefined) continue;
      await mkdir(dirname(inCopy(file)), { recursive: true });
      await writeFile(inCopy(file), text, { mode: statsOf(file)?.mode });
    }
    return await work(inCopy, root);
  } finally {
    await rm(holder, { recursive: true, force: true });
  }
}
