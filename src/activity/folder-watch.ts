import { existsSync, statSync, unwatchFile, watch, watchFile, type FSWatcher } from 'node:fs';
import { realPath } from '../../base/paths';

const POLL_MS = 1000;
const SETTLE_MS = 15;

/**
 * Calls back when a file in one of some folders is written. The editor's own watchers take too long for a live
 * view, and the command line has none. A stat poll notices a folder that comes, goes or is replaced.
 */
export class FolderWatch {
  private readonly watches = new Map<string, { armIfNew: () => void; stop: () => void }>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  /** Replaces the watched set. The folders need not exist. */
  watch(folders: readonly string[]): void {
    for (const [folder, { armIfNew, stop }] of this.watches) {
      if (folders.includes(folder)) armIfNew();
      else if (this.watches.delete(folder)) stop();
    }
    for (const folder of folders) if (!this.watches.has(folder)) this.watches.set(folder, this.start(folder));
  }

  dispose(): void {
    this.watch([]);
    clearTimeout(this.timer);
  }

  private readonly hint = (): void => {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.onChange();
    }, SETTLE_MS);
  };

  private start(folder: string): { armIfNew: () => void; stop: () => void } {
    let watcher: FSWatcher | undefined;
    let wasMissing = false;
    const arm = (): void => {
      wasMissing = !existsSync(folder);
      watcher?.close();
      try {
        // On Windows, Node can abort at the first change in a folder that is watched by its 8.3 name.
        watcher = statSync(folder).isDirectory()
          ? watch(realPath(folder), this.hint).on('error', this.hint)
          : undefined;
      } catch {
        watcher = undefined;
      }
      // Something may have been written before the watch began.
      this.hint();
    };
    arm();
    watchFile(folder, { interval: POLL_MS }, arm);
    return {
      // Sooner than the poll would. Only once, since a folder that cannot be watched would hint without end.
      armIfNew: () => {
        if (wasMissing && existsSync(folder)) arm();
      },
      stop: () => {
        watcher?.close();
        unwatchFile(folder, arm);
      },
    };
  }
}
