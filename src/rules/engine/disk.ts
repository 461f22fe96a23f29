import { statSync, type Stats } from 'node:fs';
import which from 'which';
import { MEGABYTE, readBytes } from '../../../hooks-runtime/contract/text-file';

const MAX_SCRIPT_BYTES = MEGABYTE;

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
  private readonly programs = new Map<string, string | null | undefined>();

  /** Null when nothing is there; undefined when that cannot be told. */
  stat(path: string): Stats | null | undefined {
    return remembered(this.stats, path, () => statSync(path, { throwIfNoEntry: false }) ?? null);
  }

  /** A script's text with any byte order mark, unless it is binary or large. */
  script(file: string): string | undefined {
    return remembered(this.texts, file, () => {
      const bytes = this.stat(file)?.isFile() ? readBytes(file, MAX_SCRIPT_BYTES) : undefined;
      return bytes?.includes(0) ? undefined : bytes?.toString();
    });
  }

  findProgram(name: string, path: string): string | undefined {
    return remembered(this.programs, `${path}\0${name}`, () => which.sync(name, { path, nothrow: true })) ?? undefined;
  }

  /** The paths whose change may change the findings. */
  get seen(): string[] {
    return [...this.stats.keys()];
  }
}
