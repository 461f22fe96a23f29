// Compiling a bundle is half of what it costs to start, so V8's compiled code is kept in a file for the next start.
// Node does this for itself only from version 22, and only for a whole process.
import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

const NEWLINE = 0x0a;
/** V8 first copies compiled code that does not start at a multiple of this. */
const WORD = 8;

export class Bundle {
  /** What was kept with the code that `restore` found. */
  note = '';
  private readonly source: string;
  /** V8 compares only the source's length. No repository can know these, so none can supply compiled code. */
  private readonly key: Buffer;
  private readonly cacheFile: string;

  constructor(
    private readonly filename: string,
    cachePrefix = filename,
  ) {
    const { ino, ctimeMs } = statSync(filename);
    this.source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    this.key = Buffer.from(`${ino} ${ctimeMs} ${process.version}`.padEnd(96));
    this.cacheFile = `${cachePrefix}.${process.versions.modules}.cache`;
  }

  compile(cachedData?: Buffer): Script {
    return new Script(this.source, { filename: this.filename, cachedData });
  }

  /** Undefined unless the kept code is for this very file and this Node. */
  restore(): Script | undefined {
    const { cacheFile, key } = this;
    const kept = statSync(cacheFile, { throwIfNoEntry: false })?.isFile() ? readFileSync(cacheFile) : undefined;
    if (!kept?.subarray(0, key.length).equals(key)) return undefined;
    const noteEnd = kept.indexOf(NEWLINE, key.length);
    const script = this.compile(kept.subarray(noteEnd + 1));
    if (script.cachedDataRejected) return undefined;
    this.note = kept.toString('utf8', key.length, noteEnd);
    return script;
  }

  /** Keeps the functions that have been compiled so far, and a line of text. */
  keep(script: Script, note = ''): void {
    const draft = `${this.cacheFile}.${process.pid}.cache`;
    const alignedNote = Buffer.from(`${note.padEnd(note.length | (WORD - 1))}\n`);
    try {
      const content = Buffer.concat([this.key, alignedNote, script.createCachedData()]);
      writeFileSync(draft, content, { flag: 'wx', flush: true });
      renameSync(draft, this.cacheFile);
    } catch {
      // A folder that takes no writes only makes starts slower.
      if (existsSync(draft)) rmSync(draft);
    }
  }

  run(script: Script, load: (name: string) => unknown, module: { exports: unknown } = { exports: {} }): unknown {
    const define = script.runInThisContext() as (...scope: unknown[]) => void;
    define(module.exports, load, module, this.filename, dirname(this.filename));
    return module.exports;
  }
}
