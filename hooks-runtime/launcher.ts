// The file that hosts start. An installed runtime keeps its bundles' compiled code beside them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Script } from 'node:vm';
import { Bundle } from '../base/compiled-code';
import { STAMP } from '../contract/runtime-stamp';
import type * as Core from './main';

const isInstalled = existsSync(join(__dirname, STAMP)) || __dirname.includes('node_modules');
const loaded = new Map<string, { exports: unknown }>();

function compileAndKeep(bundle: Bundle): Script {
  // Every function at once: otherwise the cache would serve only the call that came first.
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString('--no-lazy');
  const script = bundle.compile();
  setFlagsFromString('--lazy');
  bundle.keep(script);
  return script;
}

function load(name: string): unknown {
  const known = loaded.get(name);
  if (known) return known.exports;
  const module = { exports: {} };
  loaded.set(name, module);
  // Kept too: a bundle asks for a module of Node's once for each of its source files.
  if (!name.startsWith('./')) return (module.exports = require(name));
  try {
    const bundle = new Bundle(join(__dirname, name));
    return bundle.run(isInstalled ? (bundle.restore() ?? compileAndKeep(bundle)) : bundle.compile(), load, module);
  } catch (error) {
    // The next feature must meet the same cause, and no half of a bundle.
    loaded.delete(name);
    throw error;
  }
}

/**
 * Most of the core is for other hosts and features, and restoring compiled code costs by its size. So what is kept of
 * the core grows: by the functions that each new kind of run has used.
 */
const core = new Bundle(join(__dirname, 'core.cjs'));
const script = (isInstalled && core.restore()) || core.compile();
void (core.run(script, load) as typeof Core).answer().then(({ kind, isFlushed }) => {
  if (isInstalled && !core.note.includes(`<${kind}>`)) core.keep(script, `${core.note}<${kind}>`);
  // Node's orderly end costs as much as a small feature. Only the other bundles may leave work to finish.
  if (isFlushed && ![...loaded.keys()].some((name) => name.startsWith('./'))) process.exit();
});
