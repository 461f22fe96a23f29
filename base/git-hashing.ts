// The entries that `git add` would give files, without storing them and without the programs of their filters.
import { createHash } from 'node:crypto';
import {
  copyFileSync,
  createReadStream,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  type Stats,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Checkout } from './checkout';
import { unlessMissing } from './errors';
import { gitRecordsIn, type GitRecords } from './git';
import { contentOf, type Content } from './git-content';
import { hashUsedBy, objectId } from './git-ids';
import { MEGABYTE } from './text-file';

const LFS_VERSION = 'version https://git-lfs.github.com/spec/v1\n';
const LFS_POINTER_LIMIT = 1024;

export interface WorkingFile {
  /** As in `Content`. */
  path: string;
  onDisk: string | Buffer;
  stats: Stats;
}

export interface Hashed {
  entry: string;
  /** Its attributes name a filter, so git may store something else for it. */
  filtered: boolean;
}

/** Git converts line endings and picks modes by what the index holds, so it works on a copy of that. */
async function entriesByGit(checkout: Checkout, env: NodeJS.ProcessEnv, paths: string[]): Promise<Content> {
  const scratch = mkdtempSync(join(tmpdir(), 'hookwright-'));
  try {
    const [index, copy] = [join(checkout.gitDir, 'index'), join(scratch, 'index')];
    const stats = unlessMissing(() => statSync(index));
    if (stats) {
      copyFileSync(index, copy);
      // By the index's own time git knows which entries are too recent to trust.
      utimesSync(copy, stats.atime, stats.mtime);
    }
    const git = gitRecordsIn(checkout.root, { ...env, GIT_INDEX_FILE: copy });
    await git(['update-index', '--add', '--remove', '--replace', '--info-only', '--stdin'], paths);
    return contentOf(await git(['ls-files', '--stage']));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** LFS stores an empty file, or one that is a pointer already, as it is. */
function getsLfsPointer({ onDisk, stats }: WorkingFile): boolean {
  if (!stats.isFile() || stats.size === 0) return false;
  return stats.size >= LFS_POINTER_LIMIT || !readFileSync(onDisk, 'latin1').startsWith(LFS_VERSION);
}

/** `indexed` is the file's entry so far, and `sample` any entry of the repository. */
async function lfsEntry({ onDisk, stats }: WorkingFile, indexed?: string, sample?: string): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(onDisk, { highWaterMark: MEGABYTE })) digest.update(chunk as Buffer);
  const pointer = `${LFS_VERSION}oid sha256:${digest.digest('hex')}\nsize ${stats.size}\n`;
  const executable = process.platform === 'win32' ? indexed?.startsWith('100755') : stats.mode & 0o100;
  return `${executable ? '100755' : '100644'} ${objectId(hashUsedBy(sample), 'blob', pointer)}`;
}

/** A file that has vanished meanwhile is left out. */
export async function hashFiles(
  checkout: Checkout,
  env: NodeJS.ProcessEnv,
  git: GitRecords,
  files: WorkingFile[],
): Promise<Map<string, Hashed>> {
  const hashed = new Map<string, Hashed>();
  if (files.length === 0) return hashed;
  const attributes = await git(
    ['check-attr', '--stdin', 'filter'],
    files.map(({ path }) => path),
  );
  const filters = files.map((_file, index) => attributes[3 * index + 2] ?? '');
  const inLfs = new Set(files.filter((file, index) => filters[index] === 'lfs' && getsLfsPointer(file)));
  const entries = await entriesByGit(
    checkout,
    env,
    files.filter((file) => !inLfs.has(file)).map(({ path }) => path),
  );
  const [sample] = entries.values();
  for (const [index, file] of files.entries()) {
    const entry = inLfs.has(file) ? await lfsEntry(file, entries.get(file.path), sample) : entries.get(file.path);
    if (entry) hashed.set(file.path, { entry, filtered: !/^(unspecified|unset|set)$/.test(filters[index] ?? '') });
  }
  return hashed;
}
