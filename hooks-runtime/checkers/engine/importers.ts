import { basename, dirname, extname, sep } from 'node:path';
import { parse } from 'jsonc-parser';
import { isRecord } from '../../../base/json';
import { isInside } from '../../../base/paths';
import { readableSource, readSource, SCRIPT_FILES, SCRIPT_IMPORT } from '../source-text';
import { nearestFile } from '../project/project-tools';
import type { Entry } from './snapshot';

const MAX_DIRECT = 1000;
const MAX_INDIRECT = 200;

const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+[^\s(]+[ \t]+import[ \t]*\([^()]*|(?:from|import)[ \t](?:.*\\\r?\n)*.*)/gm;
const ALIAS_FILES = /[\\/](package|[jt]sconfig[^\\/]*)\.json$/;

const isPython = (file: string): boolean => /\.pyi?$/.test(file);
const stemOf = (path: string): string => basename(path).replace(/(\.d)?\.([cm]?[jt]sx?|pyi?)$/, '');
const inLanguageOf = (file: string, name: string): string => `${isPython(file) ? 'py' : 'js'}:${name}`;

/** The last names of what a text imports. Names need no resolver, and a wrong guess only costs a check. */
export function importedNames(file: string, text: string): string[] {
  const folder = basename(dirname(file));
  const names = isPython(file)
    ? (text.match(PYTHON_IMPORT) ?? []).flatMap((line) => [
        ...line.split(/[^\p{L}\p{N}_]+/u),
        ...(/from\s+\.\s/.test(line) ? [folder] : []),
      ])
    : Array.from(text.matchAll(SCRIPT_IMPORT), ([, path = '']) =>
        /(^|\/)\.+\/?$/.test(path) ? 'index' : stemOf(path),
      );
  return names.map((name) => inLanguageOf(file, name));
}

/** The names by which a file can be imported. */
export function moduleNames(file: string, project: string): string[] {
  const stem = stemOf(file);
  if (stem !== 'index' && stem !== '__init__') return [inLanguageOf(file, stem)];
  const names = [stem, basename(dirname(file)), ...(extname(file).includes('p') ? [] : packageName(file, project))];
  return names.map((name) => inLanguageOf(file, name));
}

function packageName(file: string, project: string): string[] {
  try {
    const manifest = readSource(nearestFile(file, project, ['package.json']) ?? '') ?? '';
    return [basename((JSON.parse(manifest) as { name: string }).name)];
  } catch {
    return [];
  }
}

/** A name that a config gives to a file: a package's entry point or subpath, or one of a tsconfig's `paths`. */
interface Alias {
  name: string;
  stem: string;
  fits(file: string): boolean;
}

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : typeof value === 'object' ? Object.values(value ?? {}).flatMap(textsIn) : [];
const entriesOf = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : []);

function aliasesIn(config: string): Alias[] {
  const json: unknown = parse(readableSource(config) ?? '');
  if (!isRecord(json)) return [];
  const aliases = (entries: [string, unknown][], fits: (file: string, target: string) => boolean): Alias[] =>
    entries.flatMap(([key, targets]) =>
      textsIn(targets).map((target) => ({
        name: stemOf(key),
        stem: stemOf(target),
        fits: (file) => fits(file, target),
      })),
    );
  if (basename(config) !== 'package.json') {
    const paths = entriesOf(isRecord(json.compilerOptions) && json.compilerOptions.paths);
    // The folder that a target starts from may be set in another config.
    const ending = (path: string): string =>
      `/${path
        .split(sep)
        .join('/')
        .replace(/^(\.*\/)+|\.\w+$/g, '')}`;
    return aliases(paths, (file, target) => ending(file).endsWith(ending(target)));
  }
  // A target may be built from the file, in another folder.
  const entryPoints = [json.main, json.module, json.types, json.exports];
  const entries = [...entriesOf(json.exports), ...entriesOf(json.imports)];
  if (typeof json.name === 'string') entries.push([json.name, entryPoints]);
  return aliases(entries, (file) => isInside(dirname(config), file));
}

/** Finds the files that a change can break. */
export class Importers {
  private readonly names = new WeakMap<Entry<string>, string[]>();
  private readonly aliases = new WeakMap<Entry<string>, Alias[]>();

  constructor(
    private readonly project: string,
    private readonly files: ReadonlyMap<string, Entry<string>>,
  ) {}

  /** Direct importers first, then theirs: a re-export or an inferred type carries a change further. */
  of(changed: readonly string[]): string[] {
    const byName = new Map<string, string[]>();
    const byStem = new Map<string, Alias[]>();
    for (const [file, entry] of this.files) {
      if (ALIAS_FILES.test(file)) {
        const aliases = this.aliases.get(entry) ?? aliasesIn(file);
        this.aliases.set(entry, aliases);
        for (const alias of aliases) if (!byStem.get(alias.stem)?.push(alias)) byStem.set(alias.stem, [alias]);
      }
      if (!isPython(file) && !SCRIPT_FILES.test(file)) continue;
      const names = this.names.get(entry) ?? [...new Set(importedNames(file, entry.text() ?? ''))];
      this.names.set(entry, names);
      for (const name of names) if (!byName.get(name)?.push(file)) byName.set(name, [file]);
    }
    const importersOf = (file: string): string[] => {
      const aliases = (byStem.get(stemOf(file)) ?? []).filter((alias) => alias.fits(file));
      const names = [...moduleNames(file, this.project), ...aliases.map(({ name }) => inLanguageOf(file, name))];
      return [...new Set(names)].flatMap((name) => byName.get(name) ?? []);
    };
    const found = new Set([...new Set(changed.flatMap(importersOf))].slice(0, MAX_DIRECT));
    const limit = found.size + MAX_INDIRECT;
    for (const file of found) {
      if (found.size >= limit) break;
      for (const importer of importersOf(file)) if (found.size < limit) found.add(importer);
    }
    return [...found];
  }
}
