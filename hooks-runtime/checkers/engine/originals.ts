import type { PastState } from './journal';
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

  notice({ file, before }: FileChange): void {
    if (before !== undefined && !this.entries.has(file)) this.snapshot.put('originals', file, false, before);
  }

  noteEdit(file: string, before: string | undefined): void {
    const entry = this.entries.get(file);
    if (!entry?.meta) this.snapshot.put('originals', file, true, entry?.text() ?? before);
  }

  /** Empty for a file that an agent has made. */
  textOf(file: string): string | undefined {
    const entry = this.entries.get(file);
    return entry && (entry.text() ?? '');
  }

  /** The project without what agents have done to the wanted files. */
  state(wanted: (file: string) => boolean): PastState {
    const edited = [...this.entries].filter(([file, { meta }]) => meta && wanted(file));
    return new Map(edited.map(([file, entry]) => [file, entry.text()]));
  }

  keepOnly(files: ReadonlySet<string>): void {
    for (const file of this.entries.keys()) if (!files.has(file)) this.snapshot.put('originals', file, null);
  }
}
