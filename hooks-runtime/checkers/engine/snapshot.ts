import { fstatSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';
import { MEGABYTE } from '../../../base/text-file';

export interface Entry<Meta> {
  meta: Meta;
  /** Undefined if the entry was stored without one. */
  text(): string | undefined;
}

type Header = [table: string, key: string, meta: unknown, bytes: number];

const MAX_HEADER_BYTES = 8192;
const TOLERATED_WASTE_BYTES = 64 * MEGABYTE;

/**
 * Tables of texts in one append-only file, so that a project's sources cost no memory and outlive a killed service.
 * A record is a line of JSON and then its text. Without a file, everything stays in memory.
 */
export class Snapshot {
  private readonly tables = new Map<string, Map<string, Entry<unknown> & { bytes: number }>>();
  private readonly descriptor: number | undefined;
  private readonly headerBuffer = Buffer.alloc(MAX_HEADER_BYTES);
  private end = 0;

  constructor(file: string | undefined) {
    this.descriptor = file === undefined ? undefined : openSync(file, 'a+', 0o600);
    const intact = this.catchUp();
    const live = [...this.tables.values()].flatMap((table) => [...table.values()]);
    const waste = this.end - live.reduce((sum, { bytes }) => sum + bytes, 0);
    if (this.descriptor === undefined || (intact && waste < TOLERATED_WASTE_BYTES)) return;
    ftruncateSync(this.descriptor);
    this.tables.clear();
    this.end = 0;
  }

  table<Meta>(name: string): ReadonlyMap<string, Entry<Meta>> {
    return this.entries(name) as ReadonlyMap<string, Entry<Meta>>;
  }

  /** A meta of null removes the entry. */
  put(table: string, key: string, meta: unknown, text?: string): void {
    const header: Header = [table, key, meta, text === undefined ? -1 : Buffer.byteLength(text)];
    try {
      if (this.descriptor !== undefined) writeSync(this.descriptor, `${JSON.stringify(header)}\n${text ?? ''}`);
      const known = this.end;
      if (this.catchUp() && this.end > known) return;
    } catch {
      // The disk is full, and memory will do.
    }
    this.apply(header, () => text);
  }

  /** Reads the records appended since the last call, by any process. False at a damaged one. */
  private catchUp(): boolean {
    const { descriptor, headerBuffer } = this;
    if (descriptor === undefined) return true;
    const { size } = fstatSync(descriptor);
    while (this.end < size) {
      const read = readSync(descriptor, headerBuffer, 0, MAX_HEADER_BYTES, this.end);
      const length = headerBuffer.subarray(0, read).indexOf('\n');
      const header = parseHeader(headerBuffer.toString('utf8', 0, length));
      const start = this.end + length + 1;
      if (!header || start + header[3] > size) return false;
      const bytes = header[3];
      this.apply(header, () => {
        if (bytes < 0) return undefined;
        const body = Buffer.alloc(bytes);
        return body.toString('utf8', 0, readSync(descriptor, body, 0, bytes, start));
      });
      this.end = start + Math.max(bytes, 0);
    }
    return true;
  }

  private apply([table, key, meta, bytes]: Header, text: () => string | undefined): void {
    if (meta === null) this.entries(table).delete(key);
    else this.entries(table).set(key, { meta, text, bytes });
  }

  private entries(name: string): Map<string, Entry<unknown> & { bytes: number }> {
    const table = this.tables.get(name) ?? new Map<string, Entry<unknown> & { bytes: number }>();
    this.tables.set(name, table);
    return table;
  }
}

function parseHeader(line: string): Header | undefined {
  try {
    const header = JSON.parse(line) as Header;
    return Number.isInteger(header[3]) ? header : undefined;
  } catch {
    return undefined;
  }
}
