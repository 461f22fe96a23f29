// For checkers that cannot say what an edit affects: Python's and JavaScript's imports, read from the files.
import { basename, dirname, extname, sep } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { groupBy } from '../../../base/group-by';
import { parse } from 'jsonc-parser';
import { isRecord } from '../../../base/json';
import { isInside } from '../../../base/paths';
import { readableSource, readSource, SCRIPT_IMPORT } from '../source-text';
import { nearestFile } from '../project/project-tools';
import type { ProjectFiles, RunningChecker } from '../checker';

const FILES_BETWEEN_PAUSES = 200;

const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+[^\s(]+[ \t]+import[ \t]*\([^()]*|(?:from|import)[ \t](?:.*\\\r?\n)*.*)/gm;
const ALIAS_FILES = /[\\/](package|[jt]sconfig[^\\/]*)\.json$/;

const isPython = (file: string): boolean => /\.pyi?$/.test(file);
const stemOf = (path: string): string => basename(path).replace(/(\.d)?\.([cm]?[jt]sx?|pyi?|json)$/, '');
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
function moduleNames(file: string, project: string): string[] {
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

/** Past the direct importers, this many more are followed: a re-export or an inferred type carries a change further. */
const MAX_INDIRECT = 200;

/** Who imports which name. Each file is read once, and again when it changes. */
class Importers {
  private readonly byName = new Map<string, Set<string>>();
  private readonly names = new Map<string, string[]>();
  private readonly aliases = new Map<string, Alias[]>();
  private unread: Set<string> | undefined;

  constructor(
    private readonly project: string,
    private readonly files: ProjectFiles,
    private readonly reads: (file: string) => boolean,
  ) {}

  notice(file: string): void {
    this.unread?.add(file);
  }

  async of(changed: readonly string[]): Promise<string[]> {
    let count = 0;
    for (const file of (this.unread ??= new Set(this.files.list()))) {
      this.unread.delete(file);
      this.read(file);
      if (++count % FILES_BETWEEN_PAUSES === 0) await breathe();
    }
    const aliases = new Map(groupBy([...this.aliases.values()].flat(), ({ stem }) => stem));
    const importersOf = (file: string): string[] => {
      const fitting = (aliases.get(stemOf(file)) ?? []).filter((alias) => alias.fits(file));
      const names = [...moduleNames(file, this.project), ...fitting.map(({ name }) => inLanguageOf(file, name))];
      return [...new Set(names)].flatMap((name) => [...(this.byName.get(name) ?? [])]);
    };
    const found = new Set(changed.flatMap(importersOf));
    const limit = found.size + MAX_INDIRECT;
    for (const file of found) {
      if (found.size >= limit) break;
      for (const importer of importersOf(file)) if (found.size < limit) found.add(importer);
    }
    return [...found];
  }

  private read(file: string): void {
    if (ALIAS_FILES.test(file)) this.aliases.set(file, aliasesIn(file));
    if (!this.reads(file)) return;
    for (const name of this.names.get(file) ?? []) this.byName.get(name)?.delete(file);
    const names = importedNames(file, readableSource(file) ?? '');
    this.names.set(file, names);
    for (const name of names) this.byName.set(name, (this.byName.get(name) ?? new Set<string>()).add(file));
  }
}

/** Gives a checker of Python or of scripts an `affectedBy`. */
export function withImporters(
  checker: RunningChecker,
  { project, files, reads }: { project: string; files: ProjectFiles; reads: (file: string) => boolean },
): RunningChecker {
  const importers = new Importers(project, files, reads);
  return {
    check: (targets, overlay) => checker.check(targets, overlay),
    affectedBy: (earlier) => importers.of(earlier.map(({ file }) => file)),
    filesChanged(events) {
      for (const { file } of events) importers.notice(file);
      checker.filesChanged?.(events);
    },
  };
}
