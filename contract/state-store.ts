import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  unlinkSync,
  writeFileSync,
  writeSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { errorCode, unlessMissing, UserError } from '../base/errors';
import { isInside } from '../base/paths';
import { stateFolder, type Places } from './places';
import { MEGABYTE, readBytes, textOf } from '../base/text-file';
import type { Schema } from '../base/flat-record';
import { retryWhileHeld } from '../base/held-files';

const STATE_VERSION = 1;
const MAX_STATE_BYTES = 16 * MEGABYTE;

const { O_APPEND, O_CREAT, O_RDWR, O_NOFOLLOW } = constants;
const statOf = (path: string): Stats | undefined => unlessMissing(() => lstatSync(path, { throwIfNoEntry: false }));

function parseRecord<Value>(text: string, schema: Schema<Value>): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/**
 * One folder under `.claude/state`. A repository may ship that folder, so links are never followed. Writes are
 * atomic or single appends, and a damaged file reads as missing until the next write replaces it.
 */
export class StateStore {
  /** What was last found of the folder. Looking again for each file of one piece of work would be much of a hook's cost. */
  private found: 'present' | 'writable' | undefined;

  private constructor(
    readonly folder: string,
    private readonly parent: StateStore | { confinedTo: string | undefined },
    /** The files, in this folder or any other of the project, that could not be read. */
    readonly damaged: Set<string>,
  ) {}

  /** `trusted` also allows writes through a `.claude` that links out of the project. */
  static of(places: Places, trusted = false): StateStore {
    return new StateStore(stateFolder(places), { confinedTo: trusted ? undefined : places.project }, new Set());
  }

  get name(): string {
    return basename(this.folder);
  }

  child(name: string): StateStore {
    return new StateStore(this.path(name), this, this.damaged);
  }

  session(sessionId: string): StateStore {
    return this.child('sessions').child(safeName(sessionId));
  }

  path(name: string): string {
    if (name !== basename(name) || /^\.*$/.test(name)) throw new Error(`"${name}" is not a plain file name`);
    return this.folder + sep + name;
  }

  names(): string[] {
    return this.exists() ? (unlessMissing(() => readdirSync(this.folder)) ?? []) : [];
  }

  stat(name: string): Stats | undefined {
    return this.exists() ? statOf(this.path(name)) : undefined;
  }

  has(name: string): boolean {
    return this.stat(name) !== undefined;
  }

  readText(name: string): string | undefined {
    const stats = this.stat(name);
    if (stats?.isFile() && stats.size <= MAX_STATE_BYTES) {
      const bytes = readBytes(this.path(name), Infinity);
      return bytes && textOf(bytes);
    }
    if (stats) this.damaged.add(this.path(name));
    return undefined;
  }

  read<Value>(name: string, schema: Schema<Value>): Value | undefined {
    const text = this.readText(name);
    if (text === undefined) return undefined;
    const value = parseRecord(text, schema);
    if (value === undefined) this.damaged.add(this.path(name));
    return value;
  }

  /** The readable records of a file written with `append`, oldest first. */
  readLines<Value>(name: string, schema: Schema<Value>): Value[] {
    const lines = (this.readText(name) ?? '').split('\n').filter(Boolean);
    const records = lines.map((line) => parseRecord(line, schema)).filter((record) => record !== undefined);
    if (records.length < lines.length) this.damaged.add(this.path(name));
    return records;
  }

  writeText(name: string, text: string): void {
    this.prepare(name);
    const draft = this.path(`.${name}.${process.pid}.tmp`);
    if (statOf(draft)) unlinkSync(draft);
    try {
      writeFileSync(draft, text, { flag: 'wx', mode: 0o600 });
      retryWhileHeld(() => renameSync(draft, this.path(name)));
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
  }

  write(name: string, record: object): void {
    this.writeText(name, `${JSON.stringify({ version: STATE_VERSION, ...record })}\n`);
  }

  /** Safe among parallel hooks, since the record is one write. Returns the file's size before it. */
  append(name: string, record: object): number {
    this.prepare(name);
    const descriptor = openSync(this.path(name), O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW, 0o600);
    try {
      const { size } = fstatSync(descriptor);
      // A full disk or a kill can leave half a line, which must not swallow this one.
      const last = Buffer.from('\n');
      if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
      const lead = last.toString() === '\n' ? '' : '\n';
      writeSync(descriptor, `${lead}${JSON.stringify({ version: STATE_VERSION, ...record })}\n`);
      return size;
    } finally {
      closeSync(descriptor);
    }
  }

  /** Creates an empty marker. True for exactly one of any number of callers. */
  claim(name: string): boolean {
    this.prepare(name);
    try {
      writeFileSync(this.path(name), '', { flag: 'wx', mode: 0o600 });
      return true;
    } catch (error) {
      if (errorCode(error) === 'EEXIST') return false;
      throw error;
    }
  }

  /** False when there was nothing to rename, as when a parallel hook was first. */
  rename(name: string, newName: string): boolean {
    if (!this.has(name)) return false;
    this.create();
    const rename = (): true => retryWhileHeld(() => renameSync(this.path(name), this.path(newName))) ?? true;
    return unlessMissing(rename) ?? false;
  }

  remove(...names: string[]): void {
    for (const name of names) {
      const stats = this.stat(name);
      if (!stats) continue;
      this.create();
      // rmSync first loads a module of its own.
      if (stats.isFile()) unlessMissing(() => unlinkSync(this.path(name)));
      else rmSync(this.path(name), { recursive: true, force: true });
    }
  }

  /** Makes the folder, for a program that will write there itself. */
  create(): string {
    if (this.found === 'writable') return this.folder;
    const isRoot = !(this.parent instanceof StateStore);
    if (this.parent instanceof StateStore) this.parent.create();
    else this.checkConfinement(this.parent.confinedTo);
    const stats = statOf(this.folder);
    if (stats && !stats.isDirectory()) {
      if (isRoot) throw new UserError(`${this.folder} is a link or a file, so Hookwright keeps no state. Remove it.`);
      rmSync(this.folder, { force: true });
    }
    if (!stats?.isDirectory()) mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    // An empty one is what a kill or a full disk leaves.
    if (isRoot && !statOf(this.path('.gitignore'))?.size) writeFileSync(this.path('.gitignore'), '*\n');
    this.remember('writable');
    return this.folder;
  }

  private remember(found: typeof this.found): void {
    this.found = found;
    void Promise.resolve().then(() => (this.found = undefined));
  }

  private checkConfinement(project: string | undefined): void {
    const claude = dirname(this.folder);
    if (project === undefined || !statOf(claude)?.isSymbolicLink()) return;
    if (!isInside(realpathSync(project), realpathSync(claude))) {
      throw new UserError(
        `${claude} links out of the project, so Hookwright keeps no state. Run "hookwright trust" to allow it.`,
      );
    }
  }

  private exists(): boolean {
    if (this.found) return true;
    const isPresent =
      (!(this.parent instanceof StateStore) || this.parent.exists()) && statOf(this.folder)?.isDirectory();
    if (isPresent) this.remember('present');
    return isPresent === true;
  }

  private prepare(name: string): void {
    this.create();
    if (statOf(this.path(name))?.isFile() === false) rmSync(this.path(name), { recursive: true, force: true });
  }
}

/** Any id as a file name that is valid everywhere. Ids from the hosts, and its own results, come out unchanged. */
export function safeName(id: string): string {
  return id.replace(/[^\w%-]/g, (character) => `%${character.charCodeAt(0).toString(16)}`).slice(-150) || '%';
}
