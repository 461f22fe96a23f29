import { groupBy } from '../../../base/group-by';
import type { Source } from '../checker';
import { slashed, type Compiler, type Program, type SourceFile } from './api';
import { changedNames, EVERY_EXPORT, GLOBAL, outlineOf, withDependents, type Declaration } from './outline';
import type { Programs } from './programs';

const outlines = new WeakMap<SourceFile, Declaration[]>();
const isOwn = ({ fileName }: SourceFile): boolean => !fileName.includes('/node_modules/');

/**
 * The files that use what has changed since some files had the given texts, directly or through other declarations. The
 * compiler says who imports whom. Its own builder would name every importer of a changed file, which in a library with
 * one entry point is every file.
 */
export function affectedFiles(ts: Compiler, programs: Programs, earlier: readonly Source[]): string[] {
  programs.show([]);
  const deleted = earlier.filter(({ file }) => programs.texts.of(slashed(file)).text === undefined);
  const changed = new Map<string, Set<string>>();
  const waiting = new Set<string>();
  const note = (file: string, names: Iterable<string>): boolean => {
    const known = changed.get(file) ?? new Set();
    const count = known.size;
    for (const name of names) known.add(name);
    changed.set(file, known);
    if (known.size > count) waiting.add(file);
    return known.size > count;
  };
  for (const { file, text } of earlier) {
    const current = programs.texts.of(slashed(file)).text;
    note(slashed(file), changedNames(ts, file, text, current ?? ''));
    if (current === undefined) note(slashed(file), [EVERY_EXPORT]);
  }

  // Only a program that still has a deleted file knows who imports it.
  programs.show(deleted);
  const affected = new Set<string>();
  while (waiting.size > 0) {
    // One config at a time, because only so many programs stay loaded.
    const pairs = [...waiting].flatMap((file) => programs.configsReaching(file).map((config) => ({ file, config })));
    waiting.clear();
    for (const [config, own] of groupBy(pairs, (pair) => pair.config)) {
      const program = programs.serviceOf(config).getProgram();
      const queue = new Set(own.map(({ file }) => file));
      for (const file of queue) {
        queue.delete(file);
        const [source, names = new Set<string>()] = [program.getSourceFile(file), changed.get(file)];
        if (!source) continue;
        if (names.has(GLOBAL)) for (const other of program.getSourceFiles().filter(isOwn)) affected.add(other.fileName);
        for (const [importer, exposed] of usersOf(ts, program, source, names)) {
          affected.add(importer);
          if (note(importer, exposed)) queue.add(importer);
        }
      }
    }
  }
  return [...affected].sort();
}

/** The files that import any of some names from a file, each with those of its own names that are built on them. */
function usersOf(ts: Compiler, program: Program, source: SourceFile, names: Set<string>): [string, Set<string>][] {
  return (program.getFileIncludeReasons().get(source.path) ?? []).flatMap(({ kind, file, index = 0 }) => {
    const importer = file && program.getSourceFile(file);
    if (!importer || kind !== ts.FileIncludeKind.Import || !isOwn(importer)) return [];
    const outline = outlines.get(importer) ?? outlineOf(ts, importer);
    outlines.set(importer, outline);
    const position = importer.imports?.[index]?.pos ?? 0;
    const uses = outline
      .filter(({ statement }) => statement.pos <= position && position < statement.end)
      .filter(
        ({ imported = EVERY_EXPORT }) => imported === EVERY_EXPORT || names.has(EVERY_EXPORT) || names.has(imported),
      );
    if (uses.length === 0) return [];
    // `export *` passes on the very names that have changed.
    const own = uses.flatMap((use) => (use.imported && use.names[0] === EVERY_EXPORT ? [...names] : use.names));
    return [[importer.fileName, withDependents(own, outline)]];
  });
}
