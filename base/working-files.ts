// The content that committing every working file would give. Git's index answers for the files that match it. Each
// other file is read once, and its hash is kept for as long as its size and times stay the same.
import { existsSync, lstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from './checkout';
import { unlessMissing, UserError, writeTrouble } from './errors';
import { gitRecordsIn, runGit, type GitRecords, type Waiting } from './git';
import { contentOf, isIncidental, readablePath, type Content, type Trees } from './git-content';
import type { Hashed, WorkingFile } from './git-hashing';
import { MEGABYTE } from './text-file';

export const MAX_CHANGED_FILES = 50_000;
export const MAX_UNREAD_BYTES = 2048 * MEGABYTE;

const TREES_FILE = 'trees';
const HASHES_FILE = 'files';

/** Where hashes are kept between runs. */
interface HashStore {
  readText(name: string): string | undefined;
  writeText(name: string, text: string): void;
}

export interface Snapshot {
  working: Content;
  /** What a commit would take from the index. */
  staged: Content;
  /** The paths in the index. */
  tracked: Set<string>;
  /** A copy in which what a filter made of a working file gives way to that file's own entry, so that they compare. */
  unfiltered(content: Content): Content;
}

type StampedFile = WorkingFile & { stamp: string };
type KeptHash = Hashed & { stamp: string };

/** How the working files differ from the index. */
interface Changes {
  indexStamp: string;
  removed: string[];
  /** Added with `--intent-to-add`. */
  intended: string[];
  files: StampedFile[];
  /** Submodules and other repositories inside this one. */
  links: Content;
}

const statsOf = (path: string | Buffer): Stats | undefined =>
  unlessMissing(() => lstatSync(path, { throwIfNoEntry: false }));

/** Changes whenever the file does. A second write in the same tick of the file system's clock would not show. */
function stampOf({ ino, mode, size, mtimeMs, ctimeMs }: Stats, now: number): string {
  const tickMs = mtimeMs % 1000 === 0 ? 2000 : 20;
  return `${ino} ${mode} ${size} ${mtimeMs} ${ctimeMs}${Math.abs(now - ctimeMs) < tickMs ? ` at ${now}` : ''}`;
}

function checkSize(files: WorkingFile[]): void {
  const bytes = files.reduce((sum, { stats }) => sum + stats.size, 0);
  if (bytes <= MAX_UNREAD_BYTES) return;
  const largest = files.reduce((one, other) => (other.stats.size > one.stats.size ? other : one));
  throw new UserError(
    `New and changed files hold ${Math.ceil(bytes / MEGABYTE)} MB, more than the ${MAX_UNREAD_BYTES / MEGABYTE} MB that Hookwright reads. The largest is ${readablePath(largest.path)}. Have git ignore such data, or commit it.`,
  );
}

export class WorkingFiles {
  private readonly git: GitRecords;

  constructor(
    private readonly checkout: Checkout,
    private readonly env: NodeJS.ProcessEnv,
    private readonly store: HashStore,
    waiting?: Waiting,
  ) {
    this.git = gitRecordsIn(checkout.root, env, waiting);
  }

  /** The id of their tree. */
  async tree(): Promise<string> {
    return (await this.trees([])).tree;
  }

  /** `ignored`: globs of the files that no test is about. */
  async trees(ignored: string[]): Promise<Trees> {
    const changes = await this.changes();
    const { indexStamp, removed, files, links } = changes;
    const stamps = files.map(({ path, stamp }) => `${path}\0${stamp}`);
    const seen = [JSON.stringify(ignored), indexStamp, ...removed, ...links, ...stamps, ''].join('\0');
    // The editor ignores nothing, and would otherwise displace what the runtime keeps.
    const name = `${TREES_FILE}-${ignored.length}`;
    const last = this.store.readText(name);
    const known = last?.startsWith(seen) ? last.slice(seen.length) : '';
    const [, tree, testedTree] = /^([\da-f]{40,64}) ([\da-f]{40,64})$/.exec(known) ?? [];
    if (tree && testedTree) return { tree, testedTree };
    // Only now, since loading node:crypto would be a tenth of an unchanged look.
    const { treesOf } = await import('./git-ids');
    const trees = treesOf((await this.read(changes)).working, ignored);
    this.keep(name, `${seen}${trees.tree} ${trees.testedTree}`);
    return trees;
  }

  async snapshot(): Promise<Snapshot> {
    const changes = await this.changes();
    const { index, working, hashes } = await this.read(changes);
    const filtered = await this.stagedAsTheyAre([...hashes].flatMap(([path, hash]) => (hash.filtered ? [path] : [])));
    const staged = new Map(index);
    for (const path of changes.intended) staged.delete(path);
    const unfiltered = (content: Content): Content => {
      const copy = new Map(content);
      for (const path of filtered) if (content.get(path) === index.get(path)) copy.set(path, working.get(path) ?? '');
      return copy;
    };
    return { working, staged, tracked: new Set(index.keys()), unfiltered };
  }

  private onDisk(path: string): string | Buffer {
    const { root } = this.checkout;
    return /[\x80-\xff]/.test(path)
      ? Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, 'latin1')])
      : `${root}/${path}`;
  }

  private async changes(): Promise<Changes> {
    const now = Date.now();
    const index = statsOf(join(this.checkout.gitDir, 'index'));
    const [differing, untracked] = await Promise.all([
      this.git(['diff-files', '--name-status']),
      this.git(['ls-files', '--others', '--exclude-standard']),
    ]);
    const withStatus = (wanted: RegExp): string[] =>
      differing.filter((_path, at) => at % 2 === 1 && wanted.test(differing[at - 1] ?? ''));
    const paths = [...new Set([...withStatus(/[^D]/), ...untracked])].filter((path) => !isIncidental(path));
    if (paths.length > MAX_CHANGED_FILES) {
      throw new UserError(
        `${paths.length} files are new or changed, more than the ${MAX_CHANGED_FILES} that Hookwright reads. Have git ignore those that "git status" should not show, or commit them.`,
      );
    }
    const changes: Changes = {
      indexStamp: index ? stampOf(index, now) : '',
      removed: withStatus(/D/),
      intended: withStatus(/A/),
      files: [],
      links: new Map(),
    };
    for (const path of paths) {
      const onDisk = this.onDisk(path);
      const stats = statsOf(onDisk);
      const head = stats?.isDirectory() && (await this.headOf(path));
      if (head) changes.links.set(path.replace(/\/$/, ''), `160000 ${head}`);
      else if (!stats || stats.isDirectory()) changes.removed.push(path);
      else changes.files.push({ path, onDisk, stats, stamp: stampOf(stats, now) });
    }
    return changes;
  }

  /** The commit that a repository inside this one has checked out. */
  private async headOf(path: string): Promise<string> {
    const folder = join(this.checkout.root, readablePath(path));
    if (!existsSync(join(folder, '.git'))) return '';
    return (await runGit(folder, this.env, ['rev-parse', '--verify', '--quiet', 'HEAD'])).stdout.trim();
  }

  private async read(changes: Changes): Promise<{ index: Content; working: Content; hashes: Map<string, KeptHash> }> {
    const kept = this.keptHashes();
    const isUnread = ({ path, stamp }: StampedFile): boolean => kept.get(path)?.stamp !== stamp;
    // New attributes may convert any file in another way.
    if (changes.files.some((file) => file.path.endsWith('.gitattributes') && isUnread(file))) kept.clear();
    const unread = changes.files.filter(isUnread);
    checkSize(unread);
    const { hashFiles } = await import('./git-hashing');
    const [index, fresh] = await Promise.all([
      this.git(['ls-files', '--stage']).then(contentOf),
      hashFiles(this.checkout, this.env, this.git, unread),
    ]);
    const hashes = new Map<string, KeptHash>();
    // Staging a filtered file changes nothing in it, so it keeps the entry that its receipts know.
    for (const [path, hash] of kept) {
      const stats = hash.filtered && index.has(path) && index.get(path) !== hash.entry && statsOf(this.onDisk(path));
      if (stats && stampOf(stats, Infinity) === hash.stamp) hashes.set(path, hash);
    }
    for (const { path, stamp } of changes.files) {
      const hash = kept.get(path)?.stamp === stamp ? kept.get(path) : fresh.get(path);
      if (hash) hashes.set(path, { ...hash, stamp });
    }
    const records = [...hashes].map(
      ([path, { stamp, entry, filtered }]) => `${stamp}\0${path}\0${entry}\0${filtered}\0\n`,
    );
    this.keep(HASHES_FILE, records.join(''));

    const working = new Map(index);
    for (const path of changes.removed) working.delete(path);
    for (const [path, { entry }] of hashes) working.set(path, entry);
    for (const [path, entry] of changes.links) working.set(path, entry);
    return { index, working, hashes };
  }

  private keptHashes(): Map<string, KeptHash> {
    const records = (this.store.readText(HASHES_FILE) ?? '').split('\0\n').map((record) => record.split('\0'));
    return new Map(
      records
        .filter(([, , entry = '']) => /^\d{6} [\da-f]{40,64}$/.test(entry))
        .map(([stamp = '', path = '', entry = '', filtered]) => [
          path,
          { stamp, entry, filtered: filtered === 'true' },
        ]),
    );
  }

  private keep(name: string, text: string): void {
    try {
      this.store.writeText(name, text);
    } catch (error) {
      // The answer is right all the same, and only the next one is slower.
      if (!writeTrouble(error)) throw error;
    }
  }

  /**
   * Those of the paths that have the size and time at which git indexed them. Git's own answer won't do: for a file
   * from the index's last second it compares content, and we have turned the filter off.
   */
  private async stagedAsTheyAre(paths: string[]): Promise<string[]> {
    if (paths.length === 0) return [];
    const { stdout } = await runGit(this.checkout.root, this.env, ['ls-files', '-z', '--debug']);
    const indexed = new Map(
      [...stdout.matchAll(/([^\0]+)\0.*\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+).*\n/gy)].map(
        ([, path, seconds, nanoseconds = '', size]) => [path, `${seconds}${nanoseconds.padStart(9, '0')} ${size}`],
      ),
    );
    return paths.filter((path) => {
      const stats = unlessMissing(() => lstatSync(this.onDisk(path), { bigint: true }));
      return stats && indexed.get(readablePath(path)) === `${stats.mtimeNs} ${BigInt.asUintN(32, stats.size)}`;
    });
  }
}
