import { closeSync, fstatSync, openSync, readSync, renameSync, rmSync, writeSync } from 'node:fs';
import { MEGABYTE } from '../../../base/text-file';
import { retryWhileHeld } from '../../../base/held-files';

export interface Entry<Meta> {
  meta: Meta;
  /** Undefined if the entry was stored without one. Valid until the entry is replaced. */
  text(): string | undefined;
}

type Header = [table: string, key: string, meta: unknown, bytes: number];
type Stored = Entry<unknown> & { size: number };

const TOLERATED_WASTE_BYTES = 4 * MEGABYTE;

/**
 * Tables of texts in one file, so that a project's sources cost no memory and outlive a killed service. Each record is
 * appended as a line of JSON and then its text, and the file is rewritten once most of it is outdated.
 */
export class Snapshot {
  private readonly tables = new Map<string, Map<string, Stored>>();
  private descriptor: number;
  private end = 0;
  private liveBytes = 0;

  constructor(private readonly file: string) {
    this.descriptor = openSync(file, 'a+', 0o600);
    // A kill can leave half a record.
    if (!this.load()) this.compact();
  }

  table<Meta>(name: string): ReadonlyMap<string, Entry<Meta>> {
    return this.entries(name) as ReadonlyMap<string, Entry<Meta>>;
  }

  /** A meta of null removes the entry. */
  put(table: string, key: string, meta: unknown, text?: string): void {
    this.append(table, key, meta, text);
    if (this.end - this.liveBytes > Math.max(this.liveBytes, TOLERATED_WASTE_BYTES)) this.compact();
  }

  private append(table: string, key: string, meta: unknown, text: string | undefined): void {
    const header: Header = [table, key, meta, text === undefined ? -1 : Buffer.byteLength(text)];
    const record = Buffer.from(`${JSON.stringify(header)}\n${text ?? ''}`);
    if (writeSync(this.descriptor, record) < record.length) throw new Error(`the disk with ${this.file} is full`);
    this.index(header, record.length);
  }

  /** False at a damaged record. */
  private load(): boolean {
    const { size } = fstatSync(this.descriptor);
    while (this.end < size) {
      const line = this.lineAt(this.end);
      const header = parseHeader(line);
      const length = line.length + 1 + Math.max(header?.[3] ?? 0, 0);
      if (!header || this.end + length > size) return false;
      this.index(header, length);
    }
    return true;
  }

  private lineAt(position: number, length = 1024): Buffer {
    const bytes = read(this.descriptor, position, length);
    const end = bytes.indexOf('\n');
    if (end >= 0) return bytes.subarray(0, end);
    return bytes.length < length ? bytes : this.lineAt(position, length * 8);
  }

  private index([table, key, meta, bytes]: Header, size: number): void {
    const { descriptor } = this;
    const entries = this.entries(table);
    this.end += size;
    const start = this.end - bytes;
    this.liveBytes += (meta === null ? 0 : size) - (entries.get(key)?.size ?? 0);
    const text = (): string | undefined => (bytes < 0 ? undefined : read(descriptor, start, bytes).toString());
    if (meta === null) entries.delete(key);
    else entries.set(key, { meta, text, size });
  }

  private compact(): void {
    const [outdated, draft] = [this.descriptor, `${this.file}.new`];
    rmSync(draft, { force: true });
    this.descriptor = openSync(draft, 'a+', 0o600);
    this.end = 0;
    for (const [table, entries] of this.tables) {
      for (const [key, entry] of entries) this.append(table, key, entry.meta, entry.text());
    }
    closeSync(outdated);
    retryWhileHeld(() => renameSync(draft, this.file));
  }

  private entries(name: string): Map<string, Stored> {
    const table = this.tables.get(name) ?? new Map<string, Stored>();
    this.tables.set(name, table);
    return table;
  }
}

function read(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

function parseHeader(line: Buffer): Header | undefined {
  try {
    const header = JSON.parse(line.toString()) as Header;
    return Number.isInteger(header[3]) ? header : undefined;
  } catch {
    return undefined;
  }
}
