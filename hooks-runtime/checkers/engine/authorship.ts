import { basename } from 'node:path';
import { groupBy } from '../../../base/group-by';
import { linesOf } from '../../../base/line-map';
import { agentKey, type Actor, type EditedFile } from '../protocol';
import { MAX_SILENCE_MS } from './agents';
import { GitHistory } from './git-history';
import { authorKey, authorsOf, hasDirectClaim, isMissed, isPending, type Change, type Claim } from './journal';
import { names, timesNamed, type ShellEffects } from './shell-effects';
import type { Workbench } from './workbench';
import { statsOf } from './workspace';

/** A command that has run. */
export interface Command extends Pick<ShellEffects, 'writes' | 'checksOut'> {
  text: string;
  /** Undefined where the host gives no timing, and for one in the background. */
  startedAt: number | undefined;
  /** It cannot have written before this. */
  notBefore: number;
  endedAt: number;
}

export const MAX_FILES_PER_COMMAND = 300;
/** The host's usual delay in starting a hook, and the longest that is allowed for. */
const [USUAL_DELAY_MS, LONGEST_DELAY_MS] = [300, 2000];
/** File times come from a coarser clock. */
const CLOCK_TICK_MS = 10;
const MAX_COMPARED = 20;

const isByTool = ({ claims }: Change): boolean => claims.some(({ evidence }) => evidence === 'tool');
const isPersons = ({ decided, claims }: Change): boolean => decided === true && claims.length === 0;
const normalized = (text = ''): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

/** Decides who made each change. Tool calls claim changes; the strongest claim wins, whichever comes first. */
export class Authorship {
  /** Decided changes that have been claimed again. */
  private readonly contested = new Set<Change>();

  constructor(private readonly bench: Workbench) {}

  private get git(): GitHistory {
    return new GitHistory(this.bench.selection.settings);
  }

  /** A checkout's first walk has no earlier one to differ from, so its commit stands in. False without one. */
  async noticeUncommitted(root: string, wanted: (file: string) => boolean): Promise<boolean> {
    const { workspace, journal } = this.bench;
    const files = await this.git.uncommitted(root);
    const sources = files?.filter((file) => wanted(file) && workspace.textOf(file) !== undefined) ?? [];
    for (const file of sources.slice(0, MAX_FILES_PER_COMMAND)) {
      journal.add(file, await this.git.committedText(file), statsOf(file)?.ctimeMs ?? 0);
    }
    return files !== undefined;
  }

  /** A person has just saved these. */
  disown(files: readonly string[]): void {
    for (const change of files.flatMap((file) => this.bench.journal.of(file).slice(-1))) {
      if (!change.decided) this.bench.journal.update(change, { claims: [], decided: true });
    }
  }

  /** `unknown` are the files that the workspace did not hold before this call. */
  async claimEdit(files: EditedFile[], unknown: string[], actor: Actor, at: number): Promise<Change[]> {
    const changes: Change[] = [];
    for (const file of files.filter(({ path }) => this.bench.selection.tracking(path) === 'text')) {
      for (const change of await this.changesOf(file, unknown.includes(file.path), at)) {
        this.bench.journal.update(change, { whole: file.whole });
        this.claim(change, { actor, evidence: 'tool' });
        changes.push(change);
      }
    }
    this.findMoves(changes);
    return changes;
  }

  async claimCommand(command: Command, actor: Actor): Promise<Change[]> {
    const { journal, workspace, ledger } = this.bench;
    const open = journal.all.filter((change) => !isByTool(change) && !isPersons(change));
    const candidates = open.filter((change) => evidenceOf(command, change));
    if (candidates.length === 0) return [];

    const files = [...new Set(candidates.map(({ file }) => file))];
    const checkout = { stages: command.checksOut === 'and-stages', since: command.startedAt ?? command.notBefore };
    const [generated, foreign] = await Promise.all([
      this.git.generated(files),
      command.checksOut && this.git.checkedOut(files, (file) => workspace.textOf(file), checkout),
    ]);
    const isForeign = (file: string): boolean => foreign?.has(file) === true && !generated.has(file);
    const own = files.filter((file) => !isForeign(file) && !generated.has(file));
    if (own.length > MAX_FILES_PER_COMMAND) {
      const reason = `one command changed ${own.length}, and only ${MAX_FILES_PER_COMMAND} are checked.`;
      ledger.skip(actor.session, 'some files', reason);
    }
    const taken = new Set([...own, ...generated].slice(0, MAX_FILES_PER_COMMAND));
    for (const change of candidates) if (!taken.has(change.file) && !change.decided) journal.remove(change);
    const claimed = new Set(
      groupBy(candidates, ({ file }) => file).flatMap(([file, changes]) =>
        taken.has(file) ? this.claimFile(command, changes, actor, generated.has(file)) : [],
      ),
    );
    const inOrder = candidates.filter((change) => claimed.has(change));
    this.findMoves(inOrder);
    return inOrder;
  }

  /** A file that changed more often than the command names it had another writer too. */
  private claimFile(command: Command, changes: [Change, ...Change[]], actor: Actor, generated: boolean): Change[] {
    const unexplained = changes.filter((change) => !hasDirectClaim(change));
    // Filling a file that was emptied is the second half of one write.
    const writes = unexplained.filter((change) => change.created || this.bench.journal.before(change));
    const isShared = writes.length > Math.max(timesNamed(command.writes, changes[0].file), 1);
    const own = unexplained.length > 0 ? unexplained : changes;
    for (const change of own) {
      const evidence = (!isShared && evidenceOf(command, change)) || 'possible';
      this.claim(change, { actor, evidence }, { generated });
    }
    return own;
  }

  /**
   * A command that was merely running is the author only once every other agent has been heard from, since theirs may
   * be running still. An agent that stops cannot wait for that.
   */
  decide(stopping: Actor | undefined): void {
    const { journal, agents, ledger, originals } = this.bench;
    const { active } = agents;
    for (const change of journal.all.filter(({ claims }) => claims.length > 0)) {
      const [authors, previous] = [authorsOf(change), authorKey(change)];
      const keys = authors.map(agentKey);
      const others = active.filter(({ actor, startedAt }) => !keys.includes(agentKey(actor)) && startedAt < change.at);
      const isFinal = hasDirectClaim(change) || others.every(({ heardAt }) => heardAt >= change.at);
      if (!isFinal && !change.decided && !(stopping && keys.includes(agentKey(stopping)))) continue;
      const certain = isFinal && keys.length === 1 && change.claims.some(({ evidence }) => evidence !== 'possible');
      if (change.decided && certain === change.certain && !this.contested.delete(change)) continue;
      journal.update(change, { decided: true, certain });
      if (previous) ledger.reassign(change);
      else originals.noteEdit(change.file, journal.before(change));
    }
  }

  /** What a subagent leaves unchecked becomes its parent's. */
  passToParent(subagent: Actor): void {
    for (const change of this.bench.journal.all.filter((one) => isPending(one) || isMissed(one))) {
      const claims = change.claims.map((claim) =>
        agentKey(claim.actor) === agentKey(subagent)
          ? { ...claim, actor: { ...claim.actor, agent: undefined } }
          : claim,
      );
      this.bench.journal.update(change, { claims });
    }
  }

  /** Drops the changes that are checked or can no longer be claimed, unless an earlier one still needs them. */
  prune(): void {
    const { journal, agents } = this.bench;
    const earliestStart = Math.min(Date.now() - LONGEST_DELAY_MS, ...agents.active.map(({ startedAt }) => startedAt));
    const claimableFrom = Math.max(earliestStart - CLOCK_TICK_MS, Date.now() - MAX_SILENCE_MS);
    let isNeeded = false;
    for (const change of journal.all) {
      const isOver = change.checked === 'affected' && isByTool(change) && !isMissed(change);
      const isWanted = isPending(change) || isMissed(change) || (change.claims.length > 0 && !change.decided);
      const isOpen = !isOver && (isWanted || change.at >= claimableFrom);
      if (isOver || !(isOpen || isNeeded)) journal.remove(change);
      isNeeded ||= isOpen;
    }
    journal.mergeChecked();
  }

  private claim(change: Change, claim: Claim, fields: Partial<Change> = {}): void {
    const isSame = ({ actor, evidence }: Claim): boolean =>
      evidence === claim.evidence && agentKey(actor) === agentKey(claim.actor);
    if (change.claims.some(isSame)) return;
    if (change.decided) this.contested.add(change);
    this.bench.journal.update(change, { ...fields, claims: [...change.claims, claim] });
  }

  /** The changes that a file tool made. By the host's earlier text, another writer's part is told from the tool's. */
  private async changesOf({ path, before }: EditedFile, isUnknown: boolean, at: number): Promise<Change[]> {
    const { journal, workspace } = this.bench;
    const open = journal.of(path).filter((change) => !isByTool(change));
    if (before !== undefined) {
      const match = open.findLast((change) => normalized(journal.before(change)) === normalized(before));
      const isUnchanged = before === workspace.textOf(path);
      return match ? [match] : isUnchanged ? [] : [journal.add(path, before || undefined, at)];
    }
    // A formatter's change may follow the tool's.
    const recent = open.filter((change) => !isPersons(change) && change.at > at - LONGEST_DELAY_MS);
    if (open.length > 0 || !isUnknown) return recent.length > 0 ? recent : open.slice(-1);
    return [journal.add(path, await this.git.committedText(path), at)];
  }

  /** A new file that has most of a deleted one's lines was moved, and brings its errors along. */
  private findMoves(changes: readonly Change[]): void {
    const { journal, workspace, ledger } = this.bench;
    const deleted = changes
      .filter(({ file, created }) => !created && !workspace.entries.has(file))
      .map((change) => ({ file: change.file, text: journal.before(change) ?? '' }));
    for (const change of deleted.length > 0 ? changes.filter((one) => one.created && !one.movedFrom) : []) {
      const text = workspace.textOf(change.file) ?? '';
      const near = deleted.filter(
        ({ file }) => deleted.length <= MAX_COMPARED || basename(file) === basename(change.file),
      );
      const origin =
        deleted.find((old) => old.text === text) ?? near.slice(0, MAX_COMPARED).find((old) => isAlike(old.text, text));
      if (!origin) continue;
      journal.update(change, { movedFrom: origin.file, whole: false });
      journal.setBefore(change, origin.text);
      ledger.rename(origin.file, change.file);
      ledger.follow(change.file, origin.text, text);
    }
  }
}

function evidenceOf(command: Command, { file, at }: Change): Claim['evidence'] | undefined {
  const { text, writes, startedAt, notBefore, endedAt } = command;
  const earliest = Math.max(notBefore - CLOCK_TICK_MS, (startedAt ?? 0) - LONGEST_DELAY_MS);
  if (at < earliest || at > endedAt + CLOCK_TICK_MS) return undefined;
  const isTimely = startedAt !== undefined && at >= startedAt - USUAL_DELAY_MS;
  if (names(writes, file)) return isTimely || isUntimed(command) ? 'named' : 'possible';
  if (!writes.unknown) return undefined;
  return isTimely && text.includes(basename(file)) ? 'mentioned' : 'possible';
}

/** Without timing, a name is the best evidence there is. A command in the background has no end, and never qualifies. */
const isUntimed = ({ startedAt, endedAt }: Command): boolean => startedAt === undefined && endedAt !== Infinity;

function isAlike(old: string, text: string): boolean {
  const lines = new Set(linesOf(text));
  const oldLines = linesOf(old).filter((line) => line.trim());
  return oldLines.filter((line) => lines.has(line)).length * 2 >= Math.max(oldLines.length, 1);
}
