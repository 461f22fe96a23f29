// For checkers that cannot say what an edit affects: the importers, near and far, that use a name whose meaning changed.
import { basename, dirname, extname, sep } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { groupBy } from '../../../base/group-by';
import { parse } from 'jsonc-parser';
import { isRecord } from '../../../base/json';
import { isInside } from '../../../base/paths';
import { isPython, readableSource, readSource, SCRIPT_IMPORT, wordsOf } from '../source-text';
import { nearestFile } from '../project/project-tools';
import type { ProjectFiles, RunningChecker, Source } from '../checker';
import { pythonImports, pythonUsers } from './python-imports';
import { ANY_NAME, declaresGlobals, differingNames, textOutline, type Outlined } from './text-outline';

const FILES_BETWEEN_PAUSES = 200;

const ALIAS_FILES = /[\\/](package|[jt]sconfig[^\\/]*)\.json$/;

const stemOf = (path: string): string => basename(path).replace(/(\.d)?\.([cm]?[jt]sx?|pyi?|json)$/, '');
const inLanguageOf = (file: string, name: string): string => `${isPython(file) ? 'py' : 'js'}:${name}`;

/** The last names of what a text imports. Names need no resolver, and a wrong guess only costs a check. */
export function importedNames(file: string, text: string): string[] {
  const names = isPython(file)
    ? pythonImports(file, text).flatMap(({ path, from = [], names }) => path.concat(from, names))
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

/** The candidates that mention a changed name, or a name whose declaration does, and so on. */
async function scriptUsers(
  changes: readonly { names: string[] }[],
  candidates: ReadonlySet<string>,
): Promise<string[]> {
  const names = new Set(changes.flatMap((change) => change.names));
  const mentioning = new Map<string, string[]>();
  let count = 0;
  for (const file of names.has(ANY_NAME) ? [] : candidates) {
    for (const word of new Set(wordsOf(readableSource(file) ?? ''))) {
      if (!mentioning.get(word)?.push(file)) mentioning.set(word, [file]);
    }
    if (++count % FILES_BETWEEN_PAUSES === 0) await breathe();
  }
  const outlines = new Map<string, Outlined[]>();
  for (const name of names) {
    if (names.has(ANY_NAME)) return [...new Set([...outlines.keys(), ...candidates])];
    for (const file of mentioning.get(name) ?? []) {
      const outline = outlines.get(file) ?? textOutline(file, readableSource(file) ?? '');
      const builtOnIt = outline.filter(({ mentions }) => mentions.has(name));
      for (const other of builtOnIt.flatMap((one) => one.names)) names.add(other);
      outlines.set(
        file,
        outline.filter(({ mentions }) => !mentions.has(name)),
      );
      if (++count % FILES_BETWEEN_PAUSES === 0) await breathe();
    }
  }
  return [...outlines.keys()];
}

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

  async affectedBy(earlier: readonly Source[]): Promise<string[]> {
    const changes = earlier.flatMap(({ file, text }) => {
      const now = readableSource(file) ?? '';
      const names = differingNames(textOutline(file, text), textOutline(file, now));
      // A module that comes or goes, or that is imported as a whole, is used by its own name.
      const isWhole = !text || !now || (names.length > 0 && !isPython(file));
      if (isWhole) names.push(...moduleNames(file, this.project).flatMap((name) => wordsOf(name).slice(1)));
      const isGlobal = [text, now].some((one) => declaresGlobals(file, one));
      return names.length > 0 ? { file, names, isWhole, isGlobal } : [];
    });
    if (changes.length === 0) return [];
    const importersOf = await this.lookUp();
    const reached = new Set(
      changes.some(({ isGlobal }) => isGlobal) ? this.names.keys() : changes.map(({ file }) => file),
    );
    const asked = new Set<string>();
    for (const file of reached) for (const importer of importersOf(file, asked)) reached.add(importer);
    const direct = changes.flatMap(({ file, isWhole }) => (isWhole ? importersOf(file, new Set()) : []));
    const usersOf = changes.every(({ file }) => isPython(file)) ? pythonUsers : scriptUsers;
    return [...new Set([...direct, ...(await usersOf(changes, reached))])];
  }

  /** Gives a file's direct importers, but for those by a name that has been asked about. */
  private async lookUp(): Promise<(file: string, asked: Set<string>) => string[]> {
    let count = 0;
    for (const file of (this.unread ??= new Set(this.files.list()))) {
      this.unread.delete(file);
      this.read(file);
      if (++count % FILES_BETWEEN_PAUSES === 0) await breathe();
    }
    const aliases = new Map(groupBy([...this.aliases.values()].flat(), ({ stem }) => stem));
    return (file, asked) => {
      const fitting = (aliases.get(stemOf(file)) ?? []).filter((alias) => alias.fits(file));
      const names = [...moduleNames(file, this.project), ...fitting.map(({ name }) => inLanguageOf(file, name))];
      return names.flatMap((name) => (!asked.has(name) && asked.add(name) ? [...(this.byName.get(name) ?? [])] : []));
    };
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
    affectedBy: (earlier) => importers.affectedBy(earlier),
    filesChanged(events) {
      for (const { file } of events) importers.notice(file);
      checker.filesChanged?.(events);
    },
  };
}
