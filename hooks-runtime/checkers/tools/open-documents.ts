import type { Source } from '../checker';
import { readableSource } from '../source-text';

const MAX_OPEN = 40;

export interface DocumentUpdate {
  open: Source[];
  change: Source[];
  close: string[];
}

/** The texts that a server holds. Changed files are pushed to it, because its own watchers could lose the race. */
export class OpenDocuments {
  private readonly texts = new Map<string, string>();
  private readonly outdated = new Set<string>();

  markOutdated(file: string): void {
    this.outdated.add(file);
  }

  /** What to send so that the server sees these sources, and every other file as it is on disk. */
  update(targets: readonly Source[], overlay: readonly Source[]): DocumentUpdate {
    const wanted = new Map<string, string | undefined>([...this.outdated].map((file) => [file, readableSource(file)]));
    for (const { file, text } of [...overlay, ...targets]) wanted.set(file, text);
    this.outdated.clear();
    for (const { file } of overlay) this.outdated.add(file);

    const update: DocumentUpdate = { open: [], change: [], close: [] };
    for (const [file, text] of wanted) {
      const held = this.texts.get(file);
      this.texts.delete(file);
      if (text === undefined) {
        if (held !== undefined) update.close.push(file);
        continue;
      }
      this.texts.set(file, text);
      if (held !== text) update[held === undefined ? 'open' : 'change'].push({ file, text });
    }
    for (const file of this.texts.keys()) {
      if (this.texts.size <= MAX_OPEN || wanted.has(file)) break;
      this.texts.delete(file);
      update.close.push(file);
    }
    return update;
  }
}
