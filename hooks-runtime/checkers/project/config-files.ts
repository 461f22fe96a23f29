// Reads other tools' configs. One that is missing or broken reads as empty: its own tool reports what is wrong with it.
import { parse as parseJsonc } from 'jsonc-parser';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord } from '../../../base/json';
import { linesOf } from '../../../base/line-map';
import { listFolder, readableSource } from '../source-text';
import { parseToml, parseYaml } from './parsers.bundle';

/** Every edit asks for the same few files, so each is parsed only when it has changed. */
function reader<Value>(parse: (text: string) => Value): (file: string) => Value | undefined {
  const known = new Map<string, { stamp: string; value?: Value }>();
  return (file) => {
    try {
      const stats = statSync(file, { throwIfNoEntry: false });
      if (!stats) return undefined;
      const stamp = `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
      if (known.get(file)?.stamp !== stamp) {
        known.set(file, { stamp });
        known.set(file, { stamp, value: parse(readableSource(file) ?? '') });
      }
      return known.get(file)?.value;
    } catch {
      return undefined;
    }
  };
}

/** Keeps the answers until the event loop next turns: a change can send thousands of files up the same few folders. */
export function briefly<Args extends string[], Value>(ask: (...args: Args) => Value): (...args: Args) => Value {
  const known = new Map<string, Value>();
  return (...args) => {
    if (known.size === 0) setImmediate(() => known.clear());
    const key = args.join('\0');
    if (!known.has(key)) known.set(key, ask(...args));
    return known.get(key) as Value;
  };
}

/** Python's dialect: an indented line continues a value. */
function parseIni(text: string): Record<string, Record<string, string>> {
  const sections = new Map<string, Record<string, string>>();
  let section: Record<string, string> = {};
  let key = '';
  for (const line of linesOf(text).filter((each) => !/^\s*([#;]|$)/.test(each))) {
    const [, header, name, value = ''] = /^\s*\[(.+)\]|^([^\s=:][^=:]*)[=:](.*)/.exec(line) ?? [];
    if (header) sections.set(header, (section = {}));
    else if (name) section[(key = name.trim().toLowerCase().replaceAll('-', '_'))] = value.trim();
    else section[key] = `${section[key] ?? ''}\n${line.trim()}`;
  }
  return Object.fromEntries(sections);
}

export const readPlain = reader((text) => text);
export const readIni = reader(parseIni);
export const readJson = reader((text): unknown => parseJsonc(text));
export const readToml = reader(parseToml);
export const readYaml = reader((text): unknown => parseYaml(text, { logLevel: 'error' }));

/** The value at a path of keys. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
}

/** Every text in a value, however deeply it is nested. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' ? Object.values(value ?? {}).flatMap(textsIn) : [];
}

const namesIn = briefly((folder: string) => listFolder(folder).map(({ name }) => name));

/** The paths in a folder whose names match. */
export function entriesIn(folder: string, names = /^/): string[] {
  return namesIn(folder).flatMap((name) => (names.test(name) ? [join(folder, name)] : []));
}
