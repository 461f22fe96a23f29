// The file that hosts start. Compiling the bundles is half of what a run costs beyond Node itself, so an installed
// runtime keeps V8's compiled code beside them. Node does this for itself only from version 22.
import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const isInstalled = existsSync(join(__dirname, 'runtime.json'));
const loaded = new Map<string, { exports: unknown }>();

function compileAndKeep(source: string, filename: string, cacheFile: string, key: Buffer): Script {
  // Every function at once: otherwise the cache would serve only the event that came first.
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy');
  const draft = `${cacheFile}.${process.pid}.cache`;
  try {
    writeFileSync(draft, Buffer.concat([key, script.createCachedData()]), { flag: 'wx', flush: true });
    renameSync(draft, cacheFile);
  } catch {
    // A folder that takes no writes only makes runs slower.
    if (existsSync(draft)) rmSync(draft);
  }
  return script;
}

function compile(filename: string): Script {
  const { ino, ctimeMs } = statSync(filename);
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  if (!isInstalled) return new Script(source, { filename });
  // V8 compares only the source's length. No repository can know these, so none can supply compiled code.
  const key = Buffer.from(`${ino} ${ctimeMs} ${process.version}`.padEnd(96));
  const cacheFile = `${filename}.${process.versions.modules}.cache`;
  const kept = statSync(cacheFile, { throwIfNoEntry: false })?.isFile() ? readFileSync(cacheFile) : undefined;
  const script =
    kept?.subarray(0, key.length).equals(key) &&
    new Script(source, { filename, cachedData: kept.subarray(key.length) });
  return script && !script.cachedDataRejected ? script : compileAndKeep(source, filename, cacheFile, key);
}

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let bundle = loaded.get(name);
  if (!bundle) {
    bundle = { exports: {} };
    loaded.set(name, bundle);
    const filename = join(__dirname, name);
    const define = compile(filename).runInThisContext() as (...scope: unknown[]) => void;
    define(bundle.exports, load, bundle, filename, __dirname);
  }
  return bundle.exports;
}

load('./core.cjs');
