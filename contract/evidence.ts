// What tests, commands and audits found, each bound to the content that it judged.
import * as z from 'zod/mini';
import { isRecord } from '../base/json';
import { safeName, type StateStore } from './state-store';

export const EVIDENCE_FOLDER = 'evidence';
const EVIDENCE_KEPT = 100;
const TREES_FILE = 'working_trees.json';

const KINDS = ['tests', 'command', 'audit'] as const;
const STATUSES = ['pass', 'fail', 'interrupted', 'incomplete', 'unknown'] as const;

/** The note of a run that ended well, yet ran nothing. */
export const NO_TEST_RAN = 'no test ran';

export interface Evidence {
  kind: (typeof KINDS)[number];
  /** The command, with secrets masked, or the auditor. */
  name: string;
  /** Where the command ran, from the checkout's root, if not there. */
  folder?: string;
  /** A known test runner, and whether it ran all its tests. */
  suite?: { runner: string; whole: boolean };
  status: (typeof STATUSES)[number];
  /** The checkout, since each worktree has evidence of its own. */
  root: string;
  branch: string;
  head?: string;
  /** The git tree of the working files. */
  tree: string;
  /** The same without the files that `receipts.ignore` names. */
  testedTree?: string;
  at: number;
  exitCode?: number;
  /** Why the status is unknown or incomplete. */
  note?: string;
  findings?: string[];
  advisories?: string[];
}

/** A file a record, so that parallel hooks lose none. */
export function recordEvidence(state: StateStore, evidence: Evidence): void {
  const store = state.child(EVIDENCE_FOLDER);
  store.write(`${evidence.at}-${process.pid}-${store.names().length}.json`, evidence);
  store.remove(
    ...store
      .names()
      .filter((name) => !name.startsWith('.'))
      .sort()
      .slice(0, -EVIDENCE_KEPT),
  );
}

/** Newest first. */
export function readEvidence(state: StateStore): Evidence[] {
  const store = state.child(EVIDENCE_FOLDER);
  const texts = z.optional(z.array(z.string()));
  const schema = z.object({
    kind: z.enum(KINDS),
    name: z.string(),
    folder: z.optional(z.string()),
    suite: z.optional(z.object({ runner: z.string(), whole: z.boolean() })),
    status: z.enum(STATUSES),
    root: z.string(),
    branch: z.string(),
    head: z.optional(z.string()),
    tree: z.string(),
    testedTree: z.optional(z.string()),
    at: z.number().check(z.lte(Date.now())),
    exitCode: z.optional(z.number()),
    note: z.optional(z.string()),
    findings: texts,
    advisories: texts,
  });
  const names = store.names().filter((name) => !name.startsWith('.'));
  return names
    .sort()
    .reverse()
    .slice(0, EVIDENCE_KEPT)
    .flatMap((name) => store.read(name, schema) ?? []);
}

/** Where the hashes of a checkout's changed files are kept, so that each is read once. Safe to delete. */
export const hashesOf = (state: StateStore, root: string): StateStore => state.child('hashes').child(safeName(root));

/** Without zod, which a test command's hooks would load for this alone. */
function treesIn(record: unknown): Record<string, unknown> | undefined {
  return isRecord(record) && isRecord(record.trees) ? record.trees : undefined;
}

/** Each checkout's tree when the runtime or the editor last looked. For showing only: a gate always looks itself. */
export function knownTrees(state: StateStore): Record<string, unknown> {
  return state.read(TREES_FILE, { safeParse: (value) => ({ data: treesIn(value) }) }) ?? {};
}

export function noteTree(state: StateStore, root: string, tree: string): void {
  const trees = knownTrees(state);
  if (trees[root] !== tree) state.write(TREES_FILE, { trees: { ...trees, [root]: tree } });
}
