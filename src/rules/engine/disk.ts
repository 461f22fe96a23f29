import { readdirSync, statSync, type Stats } from 'node:fs';
import which from 'which';
import { MEGABYTE, readBytes } from '../../../base/text-file';
import { Memo } from '../../../base/memo';

export const MAX_SCRIPT_BYTES = MEGABYTE;
const MAX_LISTED_NAMES = 100;
const SETTLED_MS = 2000;

const scripts = new Memo<string | undefined>(8 * MEGABYTE);

function readScript(file: string): string | undefined {
  const bytes = readBytes(file, MAX_SCRIPT_BYTES);
  return bytes?.includes(0) ? undefined : bytes?.toString();
}

function remembered<Value>(memory: Map<string, Value | undefined>, key: string, look: () => Value): Value | undefined {
  if (!memory.has(key)) {
    try {
      memory.set(key, look());
    } catch {
      // A path from a hook may be unreadable, too long or no path at all. Rules then say nothing about it.
      memory.set(key, undefined);
    }
  }
  return memory.get(key);
}

/** What one validation run sees of the file system. Each path is looked at once, and nothing is run. */
export class Disk {
  private readonly stats = new Map<string, Stats | null | undefined>();
  private readonly texts = new Map<string, string | undefined>();
  private readonly listings = new Map<string, string[] | undefined>();
  private readonly programs = new Map<string, string | null | undefined>();

  /** `unsaved` holds the open documents, which stand in for their files. */
  constructor(private readonly unsaved: ReadonlyMap<string, string> = new Map()) {}

  /** Null when nothing is there; undefined when that cannot be told. */
  stat(path: string): Stats | null | undefined {
    return remembered(this.stats, path, () => statSync(path, { throwIfNoEntry: false }) ?? null);
  }

  /** A script's text with any byte order mark, unless it is binary or large. */
  script(file: string): string | undefined {
    return remembered(this.texts, file, () => {
      const stats = this.stat(file);
      if (!stats?.isFile()) return undefined;
      if (this.unsaved.has(file)) return this.unsaved.get(file);
      // A file that has only just changed may change again within the same tick of its clock.
      if (Date.now() - stats.ctimeMs < SETTLED_MS) return readScript(file);
      return scripts.get(
        `${stats.ctimeMs} ${stats.size} ${stats.ino} ${file}`,
        () => readScript(file),
        stats.size + file.length,
      );
    });
  }

  /** Empty for a folder that is missing, or too full to search for a look-alike. */
  namesIn(folder: string): string[] {
    const names = remembered(this.listings, folder, () => readdirSync(folder)) ?? [];
    return names.length > MAX_LISTED_NAMES ? [] : names;
  }

  findProgram(name: string, path: string): string | undefined {
    return remembered(this.programs, `${path}\0${name}`, () => which.sync(name, { path, nothrow: true })) ?? undefined;
  }

  /** The paths whose change may change the findings. */
  get seen(): string[] {
    return [...this.stats.keys()];
  }
}
