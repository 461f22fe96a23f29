import { groupBy } from '../../../base/group-by';
import { agentKey, type Actor } from '../protocol';
import type { Snapshot } from './snapshot';
import type { FileChange } from './workspace';

/**
 * What ties an agent to a change, strongest first: its file tool wrote it; its command names the file as one to write;
 * its command, which could write anything, mentions the file; such a command may have been running at the time.
 */
const EVIDENCE = ['tool', 'named', 'mentioned', 'possible'] as const;

export interface Claim {
  actor: Actor;
  evidence: (typeof EVIDENCE)[number];
}

export interface Change {
  id: number;
  file: string;
  at: number;
  /** When the first of the changes that were merged into it was made. */
  firstAt?: number;
  /** There was no such file before. */
  created: boolean;
  claims: Claim[];
  /** The authors are decided, and so it is to be checked. One that no agent claims is then a person's. */
  decided?: boolean;
  /** One agent is known to have made it. */
  certain?: boolean;
  /** The file was written whole. */
  whole?: boolean;
  /** Build output, which is not checked but can break other files. */
  generated?: boolean;
  movedFrom?: string;
  /** How far it has been checked: its own file, or also the files that it affects. */
  checked?: Depth;
  /** The checkers that hung on it or were pausing, and are still to see it. */
  missedBy?: string[];
}

export type Depth = 'file' | 'affected';

/** Some files' texts at an earlier time. Undefined: the file did not exist. All other files are as they are now. */
export type PastState = ReadonlyMap<string, string | undefined>;

const MAX_UNCLAIMED_PER_FILE = 8;
/** A writer that empties or removes a file puts the new text there within this time. */
const REWRITE_MS = 500;

export const hasDirectClaim = ({ claims }: Change): boolean =>
  claims.some(({ evidence }) => evidence === 'tool' || evidence === 'named');

/** The agents with the strongest claim. Without a name or a tool to go by, all that were at work may be the author. */
export function authorsOf({ claims }: Change): Actor[] {
  const direct = EVIDENCE.slice(0, 2).find((level) => claims.some(({ evidence }) => evidence === level));
  const best = claims.filter(({ evidence }) => !direct || evidence === direct);
  return [...new Map(best.map(({ actor }) => [agentKey(actor), actor])).values()];
}

/** Equal for changes whose errors go to the same agents in the same words. */
export const authorKey = (change: Change): string =>
  change.decided ? `${change.certain} ${authorsOf(change).map(agentKey).join()}` : '';

export const isPending = ({ decided, claims, checked }: Change): boolean =>
  decided === true && claims.length > 0 && checked !== 'affected';

export const isMissed = ({ missedBy = [] }: Change): boolean => missedBy.length > 0;

/** The recent changes to source files, whoever made them, in order and with each file's text before. */
export class Journal {
  private readonly changes = new Map<number, Change>();
  private readonly byFile = new Map<string, Change[]>();
  private lastId = 0;

  constructor(private readonly snapshot: Snapshot) {
    for (const { meta } of snapshot.table<Change>('changes').values()) this.index(meta);
  }

  get all(): Change[] {
    return [...this.changes.values()];
  }

  of(file: string): readonly Change[] {
    return this.byFile.get(file) ?? [];
  }

  has({ id }: Change): boolean {
    return this.changes.has(id);
  }

  notice({ file, kind, before, changedAt }: FileChange): void {
    const last = this.of(file).at(-1);
    if (last && !before && !last.decided && changedAt - last.at < REWRITE_MS) this.update(last, { at: changedAt });
    else this.add(file, kind === 'created' ? undefined : (before ?? ''), changedAt);
  }

  add(file: string, before: string | undefined, at: number): Change {
    const change: Change = { id: this.lastId + 1, file, at, created: before === undefined, claims: [] };
    this.index(change);
    this.setBefore(change, before);
    const [oldest, next, ...rest] = this.of(file);
    const isCrowded = rest.length >= MAX_UNCLAIMED_PER_FILE;
    if (oldest && next && isCrowded && oldest.claims.length + next.claims.length === 0) this.merge(oldest, next);
    return change;
  }

  before({ id }: Change): string | undefined {
    return this.snapshot.table('texts').get(`${id}`)?.text();
  }

  setBefore(change: Change, text: string | undefined): void {
    this.snapshot.put('texts', `${change.id}`, true, text);
    this.update(change, {});
  }

  update(change: Change, fields: Partial<Change>): void {
    Object.assign(change, fields);
    if (this.has(change)) this.snapshot.put('changes', `${change.id}`, change);
  }

  remove(change: Change): void {
    if (!this.changes.delete(change.id)) return;
    const rest = this.of(change.file).filter((other) => other !== change);
    if (rest.length > 0) this.byFile.set(change.file, rest);
    else this.byFile.delete(change.file);
    for (const table of ['changes', 'texts']) this.snapshot.put(table, `${change.id}`, null);
  }

  /** The project as it was before the first of these changes, as far as they tell. */
  stateBefore(changes: readonly Change[]): PastState {
    const firsts = groupBy(changes, ({ file }) => file);
    return new Map(firsts.map(([file, [first]]) => [file, first.created ? undefined : this.before(first)]));
  }

  /** An agent's checked edits of one file become one, unless someone else's change lies between them. */
  mergeChecked(): void {
    for (const [, run] of runsOf(this.all)) {
      const checked = run.filter((change) => change.checked === 'file' && !change.movedFrom);
      for (const [, edits] of groupBy(checked, ({ file }) => file)) edits.reduce((a, b) => this.merge(a, b));
    }
  }

  private merge(earlier: Change, later: Change): Change {
    later.created = earlier.created;
    later.missedBy = [...new Set([earlier, later].flatMap(({ missedBy = [] }) => missedBy))];
    later.firstAt = earlier.firstAt ?? earlier.at;
    this.setBefore(later, this.before(earlier));
    this.remove(earlier);
    return later;
  }

  private index(change: Change): void {
    this.lastId = Math.max(this.lastId, change.id);
    this.changes.set(change.id, change);
    this.byFile.set(change.file, [...this.of(change.file), change]);
  }
}

/** Splits changes wherever the author differs from that of the one before. */
export function runsOf(changes: readonly Change[]): [number, [Change, ...Change[]]][] {
  let [run, previous] = [0, ''];
  return groupBy(changes, (change) => {
    const key = authorKey(change);
    if (key !== previous) run++;
    previous = key;
    return run;
  });
}
