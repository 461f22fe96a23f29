import { rmSync, watch, writeFileSync, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { errorCode } from '../../../base/errors';

/** Linux queues 16,384 events, and Node does not say when more were dropped. */
const MAX_BURST = 8000;
const MARKER_TIMEOUT_MS = 1000;

/** Tells which paths of a project may have changed. Linux needs a watch on each folder, other systems one in all. */
export class Watcher {
  private readonly watches = new Map<string, FSWatcher>();
  private paths = new Set<string>();
  private missedSome = false;
  private broken = false;
  private burst = 0;
  private marker: { path: string; seen: () => void } | undefined;
  private markers = 0;

  constructor(
    project: string,
    /** Makes a folder in the project where a file may be put for a moment. */
    private readonly markerFolder: () => string,
    private readonly onChange: () => void,
    private readonly recursive = process.platform !== 'linux',
  ) {
    if (recursive) this.open(project);
  }

  /** Call before listing the folder, so that nothing falls between the two. */
  add(folder: string): void {
    if (!this.recursive && !this.broken) this.open(folder);
  }

  remove(folder: string): void {
    if (this.recursive) return;
    this.watches.get(folder)?.close();
    this.watches.delete(folder);
  }

  /** The paths touched since the last call. Undefined when any may have been. */
  async take(upToNow: boolean): Promise<Set<string> | undefined> {
    const isComplete = !this.broken && (!upToNow || (await this.catchUp())) && !this.missedSome;
    const { paths } = this;
    this.paths = new Set();
    this.missedSome = false;
    return isComplete ? paths : undefined;
  }

  close(): void {
    this.broken = true;
    for (const watcher of this.watches.values()) watcher.close();
    this.watches.clear();
  }

  private open(folder: string): void {
    const previous = this.watches.get(folder);
    try {
      const watcher = watch(folder, { recursive: this.recursive }, (_kind, name) => this.notice(folder, name));
      this.watches.set(
        folder,
        watcher.on('error', () => this.close()),
      );
      previous?.close();
    } catch (error) {
      // Past the system's limit, the watches are better left to the editor.
      if (!['ENOENT', 'ENOTDIR', 'EACCES'].includes(errorCode(error) ?? '')) this.close();
    }
  }

  private notice(folder: string, name: string | null): void {
    if (this.burst++ === 0) setImmediate(() => (this.burst = 0));
    if (name === null || this.burst > MAX_BURST) this.missedSome = true;
    const path = join(folder, name ?? '');
    if (path === this.marker?.path) return this.marker.seen();
    this.paths.add(path);
    this.onChange();
  }

  /** Linux queues an event during the write itself. Elsewhere events come late but in order, so one of our own is awaited. */
  private async catchUp(): Promise<boolean> {
    if (!this.recursive) return nextTurn().then(() => nextTurn(true));
    if (this.paths.size > MAX_BURST) return false;
    try {
      const path = join(this.markerFolder(), `.marker-${process.pid}-${++this.markers}`);
      writeFileSync(path, '');
      return await new Promise<boolean>((resolve) => {
        this.marker = { path, seen: () => resolve(true) };
        setTimeout(resolve, MARKER_TIMEOUT_MS, false).unref();
      }).finally(() => rmSync(path, { force: true }));
    } catch {
      return false;
    }
  }
}
