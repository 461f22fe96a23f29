import type { Source } from '../checker';
import type { Entry, Snapshot } from './snapshot';
import type { FileChange } from './workspace';

/**
 * The changed files as they were when the turn began. An old error can leave and come back, as with a syntax error that
 * hides it or a stash, and the text just before its return does not show that it is old.
 */
export class Originals {
  constructor(private readonly snapshot: Snapshot) {}

  /** The meta says whether an agent has edited the file. */
  private get entries(): ReadonlyMap<string, Entry<boolean>> {
    return this.snapshot.table<boolean>('originals');
  }

  notice(changes: readonly FileChange[]): void {
    for (const { file, before } of changes) {
      const text = this.entries.has(file) ? undefined : before?.text();
      if (text !== undefined) this.snapshot.put('originals', file, false, text);
    }
  }

  noteEdit(file: string, before: string): void {
    const entry = this.entries.get(file);
    if (!entry?.meta) this.snapshot.put('originals', file, true, entry?.text() ?? before);
  }

  textOf(file: string): string | undefined {
    return this.entries.get(file)?.text();
  }

  edited(wanted: (file: string) => boolean): Source[] {
    return [...this.entries]
      .filter(([file, { meta }]) => meta && wanted(file))
      .map(([file, entry]) => ({ file, text: entry.text() ?? '' }));
  }

  keepOnly(files: ReadonlySet<string>): void {
    for (const file of this.entries.keys()) if (!files.has(file)) this.snapshot.put('originals', file, null);
  }
}
