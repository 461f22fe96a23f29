import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { checkoutOf, type Checkout } from '../../../base/checkout';
import { MAX_SETTINGS_BYTES } from '../../../contract/registration';
import { readText } from '../../../base/text-file';
import type { HostVersions } from '../../../hosts/model';
import type { Manifest, Source } from '../manifest';
import { judgedBy, parseManifest, readManifest, unreadable } from '../parse';
import { parseJson } from '../syntax/json';
import type { TreeNode } from '../syntax/tree';

/** Far above any real set of skills, agents and plugins; it ends a walk through a link to a huge tree. */
const MAX_FOLDERS = 5000;

/** One search for hook files. It gathers what it reads, and every path that could change the result. */
export class Survey {
  readonly manifests: Manifest[] = [];
  readonly watchPaths = new Set<string>();
  private readonly seen = new Set<string>();
  private folders = 0;

  constructor(
    private readonly unsaved: ReadonlyMap<string, string> = new Map(),
    private readonly hostVersions: HostVersions = {},
  ) {}

  /** Reads a file once for each host: the first source to claim it wins. */
  add(source: Source): Manifest | undefined {
    const key = `${source.host}:${source.file}`;
    if (this.seen.has(key)) return undefined;
    this.seen.add(key);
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

  /** A broken link counts, so that it is reported. */
  exists(path: string): boolean {
    try {
      return this.unsaved.has(path) || lstatSync(path, { throwIfNoEntry: false }) !== undefined;
    } catch {
      return false;
    }
  }

  /** The paths in a folder, sorted. None when it cannot be listed, which is also how the hosts take it. */
  list(folder: string): string[] {
    if (this.folders > MAX_FOLDERS) return [];
    try {
      const names = readdirSync(folder).sort();
      if (++this.folders > MAX_FOLDERS) return this.giveUpAt(folder);
      this.watchPaths.add(folder);
      return names.map((name) => join(folder, name));
    } catch {
      return [];
    }
  }

  /** A JSON file that holds no hooks but says where they are. */
  index(file: string): TreeNode | undefined {
    this.watchPaths.add(file);
    return readIndex(file);
  }

  private giveUpAt(folder: string): [] {
    const source: Source = { host: 'claude', scope: 'skill', kind: 'frontmatter', file: folder };
    const cause = `Hookwright stopped its search here, after ${MAX_FOLDERS} folders, so it may have missed hooks.`;
    this.manifests.push(unreadable(source, cause, 'Keep other files out of the folders of commands and agents.'));
    return [];
  }
}

/** An index that cannot be read lists nothing, for the host as for us. */
export function readIndex(file: string): TreeNode | undefined {
  try {
    return parseJson(readText(file, MAX_SETTINGS_BYTES) ?? '').root;
  } catch {
    return undefined;
  }
}

/** A folder outside any repository, or with a damaged `.git`, stands for itself. */
export function repositoryOf(folder: string): Pick<Checkout, 'root' | 'main'> {
  try {
    return checkoutOf(folder) ?? { root: folder, main: folder };
  } catch {
    return { root: folder, main: folder };
  }
}
