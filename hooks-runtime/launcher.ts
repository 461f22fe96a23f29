// The file that hosts start. An installed runtime keeps its bundles' compiled code beside them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Script } from 'node:vm';
import { Bundle } from '../base/compiled-code';
import { STAMP } from '../contract/runtime-stamp';

const isInstalled = existsSync(join(__dirname, STAMP)) || __dirname.includes('node_modules');
const loaded = new Map<string, { exports: unknown }>();

function compileAndKeep(bundle: Bundle): Script {
  // Every function at once: otherwise the cache would serve only the event that came first.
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
  const bundle = new Bundle(join(__dirname, name));
  return bundle.run(isInstalled ? (bundle.restore() ?? compileAndKeep(bundle)) : bundle.compile(), load, module);
}

load('./core.cjs');
