import { lstatSync, readdirSync, realpathSync } from 'node:fs';
import { extname, join } from 'node:path';
import { isInside } from '../../../base/paths';
import type { TreeNode } from '../../../base/syntax/tree';
import type { Places } from '../../../contract/places';
import type { Survey } from '../../../hosts/files/files';
import { readIndex } from '../../../hosts/files/plugins';
import { hosts, isInUse } from '../../../hosts/hosts';
import type { HostVersions } from '../../../hosts/model';
import type { Manifest, Source } from '../manifest';
import { judgedBy, parseManifest, readManifest, unreadable } from '../parse';
import { sourceAt } from './classify';

/** Far above any real set of skills, agents and plugins; it ends a walk through a link to a huge tree. */
const MAX_FOLDERS = 5000;

export class DiskSurvey implements Survey {
  readonly manifests: Manifest[] = [];
  readonly watchPaths = new Set<string>();
  private readonly seen = new Set<string>();
  private folders = 0;

  constructor(
    readonly places: Places,
    private readonly unsaved: ReadonlyMap<string, string> = new Map(),
    private readonly hostVersions: HostVersions = {},
  ) {}

  add(source: Source): Manifest | undefined {
    const key = `${source.host}:${source.file}`;
    if (this.seen.has(key)) return undefined;
    this.seen.add(key);
    if (source.owner) {
      for (const path of hosts[source.host].files.signs(this.places)) this.watchPaths.add(path);
      if (!isInUse(source.host, this.places)) return undefined;
    }
    const text = this.unsaved.get(source.file);
    const read = text === undefined ? readManifest(source) : parseManifest(source, text);
    const manifest = read && judgedBy(read, this.hostVersions[source.host]);
    // Most skills have no hooks, and a JSON file in the wrong place is none of our business without them.
    const isOptional = source.kind === 'frontmatter' || source.belongsIn;
    const isRelevant =
      manifest && (manifest.hooks.length > 0 || (manifest.text !== '' && manifest.problems.length > 0));
    if (manifest && (!isOptional || isRelevant)) this.manifests.push(manifest);
    // Plugins bring hundreds of skills, and an update shows in their index.
    if (isRelevant || !isOptional || !source.plugin) this.watchPaths.add(source.file);
    return manifest;
  }

  addAt(folder: string, paths: readonly string[]): void {
    for (const file of paths.map((path) => join(folder, path))) {
      const source = this.exists(file) ? sourceAt(file, this.places) : undefined;
      if (source) this.add(source);
    }
  }

  addBelow(top: string, extension: string, sourceOf: (file: string) => Source): Manifest[] {
    const visited = new Set<string>();
    const walk = (folder: string): Manifest[] => {
      if (this.folders > MAX_FOLDERS) return [];
      const paths = this.list(folder);
      if (this.folders > MAX_FOLDERS) return this.giveUpAt(sourceOf(folder));
      // Links may lead back to a folder that was listed already.
      if (paths.length === 0 || visited.has(realpathSync.native(folder))) return [];
      visited.add(realpathSync.native(folder));
      return paths.flatMap((path) => (extname(path) === extension ? (this.add(sourceOf(path)) ?? []) : walk(path)));
    };
    // A file that is about to be written is not in any listing yet.
    const planned = [...this.unsaved.keys()].filter((file) => extname(file) === extension && isInside(top, file));
    return [...walk(top), ...planned.flatMap((file) => this.add(sourceOf(file)) ?? [])];
  }

  exists(path: string): boolean {
    try {
      return this.unsaved.has(path) || lstatSync(path, { throwIfNoEntry: false }) !== undefined;
    } catch {
      return false;
    }
  }

  list(folder: string): string[] {
    try {
      const names = readdirSync(folder).sort();
      this.folders++;
      this.watchPaths.add(folder);
      return names.map((name) => join(folder, name));
    } catch {
      return [];
    }
  }

  index(file: string): TreeNode | undefined {
    this.watchPaths.add(file);
    return readIndex(file);
  }

  private giveUpAt(source: Source): [] {
    const cause = `Hookwright stopped its search here, after ${MAX_FOLDERS} folders, so it may have missed hooks.`;
    this.manifests.push(unreadable(source, cause, 'Keep other files out of the folders of commands and agents.'));
    return [];
  }
}
