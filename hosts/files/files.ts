// Where a host's hook files are.
import type { TreeNode } from '../../base/syntax/tree';
import type { InstallScope, Places } from '../../contract/places';
import type { Layout } from './layout';
import type { Gate, Manifest, Plugin, Source } from './manifest';

/** One search for hook files. It gathers what it reads, and every path that could change the result. */
export interface Survey {
  readonly places: Places;
  readonly watchPaths: Set<string>;
  /** Reads a file once for each host: the first source to claim it wins. Another host's file is read only if this one is in use. */
  add(source: Source): Manifest | undefined;
  /** Adds those of some paths in a folder that exist, each as what its name and place make it. */
  addAt(folder: string, paths: readonly string[]): void;
  /** Adds the files with an extension, at any depth. */
  addBelow(folder: string, extension: string, sourceOf: (file: string) => Source): Manifest[];
  /** A broken link counts, so that it is reported. */
  exists(path: string): boolean;
  /** The paths in a folder, sorted. None when it cannot be listed, which is also how the hosts take it. */
  list(folder: string): string[];
  /** A JSON file that holds no hooks but says where they are. */
  index(file: string): TreeNode | undefined;
}

/** What a host makes of its files taken together. */
interface Setup {
  gate: Gate;
  /** Files that it does not open yet, so that their faults cost no other file. */
  unopened?: ReadonlySet<string>;
}

export interface PluginFiles {
  /** The file that makes a folder a plugin, from that folder. Its layout is named `plugin-manifest`. */
  descriptor: string;
  /** The layout of a plugin's hook files. */
  kind: string;
  /** `hooks/hooks.json` alone makes a plugin. */
  needsNoDescriptor?: boolean;
  find(survey: Survey, plugin: Plugin): void;
  /** The roots of the plugins that a folder offers as a marketplace. */
  offeredIn?(survey: Survey, folder: string): Iterable<string>;
}

/** Where people put hooks and the host never looks. So is any JSON file in its folder's `hooks`. */
interface MisplacedFiles {
  inFolder: readonly string[];
  besideFolder?: readonly string[];
  /** The file in the host's folder where they belong, and its layout. */
  belongIn: { name: string; kind: string };
}

/** A file that was named, and lies in no host's place. */
export interface LooseFile {
  file: string;
  text: string;
  root: TreeNode | undefined;
  /** The name of the tool that its place or format points to, as `other-tools.ts` has it. */
  tool: string | undefined;
}

export const CLUES = ['format', 'name', 'content', 'hint', 'none'] as const;

export interface Guess {
  source: Source;
  /** Of the hosts' guesses, the one whose clue comes first in `CLUES` wins. */
  clue: (typeof CLUES)[number];
  /** It is plainly meant for the host, even if it has no hooks. */
  isEvident?: boolean;
  /** It has keys of a settings file, so it is no plugin's. */
  hasSettings?: boolean;
}

export interface HostFiles {
  /** By `Source.kind`. */
  layouts: Readonly<Record<string, Layout>>;
  /** Its folder in a project. */
  folder: string;
  userFolder(places: Places): string;
  /** It is in use here when one of these paths exists, or its program is on the PATH. */
  signs(places: Places): readonly string[];
  /** The file where a new hook of a scope goes. */
  standard(places: Places, scope: InstallScope): Source;
  /** Reads all that the host reads when it starts in the project's folder. */
  find(survey: Survey): Setup;
  /** Reads what one of its folders holds, a project's or the user's, and nothing else. */
  findInFolder(survey: Survey, folder: string): void;
  /** Its files at the top of a folder that is checked alone. */
  atRoot?: readonly string[];
  /** What a file of its own is, by name and place. Plugins' JSON files and misplaced ones are known without it. */
  sourceAt(file: string, places: Places, pluginAround: () => Plugin | undefined): Source | undefined;
  /** How it reads a file of another host, if it does: a source with `owner` set, such as `find` adds too. */
  alsoReads?(source: Source, places: Places): Source | undefined;
  guess?(loose: LooseFile): Guess | undefined;
  plugins?: PluginFiles;
  misplaced?: MisplacedFiles;
  /** The user's trust in a hook ends when its place in the file changes. */
  trustsByPosition?: boolean;
}
