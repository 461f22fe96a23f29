import type { Places } from '../../contract/places';
import { FolderWatch } from './folder-watch';
import { History } from './history';

/** A history that follows the disk. One read runs at a time, and at most one more waits. */
export class LiveHistory extends History {
  /** Settles when the latest records can be shown. `catchUp` waits for all of them. */
  readonly loaded: Promise<void>;
  private readonly watcher = new FolderWatch(() => void this.catchUp());
  private reading: Promise<void>;
  private waiting = false;
  private disposed = false;

  constructor(
    places: Places,
    private readonly onChange: () => void,
  ) {
    super(places);
    this.loaded = this.reading = this.readAndWatch('latest');
    void this.catchUp();
  }

  catchUp(): Promise<void> {
    if (this.waiting) return this.reading;
    this.waiting = true;
    this.reading = this.reading.then(() => {
      this.waiting = false;
      return this.readAndWatch('all');
    });
    return this.reading;
  }

  dispose(): void {
    this.disposed = true;
    this.watcher.dispose();
  }

  private async readAndWatch(extent: 'latest' | 'all'): Promise<void> {
    const changed = await this.refresh(extent);
    if (this.disposed) return;
    this.watcher.watch(this.folders);
    // Outside the chain of reads, so that a listener's failure cannot end it.
    if (changed) setImmediate(this.onChange);
  }
}
