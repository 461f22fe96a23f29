import { constants } from 'node:fs';
import { lstat, open } from 'node:fs/promises';
import { errorMessage } from '../../../base/errors';
import { MEGABYTE, withoutBom } from '../../../base/text-file';
import type { LineReader, RecordedEvent } from '../../../hosts/behaviour/records';

/** Of a longer file only the end is read. */
const MAX_RECORD_BYTES = 32 * MEGABYTE;
const CHUNK_BYTES = 2 * MEGABYTE;
const NEWLINE = 0x0a;

/** A file that grows by lines. Each line is read once, and the event loop gets a turn between chunks. */
export class RecordFile {
  recordedEvents = new Map<string, RecordedEvent[]>();
  /** Why some or all of it has not been read. */
  fault: string | undefined;
  private readLine: LineReader = () => [];
  private latestSession: string | undefined;
  private isCut = false;
  private inode: number | undefined;
  private offset = 0;
  private unfinished: Buffer[] = [];

  constructor(readonly path: string) {}

  /** Reads what is new, and adds the sessions that it concerns to `changed`. Links and devices count as missing. */
  async catchUp(newReader: () => LineReader, changed: Set<string>): Promise<void> {
    try {
      await this.readOn(newReader, changed);
      this.fault = this.isCut ? `only the last ${MAX_RECORD_BYTES / MEGABYTE} MB of ${this.path} are read` : undefined;
    } catch (error) {
      this.fault = errorMessage(error);
      throw error;
    }
  }

  /** What it holds of a session. */
  eventsOf(session: string): RecordedEvent[] {
    const all = this.recordedEvents.get(session) ?? [];
    return all.some(({ withdrawn }) => withdrawn) ? all.filter(({ withdrawn }) => !withdrawn) : all;
  }

  private async readOn(newReader: () => LineReader, changed: Set<string>): Promise<void> {
    const stats = await lstat(this.path).catch(() => undefined);
    const size = stats?.isFile() ? stats.size : 0;
    if (stats?.ino !== this.inode || size < this.offset) this.startOver(stats?.ino, newReader(), changed);
    if (size === this.offset) return;

    this.isCut ||= size - this.offset > MAX_RECORD_BYTES;
    this.offset = Math.max(this.offset, size - MAX_RECORD_BYTES);
    const file = await open(this.path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      while (this.offset < size) {
        const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - this.offset));
        const { bytesRead } = await file.read({ buffer, position: this.offset });
        if (bytesRead === 0) break;
        this.offset += bytesRead;
        this.take(buffer.subarray(0, bytesRead), changed);
      }
    } finally {
      await file.close();
    }
  }

  private startOver(inode: number | undefined, reader: LineReader, changed: Set<string>): void {
    for (const session of this.recordedEvents.keys()) changed.add(session);
    this.recordedEvents = new Map();
    this.readLine = reader;
    this.inode = inode;
    this.offset = 0;
    this.isCut = false;
    this.unfinished = [];
  }

  private take(chunk: Buffer, changed: Set<string>): void {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end === 0) return void this.unfinished.push(chunk);
    const text = Buffer.concat([...this.unfinished, chunk.subarray(0, end)]).toString();
    this.unfinished = [Buffer.from(chunk.subarray(end))];
    // A line may amend what the lines before it gave, and yield no recorded event of its own.
    if (this.latestSession !== undefined) changed.add(this.latestSession);
    for (const line of withoutBom(text).split('\n')) {
      for (const recorded of line ? this.readLine(line) : []) {
        const known = this.recordedEvents.get(recorded.session);
        if (known) known.push(recorded);
        else this.recordedEvents.set(recorded.session, [recorded]);
        changed.add((this.latestSession = recorded.session));
      }
    }
  }
}
