import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isInside } from '../../../base/paths';
import { readJson, textsIn, valueAt } from '../project/config-files';
import { linkedPackages, OUTPUT_FOLDER } from '../project/npm-packages';
import { packageFolders } from '../project/project-tools';
import { slashed, type Compiler, type Config, type Options } from './api';

export const CONFIG_NAMES = ['tsconfig.json', 'jsconfig.json'];

/** Stands for the config of the files that have none above them. */
export const LOOSE = '';
const LOOSE_OPTIONS = {
  target: 'esnext',
  module: 'esnext',
  moduleResolution: 'bundler',
  moduleDetection: 'force',
  jsx: 'preserve',
  allowImportingTsExtensions: true,
  resolveJsonModule: true,
  noEmit: true,
};

/** A project's tsconfig files, and how they are joined. It holds until a file is created or deleted. */
export class Configs {
  private readonly parsed = new Map<string, Config | undefined>();
  private readonly inFolder = new Map<string, string[]>();
  private readonly members = new Map<string, Set<string>>();

  constructor(
    private readonly ts: Compiler,
    private readonly project: string,
  ) {}

  read(path: string): Config | undefined {
    if (!this.parsed.has(path)) this.parsed.set(path, path === LOOSE ? this.looseConfig() : this.parse(path));
    return this.parsed.get(path);
  }

  lists(path: string, file: string): boolean {
    const members = this.members.get(path) ?? new Set(this.read(path)?.fileNames);
    this.members.set(path, members);
    return members.has(file);
  }

  /** The configs that may cover a file, nearest first. */
  above(file: string): string[] {
    const configs = packageFolders(file, this.project).flatMap((folder) => this.usedIn(folder));
    return configs.length > 0 ? [...new Set(configs)] : [LOOSE];
  }

  /** A folder's main config, those that its package's scripts name, and all that these refer to. */
  usedIn(folder: string): string[] {
    const known = this.inFolder.get(folder);
    if (known) return known;
    const scripts = textsIn(valueAt(readJson(join(folder, 'package.json')), 'scripts')).join(' ');
    const named = scripts.match(/[\w./-]*tsconfig[\w.-]*\.json/g) ?? [];
    const paths = [...CONFIG_NAMES, ...named].map((name) => slashed(resolve(folder, name)));
    const found = new Set(paths.filter((path) => existsSync(path)));
    for (const path of found) for (const reference of this.referencesOf(path)) found.add(reference);
    this.inFolder.set(folder, [...found]);
    return [...found];
  }

  /**
   * A config's own references, and one to each workspace package that is linked into its node_modules. The compiler then
   * reads those packages' sources in place of their built declarations, which are stale until the next build.
   */
  allReferencesOf(path: string): string[] {
    const own = this.referencesOf(path);
    const linked = packageFolders(path === LOOSE ? join(this.project, 'any') : path, this.project)
      .flatMap((folder) => linkedPackages(folder, this.project))
      .flatMap(
        (folder) =>
          ['tsconfig.build.json', 'tsconfig.json']
            .map((name) => slashed(join(folder, name)))
            .find((config) => existsSync(config)) ?? [],
      )
      // The compiler checks no file of a referenced project.
      .filter((config) => [config, ...this.referencesOf(config)].every((other) => !this.overlap(path, other)));
    return [...new Set([...own, ...linked])];
  }

  /** A package that a bundler builds may not say where its output goes, but its package.json does. */
  readAsReference(path: string): Config | undefined {
    const config = this.read(path);
    if (!config) return undefined;
    const [folder, { options }] = [dirname(path), config];
    const manifest = readJson(join(folder, 'package.json'));
    const entries = textsIn(['types', 'exports', 'main'].map((key) => valueAt(manifest, key)));
    const output = entries.map((entry) => OUTPUT_FOLDER.exec(entry)?.[1]).find(Boolean);
    const sources = slashed(join(folder, 'src'));
    const isBundled = output && !options.outDir && !options.declarationDir && existsSync(sources);
    if (!isBundled) return config;
    const fileNames = config.fileNames.filter((file) => isInside(sources, file));
    // The options have hidden properties, which spreading would lose.
    const built: Options = Object.defineProperties({}, Object.getOwnPropertyDescriptors(options));
    Object.assign(built, { rootDir: sources, outDir: slashed(join(folder, output)) });
    return { ...config, fileNames, options: built };
  }

  private referencesOf(path: string): string[] {
    return this.read(path)?.projectReferences?.map((reference) => this.ts.resolveProjectReferencePath(reference)) ?? [];
  }

  private overlap(path: string, other: string): boolean {
    return this.read(path)?.fileNames.some((file) => this.lists(other, file)) ?? false;
  }

  private parse(path: string): Config | undefined {
    const host = { ...this.ts.sys, onUnRecoverableConfigFileDiagnostic: () => {} };
    return this.ts.getParsedCommandLineOfConfigFile(path, undefined, host);
  }

  private looseConfig(): Config {
    const config = this.ts.parseJsonConfigFileContent({ compilerOptions: LOOSE_OPTIONS }, this.ts.sys, this.project);
    return { ...config, fileNames: config.fileNames.filter((file) => this.above(file)[0] === LOOSE) };
  }
}
