// A language server cannot be given a project reference. It is shown declarations that lead to the sources instead.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { unlessMissing } from '../../../base/errors';
import { globMatches } from '../../../base/path-glob';
import { isInside } from '../../../base/paths';
import type { Source } from '../checker';
import { readJson, textsIn, valueAt } from '../project/config-files';
import { linkedPackages, OUTPUT_FOLDER } from '../project/npm-packages';
import { packageFolders } from '../project/project-tools';
import { readableSource } from '../source-text';
import { slashed } from './api';

/** An entry point's built declarations, and the file that they are built from. */
interface Entry {
  built: string;
  source: string;
}

const ENDING = /(?:\.d)?\.([cm]?)[jt]sx?$/;

const modifiedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const filesBelow = (folder: string): string[] =>
  (unlessMissing(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? []).map((name) =>
    join(folder, name),
  );

/** `dist/esm/a/b.d.ts` may come from `src/esm/a/b.ts`, `src/a/b.ts` or `src/b.ts`. */
function sourceOf(built: string, folder: string): string | undefined {
  const steps = slashed(relative(folder, built)).replace(ENDING, '').split('/').slice(1);
  return steps
    .map((_, start) => join(folder, 'src', ...steps.slice(start)))
    .flatMap((stem) => ['.ts', '.tsx', '.mts', '.cts'].map((ending) => stem + ending))
    .find((file) => existsSync(file));
}

function entriesOf(folder: string): Entry[] {
  const manifest = readJson(join(folder, 'package.json'));
  const files = textsIn(['types', 'typings', 'exports', 'main'].map((key) => valueAt(manifest, key))).flatMap(
    (entry) => {
      const output = ENDING.test(entry) && OUTPUT_FOLDER.exec(entry)?.[1];
      if (!output) return [];
      const path = entry.replace(/^\.\//, '').replace(ENDING, '.d.$1ts');
      if (!path.includes('*')) return join(folder, path);
      const glob = path.replace('/*', '/**/*');
      return filesBelow(join(folder, output)).filter((file) => globMatches(glob, slashed(relative(folder, file)), {}));
    },
  );
  return [...new Set(files)].flatMap((built) => {
    const source = existsSync(built) && sourceOf(built, folder);
    return source ? { built, source } : [];
  });
}

/** The workspace packages whose sources have changed since they were built. */
export class StaleBuilds {
  private readonly searched = new Set<string>();
  private readonly packages = new Map<string, { entries: Entry[]; isStale: boolean }>();

  constructor(private readonly project: string) {}

  notice(file: string): void {
    for (const [folder, known] of this.packages) known.isStale ||= isInside(join(folder, 'src'), file);
  }

  /** What to show in place of the stale declarations that some files may import. `overlay` has other texts of sources. */
  standIns(targets: readonly Source[], overlay: readonly Source[]): Source[] {
    for (const { file } of targets) this.search(file);
    for (const { file } of overlay) this.notice(file);
    const stale = [...this.packages.values()].flatMap(({ entries, isStale }) => (isStale ? entries : []));
    return stale.map(({ built, source }) => {
      const from = JSON.stringify(slashed(relative(dirname(built), source)).replace(ENDING, '.$1js'));
      const text = overlay.find(({ file }) => file === source)?.text ?? readableSource(source) ?? '';
      const withDefault = /\bexport +default\b|[{,]\s*default\s*[,}]|\bas +default\b/.test(text);
      return {
        file: built,
        text: `export * from ${from};\n${withDefault ? `export { default } from ${from};\n` : ''}`,
      };
    });
  }

  private search(file: string): void {
    for (const above of packageFolders(file, this.project)) {
      if (this.searched.has(above)) continue;
      this.searched.add(above);
      for (const folder of linkedPackages(above, this.project)) {
        if (this.packages.has(folder)) continue;
        const entries = entriesOf(folder);
        const builtAt = Math.max(...entries.map(({ built }) => modifiedAt(built)));
        const sources = entries.length > 0 ? filesBelow(join(folder, 'src')) : [];
        this.packages.set(folder, { entries, isStale: sources.some((source) => modifiedAt(source) > builtAt) });
        this.search(join(folder, 'package.json'));
      }
    }
  }
}
