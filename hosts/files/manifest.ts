// A hook file as one host reads it.
import type { Lines } from '../../base/syntax/lines';
import type { JsonPath, Located, ObjectNode, Range, Replacement, TreeNode } from '../../base/syntax/tree';
import type { HostId } from '../../contract/places';

export type Scope = 'managed' | 'user' | 'project' | 'local' | 'plugin' | 'skill' | 'agent';

export interface Plugin {
  id: string;
  root: string;
}

/** A file that may hold hooks, and who reads it. */
export interface Source {
  host: HostId;
  scope: Scope;
  /** One of the host's layouts. `plugin-manifest` and `frontmatter` mean the same for every host. */
  kind: string;
  file: string;
  /** The plugin that the file belongs to; its skills and agents have one too. */
  plugin?: Plugin;
  /** Set when the file is another host's, which this one reads too. */
  owner?: HostId;
  /** Set when no host reads hooks from this place: the file where they belong. */
  belongsIn?: string;
  /** Set when the file is no host's that Hookwright knows: why not. It is then neither judged nor changed. */
  foreign?: string;
}

/**
 * What a problem costs. `ignored`: the hooks load, and only this piece has no effect.
 * `misread`: the host gets another value than the one that was written.
 */
export type Effect = 'file-dropped' | 'entry-dropped' | 'ignored' | 'misread';

/** Each is presented by the rule with the same id. */
export type ProblemKind =
  | 'unreadable-file'
  | 'foreign-file'
  | 'invalid-syntax'
  | 'misread-value'
  | 'byte-order-mark'
  | 'invalid-setting'
  | 'duplicate-key'
  | 'misplaced-hooks'
  | 'unread-file'
  | 'invalid-structure'
  | 'unknown-event'
  | 'misspelled-event'
  | 'unsupported-event'
  | 'invalid-handler'
  | 'unsupported-handler'
  | 'needs-newer-host'
  | 'ignored-field';

/** Other values in a node's place, or a new key in an object. Only an item of a list can give way to several. */
export type Write = { node: TreeNode } & ({ values: readonly unknown[] } | { key: string; value: unknown });

/** Replacements in the text, a key or item to delete, and values to write in the file's own format. */
export interface Change {
  edits?: Replacement[];
  remove?: JsonPath;
  writes?: Write[];
}

/** A change that ends a problem. */
export interface Correction extends Change {
  title: string;
  /** It surely does what the author meant. */
  safe: boolean;
  /** It changes nothing for the file's other readers. */
  suitsAll?: true;
}

/** One fault, as the host judges it when it loads the file. */
export interface Problem {
  kind: ProblemKind;
  effect: Effect;
  range: Range;
  /** The hooks at or under this path are the ones that an `entry-dropped` problem costs. */
  path: JsonPath;
  cause: string;
  /** What the host does about it. Empty when the cause says so. */
  consequence: string;
  remedy: string;
  correction?: Correction;
  /** Nothing that the author wanted is lost. */
  harmless?: boolean;
  /** It also costs the hooks in the plugin's other files, or in all of the host's. */
  spreads?: boolean;
}

export type Wording = Pick<Problem, 'cause' | 'remedy'> & Partial<Problem>;

/** One handler. Fields of the wrong type are undefined here; `fields` has them as written. */
export interface HookEntry {
  /** Host, file and position: it outlives changes to the handler's fields. */
  id: string;
  source: Source;
  event: string;
  matcher?: string;
  /** The handler's `type`, or `module` for a plugin's in-process module, whose event is `MODULE_EVENT`. */
  type?: string;
  command?: string;
  /** The field that holds the command, or would. */
  commandField: string;
  args?: string[];
  /** `if`, where the host honours it. */
  condition?: string;
  /** In seconds, whatever unit it is written in. */
  timeout?: number;
  timeoutField: string;
  /** It runs in the background. */
  async: boolean;
  fields: Record<string, unknown>;
  /** Usually `['hooks', event, group, 'hooks', handler]`. */
  path: JsonPath;
  node: TreeNode;
  /** The matcher group; absent for a handler written outside one. */
  group?: ObjectNode;
  /** Where the host looks for its matcher: the group, or the handler itself where that may stand alone. */
  matcherOwner?: Located;
  eventRange: Range;
  range: Range;
  line: number;
}

export const MODULE_EVENT = 'In-process';

export interface Manifest {
  source: Source;
  /** Without a byte order mark. Empty when the file cannot be read. */
  text: string;
  hasByteOrderMark?: boolean;
  /** The older release of the host that judged it. Absent: the one that the model was compared with. */
  hostVersion?: string;
  lines: Lines;
  root?: TreeNode;
  /** Where the text is no value, or not the one written. What lies around it says nothing of what its author means. */
  breaks?: Range[];
  /** Every handler that could be read, whether or not the host loads it. */
  hooks: HookEntry[];
  problems: Problem[];
  /** The host ignores the whole file. */
  dropped: boolean;
}

export type Inactivity =
  | 'file-dropped'
  | 'entry-dropped'
  | 'unread'
  | 'disabled'
  | 'policy'
  | 'plugin-disabled'
  | 'untrusted'
  | 'paused'
  | 'unsupported'
  | 'never-matches';

export interface Obstacle {
  inactivity: Inactivity;
  /** Why the hook will not run, in sentences. */
  reason: string;
}

/** What a host's other files say about a hook: switches, policy, trust. */
export type Gate = (hook: HookEntry) => Obstacle | undefined;
