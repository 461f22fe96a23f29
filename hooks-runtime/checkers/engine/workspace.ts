import { lstatSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { stampOf } from '../../../contract/findings';
import type { FileEvent } from '../checker';
import { listFolder, readableSource } from '../source-text';
import { FOREIGN_FOLDERS, installRecords } from '../tools/installed-packages';
import type { Entry, Snapshot } from './snapshot';
import type { Watcher } from './watcher';

export interface FileChange extends FileEvent {
  before: string | undefined;
  after: string | undefined;
  changedAt: number;
}

/** `text`: a checker reads it or depends on it. `stamp`: it configures one. */
export type Tracking = (file: string) => 'text' | 'stamp' | undefined;

export const MAX_ENTRIES = 200_000;
/** The service must stay responsive. */
const ENTRIES_BETWEEN_PAUSES = 128;

/** The project's files as last seen. One walk reads them all, and after it only what the watcher names is looked at. */
export class Workspace {
  /** False if a walk gave up at the limit. */
  complete = true;
  /** Grows with every change on disk, also of a file that is not tracked. */
  revision = 0;
  readonly entries: ReadonlyMap<string, Entry<string>>;
  private readonly roots: Set<string>;
  /** The names in each folder that was walked. */
  private readonly folders = new Map<string, Set<string>>();
  /** The folders of installed packages, each with the paths that stand for it. */
  private readonly packageFolders = new Map<string, string[]>();
  private tracking: Tracking = () => undefined;
  private hiddenFiles: () => string[] = () => [];
  private lastHidden: string[] = [];
  private mustWalk = true;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly watcher: Watcher,
    roots: readonly string[],
    /** Called before the snapshot forgets the earlier text, so that a kill in between loses nothing. */
    private readonly onChange: (change: FileChange) => void,
  ) {
    this.entries = snapshot.table('files');
    this.roots = new Set([...roots, ...snapshot.table('roots').keys()]);
  }

  textOf(file: string): string | undefined {
    return this.entries.get(file)?.text();
  }

  stampOf = (file: string): string => this.entries.get(file)?.meta ?? '';

  /** Whether an earlier walk has covered a root, so that changes in it can be seen. */
  knows(root: string): boolean {
    return this.snapshot.table('roots').has(root);
  }

  /** Takes in a folder that would be skipped, such as a worktree in a hidden one. */
  addRoot(folder: string): void {
    this.roots.add(folder);
  }

  /** The next update looks at every file. */
  track({ tracking, hiddenFiles }: { tracking: Tracking; hiddenFiles: () => string[] }): void {
    [this.tracking, this.hiddenFiles] = [tracking, hiddenFiles];
    this.mustWalk = true;
  }

  /**
   * Catches up with the disk, or only with what the watcher has said so far. `named` files are read whatever their
   * stamps say. One call at a time.
   */
  async update(named: readonly string[], { upToNow = true } = {}): Promise<void> {
    const touched = await this.watcher.take(upToNow);
    const walksAll = this.mustWalk || !touched;
    this.mustWalk = false;
    this.lookAtHidden();
    if (!touched) this.revision++;
    let count = 0;
    for (const path of walksAll ? [] : touched) {
      await this.look(path);
      if (++count % ENTRIES_BETWEEN_PAUSES === 0) await breathe();
    }
    for (const root of this.roots) if (walksAll || !this.folders.has(root)) await this.walkRoot(root);
    for (const file of walksAll ? this.entries.keys() : []) {
      if (!this.folders.get(dirname(file))?.has(basename(file))) this.compare(file, this.tracking(file) ?? 'stamp');
    }
    for (const path of [...this.packageFolders.values()].flat()) this.compare(path, 'stamp');
    for (const file of named) this.compare(file, this.tracking(file), { reread: true, canBeNew: false });
  }

  private lookAtHidden(): void {
    const [before, canBeNew] = [this.lastHidden, this.snapshot.table('roots').size > 0];
    this.lastHidden = this.hiddenFiles();
    for (const file of new Set([...before, ...this.lastHidden])) this.compare(file, this.tracking(file), { canBeNew });
  }

  private async walkRoot(root: string): Promise<void> {
    const isKnown = this.knows(root);
    const isWhole = statsOf(root) !== undefined && (await this.walk(root, isKnown));
    if (isWhole !== isKnown) this.snapshot.put('roots', root, isWhole || null);
    if (!isWhole) this.roots.delete(root);
  }

  private async look(path: string): Promise<void> {
    const [names, name] = [this.folders.get(dirname(path)), basename(path)];
    if (!names) return;
    const stats = statsOf(path, lstatSync);
    if (FOREIGN_FOLDERS.test(name) && !stats?.isFile() && !this.entries.has(path)) return;
    this.revision++;
    if (stats) names.add(name);
    else names.delete(name);
    if (stats?.isDirectory()) await this.walk(path, true);
    else this.forgetFolder(path);
    if (!stats || stats.isFile()) this.compare(path, this.tracking(path));
    // A new folder shows only by its contents that it holds packages.
    const folder = dirname(path);
    if (stats && !this.roots.has(folder) && installRecords(folder, [name])) await this.walk(folder, true);
  }

  /** False at the limit. A file seen for the first time is new only where an earlier walk would have found it. */
  private async walk(start: string, canBeNew: boolean): Promise<boolean> {
    const queue = [start];
    let count = 0;
    for (const folder of queue) {
      this.watcher.add(folder);
      const entries = listFolder(folder);
      const names = entries.map(({ name }) => name);
      const records = this.roots.has(folder) ? undefined : installRecords(folder, names);
      if (records) {
        this.forgetFolder(folder);
        this.watcher.remove(folder);
        this.packageFolders.set(folder, records);
        for (const path of records) this.compare(path, 'stamp', { canBeNew });
        continue;
      }
      const [known, present] = [this.folders.get(folder) ?? [], new Set(names)];
      this.folders.set(folder, present);
      for (const name of known) if (!present.has(name)) this.forget(folder + sep + name);
      for (const entry of entries) {
        const path = folder + sep + entry.name;
        if (entry.isDirectory() || entry.name === 'node_modules') {
          if (!FOREIGN_FOLDERS.test(entry.name)) queue.push(path);
        } else if (entry.isFile()) {
          this.compare(path, this.tracking(path), { canBeNew });
        }
        if (++count % ENTRIES_BETWEEN_PAUSES === 0) await breathe();
        if (count > MAX_ENTRIES) return (this.complete = false);
      }
    }
    return true;
  }

  private forget(path: string): void {
    this.forgetFolder(path);
    if (!statsOf(path)) this.compare(path, this.tracking(path));
  }

  private forgetFolder(folder: string): void {
    const names = this.folders.get(folder);
    if (!names) return;
    this.folders.delete(folder);
    this.watcher.remove(folder);
    for (const name of names) this.forget(folder + sep + name);
  }

  private compare(file: string, mode: ReturnType<Tracking>, { reread = false, canBeNew = true } = {}): void {
    if (!mode) return;
    const known = this.entries.get(file);
    const stats = statsOf(file);
    const stamp = stats && stampOf(stats);
    if (stamp === known?.meta && !(reread && stats)) return;
    const [before, text] = [known?.text(), stats && mode === 'text' ? checkableText(file) : undefined];
    const isSame = text === before && (text !== undefined || stamp === known?.meta);
    if (!isSame && (known || canBeNew)) {
      this.revision++;
      const kind = !stats ? 'deleted' : known ? 'changed' : 'created';
      const changedAt = (stats ?? statsOf(dirname(file)))?.ctimeMs ?? Date.now();
      this.onChange({ file, kind, before, after: text, changedAt });
    }
    if (!isSame || stamp !== known?.meta) this.snapshot.put('files', file, stamp ?? null, text);
  }
}

export function statsOf(file: string, stat: typeof statSync = statSync): Stats | undefined {
  try {
    return stat(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function checkableText(file: string): string | undefined {
  const text = readableSource(file);
  return text?.includes('\0') ? undefined : text;
}
