import { dirname, resolve } from 'node:path';
import { isInside } from '../../../base/paths';
import type { Source } from '../checker';
import { SCRIPT_IMPORT } from '../source-text';
import { slashed, type Compiler, type LanguageService } from './api';
import { Configs, LOOSE } from './configs';
import { Texts } from './texts';
import { nearestFile } from '../project/project-tools';
import { readJson, valueAt } from '../project/config-files';

/** Each holds a type checker. Parsed files are shared, so one that was dropped is quick to make again. */
const MAX_SERVICES = 16;

/** What a config's files import from outside its folder. */
interface Reach {
  packages: Set<string>;
  leavesFolder: boolean;
}

/** A language service for each of a project's configs, made when it is first needed. */
export class Programs {
  readonly texts: Texts;
  private configs: Configs;
  private configFolders: readonly string[] = [];
  private readonly registry: unknown;
  /** Least recently used first. A service keeps what its imports resolved to, so it holds for one set of files. */
  private readonly services = new Map<string, { service: LanguageService; configs: Configs; deleted: string }>();
  private readonly reaches = new Map<string, Reach>();

  constructor(
    private readonly ts: Compiler,
    private readonly project: string,
  ) {
    this.texts = new Texts(ts);
    this.configs = new Configs(ts, project);
    this.registry = ts.createDocumentRegistry(ts.sys.useCaseSensitiveFileNames);
  }

  /** Reads the configs afresh, and keeps the parsed files. `configFolders` are all the folders that have a config. */
  open(configFolders: readonly string[]): void {
    this.configFolders = configFolders;
    this.configs = new Configs(this.ts, this.project);
    this.reaches.clear();
    this.texts.doubtPackages();
  }

  filesChanged(changed: readonly string[], filesMoved: boolean): void {
    if (filesMoved) this.configs = new Configs(this.ts, this.project);
    this.texts.show([]);
    for (const file of changed.map(slashed)) {
      for (const [config, reach] of this.reaches)
        if (this.configs.lists(config, file)) this.extend(reach, config, file);
    }
  }

  show(sources: readonly Source[]): void {
    this.texts.show(sources);
  }

  /** The service that checks a file as the project's own `tsc` does. Undefined if that never reads it. */
  ownerOf(file: string): LanguageService | undefined {
    const above = this.configs.above(file);
    const lister = above.find((config) => this.configs.lists(config, file));
    if (lister !== undefined) return this.serviceOf(lister);
    // A file that no config lists is still checked if a listed one imports it.
    for (const config of above.filter((path) => isInside(this.folderOf(path), file))) {
      const service = this.serviceOf(config);
      if (service.getProgram().getSourceFile(file)) return service;
    }
    return undefined;
  }

  /** The configs whose programs may hold a file. Working that out for certain would mean loading them all. */
  configsReaching(file: string): string[] {
    const manifest = nearestFile(file, this.project, ['package.json']);
    const name = String(valueAt(manifest && readJson(manifest), 'name'));
    const above = this.configs.above(file).filter((config) => isInside(this.folderOf(config), file));
    const others = this.configFolders
      .flatMap((folder) => this.configs.usedIn(folder))
      .filter((config) => this.reachOf(config).leavesFolder || this.reachOf(config).packages.has(name));
    return [...new Set([...above, ...others])];
  }

  serviceOf(config: string): LanguageService {
    const last = this.services.get(config);
    const deleted = this.texts.deleted.join();
    const holds = last?.configs === this.configs && last.deleted === deleted;
    const entry = holds ? last : { service: this.createService(config), configs: this.configs, deleted };
    this.services.delete(config);
    this.services.set(config, entry);
    if (holds) return entry.service;
    // The new program takes over the parsed files before the old one lets go of them.
    entry.service.getProgram();
    last?.service.dispose();
    for (const [other, { service }] of [...this.services].slice(0, -MAX_SERVICES)) {
      service.dispose();
      this.services.delete(other);
    }
    return entry.service;
  }

  private folderOf(config: string): string {
    return config === LOOSE ? this.project : dirname(config);
  }

  private reachOf(config: string): Reach {
    const known = this.reaches.get(config);
    if (known) return known;
    const { options, fileNames = [] } = this.configs.read(config) ?? {};
    const base = options?.baseUrl ?? options?.pathsBasePath ?? this.folderOf(config);
    const aliases = Object.values(options?.paths ?? {}).flatMap((targets) =>
      targets.map((target) => resolve(base, target)),
    );
    const outer = [...aliases, ...fileNames, options?.baseUrl ?? []].flat();
    const reach = {
      packages: new Set<string>(),
      leavesFolder: outer.some((path) => !isInside(this.folderOf(config), path)),
    };
    for (const file of fileNames) this.extend(reach, config, file);
    this.reaches.set(config, reach);
    return reach;
  }

  private extend(reach: Reach, config: string, file: string): void {
    for (const [, specifier = ''] of (this.texts.of(file).text ?? '').matchAll(SCRIPT_IMPORT)) {
      if (!specifier.startsWith('.')) reach.packages.add(/^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? '');
      else reach.leavesFolder ||= !isInside(this.folderOf(config), resolve(dirname(file), specifier));
    }
  }

  private createService(path: string): LanguageService {
    const { ts, texts, configs } = this;
    const { options = {}, fileNames = [] } = configs.read(path) ?? {};
    const references = configs.allReferencesOf(path).map((reference) => ({ path: reference }));
    const files = [
      ...fileNames,
      ...texts.deleted.filter((file) => /\.[cm]?tsx?$/.test(file) && configs.above(file)[0] === path),
    ];
    const host = {
      ...ts.sys,
      useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
      getCurrentDirectory: () => slashed(this.folderOf(path)),
      getDefaultLibFileName: () => ts.getDefaultLibFilePath(options),
      getCompilationSettings: () => options,
      getScriptFileNames: () => files,
      getProjectReferences: () => references,
      getParsedCommandLine: (reference: string) => configs.readAsReference(reference),
      useSourceOfProjectReferenceRedirect: () => true,
      getProjectVersion: () => String(texts.round),
      getScriptVersion: (file: string) => String(texts.of(file).version),
      getScriptSnapshot(file: string) {
        const { text } = texts.of(file);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
      fileExists: texts.fileExists,
      directoryExists: texts.directoryExists,
    };
    return ts.createLanguageService(host, this.registry);
  }
}
