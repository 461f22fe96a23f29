import type { ConfigProblem } from '../../contract/config-file';
import type { Places } from '../../contract/places';
import type { HookFinding } from '../../contract/validator';
import type { Inventory } from '../manifests/inventory';
import type { HookEntry, Manifest } from '../manifests/manifest';
import type { Range, Replacement, TreeNode } from '../../base/syntax/tree';
import type { Disk } from './engine/disk';

/** Error: the host drops it, or it can never work. Warning: it fails in ordinary circumstances. Hint: the rest. */
export type Severity = 'error' | 'warning' | 'hint';

export const CATEGORIES = ['Loading', 'Matchers', 'Commands', 'Intent', 'Hookwright'] as const;

export interface ScriptRepair {
  file: string;
  change: 'make-executable' | 'use-lf';
}

export interface Fix {
  title: string;
  /** In the finding's own file. */
  edits: Replacement[];
  script?: ScriptRepair;
  /** It does what the author meant, so `--fix` applies it unasked. The editor offers the others too. */
  safe: boolean;
  /** It changes nothing for the file's other readers. */
  suitsAll?: true;
}

/** What a rule says about one fault. */
export interface Report {
  range: Range;
  /** The hook's script that the range and the fixes lie in, if they are not in the hook file. */
  script?: { file: string; text: string; hookId: string };
  /** The consequence, then the remedy. */
  message: string;
  /** Where it differs from the rule's own. */
  severity?: Severity;
  fixes?: Fix[];
}

export interface Surroundings {
  places: Places;
  env: NodeJS.ProcessEnv;
  disk: Disk;
  /** Every file in this run. */
  manifests: readonly Manifest[];
  /** Absent when loose files are checked. */
  inventory?: Inventory;
  /** Compares the hosts. Only a check that was asked for parity has it. */
  parity?: Advice;
}

export type Advice = (context: Surroundings) => Iterable<Report & { manifest: Manifest }>;

export interface FileContext extends Surroundings {
  manifest: Manifest;
}

/** A hookwright.json. */
export interface ConfigContext {
  file: string;
  places: Places;
  text: string;
  root: TreeNode | undefined;
  problems: readonly ConfigProblem[];
  ruleIds: readonly string[];
}

export interface Rule {
  /** Stable: users name it in their config. */
  id: string;
  category: (typeof CATEGORIES)[number];
  /** The most severe that it reports. */
  severity: Severity;
  /** One line. */
  summary: string;
  /** Markdown for the rule reference: what the host does, and what to write instead. */
  description: string;
  /** Rules whose findings only echo this one's where the two overlap. */
  explains?: readonly string[];
  checkFile?(context: FileContext): Iterable<Report>;
  /** Called for each handler, loaded or not, unless a syntax error lies within it. */
  checkHook?(hook: HookEntry, context: FileContext): Iterable<Report>;
  /** For faults that lie between files. */
  checkAll?(context: Surroundings): Iterable<Report & { manifest: Manifest }>;
  checkConfig?(context: ConfigContext): Iterable<Report>;
}

export interface RuleFinding extends HookFinding {
  range: Range;
  fixes: Fix[];
  /** The handler that it lies in, or those under the matcher or event name that it marks. */
  hookIds: string[];
}
