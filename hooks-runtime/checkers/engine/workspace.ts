import { readdirSync, statSync, type Dirent, type Stats } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { stampOf } from '../../../contract/findings';
import type { FileEvent } from '../checker';
import { readableSource } from '../source-text';
import { COPY_PREFIX } from '../tools/file-by-file';
import { sitePackages } from '../tools/python-config';
import type { Entry, Snapshot } from './snapshot';

export interface FileChange extends FileEvent {
  /** Undefined for a new file. */
  before: Entry<string> | undefined;
  changedAt: number;
}

/** `text`: a checker reads it. `stamp`: a checker depends on it. */
export type Tracking = (file: string) => 'text' | 'stamp' | undefined;

export const MAX_ENTRIES = 200_000;
const SKIPPED_FOLDERS = /^(\.(?!github$).*|__pycache__|site-packages|bower_components)$/;
/** A hook that only wants its answer may be waiting. */
const ENTRIES_BETWEEN_PAUSES = 128;

/** The project's files as last seen. Comparing stamps is slower than watching, but cannot miss a change or be late. */
export class Workspace {
  /** False if the last scan gave up at the limit. */
  complete = true;
  private readonly files: ReadonlyMap<string, Entry<string>>;
  private readonly roots: Set<string>;

  constructor(
    private readonly snapshot: Snapshot,
    roots: readonly string[],
  ) {
    this.files = snapshot.table('files');
    this.roots = new Set(roots);
  }

  get entries(): ReadonlyMap<string, Entry<string>> {
    return this.files;
  }

  textOf(file: string): string | undefined {
    return this.files.get(file)?.text();
  }

  stampOf = (file: string): string => this.files.get(file)?.meta ?? '';

  /** Scans a folder that would be skipped, such as a worktree under `.claude`. True if no scan has covered it yet. */
  addRoot(folder: string): boolean {
    this.roots.add(folder);
    return !this.snapshot.table('roots').has(folder);
  }

  /**
   * What changed since the last scan. `files` are read whatever their stamps say. A file seen for the first time is
   * new only in a folder scanned before.
   */
  async scan(tracking: Tracking, files: readonly string[]): Promise<FileChange[]> {
    const named = new Set(files);
    const changes: FileChange[] = [];
    const seen = new Set<string>();
    const visit = (file: string, canBeNew: boolean, mode = tracking(file)): void => {
      if (!mode || seen.has(file)) return;
      seen.add(file);
      const change = this.compare(file, mode, named.has(file));
      if (change && (change.before || canBeNew)) changes.push(change);
    };
    for (const root of this.roots) {
      const known = this.snapshot.table('roots').has(root);
      this.complete = await this.walk(root, (file, mode) => visit(file, known, mode));
      if (!known && this.complete) this.snapshot.put('roots', root, true);
      if (!this.complete) this.roots.delete(root);
    }
    for (const file of named) visit(file, false);
    for (const file of this.files.keys()) if (!seen.has(file)) visit(file, false, tracking(file) ?? 'stamp');
    return changes;
  }

  private async walk(root: string, visit: (file: string, mode?: 'stamp') => void): Promise<boolean> {
    const folders = [root];
    let count = 0;
    for (const folder of folders) {
      const entries = listFolder(folder);
      if (folder !== root && entries.some(({ name }) => name === 'pyvenv.cfg' || name === 'conda-meta')) {
        for (const packages of sitePackages(folder)) visit(packages, 'stamp');
        continue;
      }
      if (folder !== root && /^\.(venv|env)$/.test(basename(folder))) continue;
      for (const entry of entries) {
        const path = folder + sep + entry.name;
        if (entry.name === 'node_modules') {
          // Installing a package changes the folder, and updating one changes npm's or pnpm's record in it.
          for (const name of ['', '.package-lock.json', '.modules.yaml']) visit(join(path, name), 'stamp');
        } else if (entry.isDirectory()) {
          if (!SKIPPED_FOLDERS.test(entry.name) || /^\.(venv|env)$/.test(entry.name)) folders.push(path);
        } else if (entry.isFile() && !entry.name.startsWith(COPY_PREFIX)) visit(path);
        if (++count % ENTRIES_BETWEEN_PAUSES === 0) await breathe();
        if (count > MAX_ENTRIES) return false;
      }
    }
    return true;
  }

  private compare(file: string, mode: 'text' | 'stamp', reread: boolean): FileChange | undefined {
    const before = this.files.get(file);
    const stats = statsOf(file);
    if (!stats) {
      if (before) this.snapshot.put('files', file, null);
      return before && { file, kind: 'deleted', before, changedAt: Date.now() };
    }
    const stamp = stampOf(stats);
    if (stamp === before?.meta && !reread) return undefined;
    const text = mode === 'text' ? checkableText(file) : undefined;
    const same = text !== undefined && text === before?.text();
    if (!same || stamp !== before?.meta) this.snapshot.put('files', file, stamp, text);
    return same ? undefined : { file, kind: before ? 'changed' : 'created', before, changedAt: stats.ctimeMs };
  }
}

export function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function statsOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function checkableText(file: string): string | undefined {
  const text = readableSource(file);
  return text?.includes('\0') ? undefined : text;
}
