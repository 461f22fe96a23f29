import { setImmediate as breathe } from 'node:timers/promises';
import { errorMessage, UserError } from '../../../base/errors';
import { groupBy } from '../../../base/group-by';
import { findingStamp, type Finding } from '../../../contract/findings';
import type { Checker } from '../checker';
import { concerns, type Diagnoser } from './diagnoser';
import { Examination } from './examination';
import { authorsOf, isMissed, type Change, type Depth } from './journal';
import { Hang, type Lane } from './lane';
import { recipientsOf } from './ledger';
import type { Pool } from './pool';
import type { Workbench } from './workbench';

/** Work for one checker. It never fails: what goes wrong is noted as skipped. */
export interface Job {
  lane: Lane;
  done: Promise<void>;
}

export const allDone = (jobs: readonly Job[]): Promise<unknown> => Promise.all(jobs.map(({ done }) => done));

/** What a job looks for, and who is to hear if it cannot. */
interface Order {
  /** The id of the first change in question. */
  since: number;
  sessions: string[];
}

/** Keeps one request to a checker short, so that an edit can get in between two. */
const FILES_AT_ONCE = 100;
const MAX_AFFECTED = 5000;

/** Hands changes and open findings to the checkers that they concern. */
export class Scheduler {
  private readonly running = new Map<Change, { depth: Depth; jobs: Job[] }>();
  /** The workspace's revision at which each checker last saw each file that has findings. */
  private readonly confirmedAt = new Map<string, number>();

  constructor(
    private readonly bench: Workbench,
    private readonly pool: Pool,
  ) {}

  /** Gives also the jobs already under way for these changes. */
  check(changes: readonly Change[], depth: Depth): Job[] {
    const isEnough = (reached: Depth | undefined): boolean => reached === depth || reached === 'affected';
    const wanted = changes.filter(({ checked }) => !isEnough(checked));
    const fresh = wanted.filter((change) => !isEnough(this.running.get(change)?.depth));
    const jobsOf = new Map(fresh.map((change): [Change, Job[]] => [change, []]));
    for (const checker of fresh.length > 0 ? this.bench.selection.checkers : []) {
      const concerned = fresh.filter(({ file }) => (depth === 'file' ? checker.reads(file) : concerns(checker, file)));
      const located = groupBy(concerned, (one) =>
        this.locate(checker, one.file, this.isTarget(checker, one) ? orderOf([one]).sessions : []),
      );
      for (const [diagnoser, group] of located) {
        if (!diagnoser) continue;
        // Another part of the project may have changed first, and this part may depend on it.
        const order = { ...orderOf(group), since: orderOf(concerned).since };
        const job = this.changesJob(diagnoser, group, depth, order);
        for (const change of group) jobsOf.get(change)?.push(job);
      }
    }
    for (const [change, jobs] of jobsOf) this.track(change, { depth, jobs });
    return [...new Set(wanted.flatMap((change) => this.running.get(change)?.jobs ?? []))];
  }

  /** Hands a checker that hung the changes that it missed, once its pause is over. No hook waits for that. */
  catchUp(): void {
    const { journal, selection } = this.bench;
    const missed = journal.all.filter(isMissed);
    for (const name of new Set(missed.flatMap(({ missedBy = [] }) => missedBy))) {
      const checker = selection.checkers.find((one) => one.name === name);
      const own = missed.filter(({ missedBy }) => missedBy?.includes(name));
      for (const [diagnoser, group] of groupBy(own, ({ file }) => checker && this.locate(checker, file, []))) {
        if (!diagnoser) this.noteMissed(group, name, false);
        else if (diagnoser.lane.isFree) this.changesJob(diagnoser, group, 'affected', orderOf(group));
      }
    }
  }

  /** Moves or clears open findings. `onlyRunning`: no checker is started for it. */
  verify(findings: readonly Finding[], onlyRunning = false): Job[] {
    const { ledger, selection, workspace, journal, agents } = this.bench;
    const lastHeardAll = Math.min(...agents.active.map(({ heardAt }) => heardAt));
    const isExplained = ({ decided, at }: Change): boolean => decided === true || at <= lastHeardAll;
    return groupBy(findings, ({ checker }) => checker).flatMap(([name, open]) => {
      const order = { since: Infinity, sessions: open.flatMap(recipientsOf).map(({ session }) => session) };
      const located = groupBy([...new Set(open.map(({ file }) => ledger.pathOf(file)))], (file) => {
        const checker = selection.checkersFor(file).find((candidate) => candidate.name === name);
        if (checker && workspace.entries.has(file)) return this.locate(checker, file, order.sessions);
        // A command that is yet to be reported may have moved it.
        if (!checker || journal.of(file).every(isExplained)) this.clear(file, name);
        return undefined;
      });
      return located.flatMap(([diagnoser, files]) =>
        diagnoser && (!onlyRunning || diagnoser.lane.isRunning)
          ? this.job(diagnoser, order, () => this.examine(diagnoser, files, order))
          : [],
      );
    });
  }

  /** Has a whole-project checker run, so that its result is the baseline of the next edit. */
  takeBaseline(diagnoser: Diagnoser): Job {
    return this.job(diagnoser, { since: Infinity, sessions: [] }, async () => {
      await diagnoser.lane.enqueue(() => diagnoser.diagnose([]).then(() => diagnoser.forgetPast()));
    });
  }

  /** Whether the finding was seen at this revision or later, and its files have not changed since. */
  isConfirmed(finding: Finding, revision: number): boolean {
    return this.isCurrent(finding) && (this.confirmedAt.get(`${finding.checker} ${finding.file}`) ?? -1) >= revision;
  }

  isCurrent(finding: Finding): boolean {
    const { selection, workspace } = this.bench;
    return finding.stamp === findingStamp(selection.settings.places.project, finding, workspace.stampOf);
  }

  /** Undefined where the checker does not or cannot run. The sessions are told of the latter. */
  locate(checker: Checker, file: string, sessions: readonly string[]): Diagnoser | undefined {
    const { workspace, selection, ledger } = this.bench;
    const { places, trusted, env } = selection.settings;
    try {
      const setup = checker.locate(file, { project: places.project, trusted, env });
      if (setup && workspace.entries.has(file) && workspace.textOf(file) === undefined) {
        throw new UserError(`${ledger.nameOf(file)} is over 1 MB, unreadable or not UTF-8.`);
      }
      if (!setup) this.clear(file, checker.name);
      return setup && this.pool.get({ checker, setup });
    } catch (error) {
      this.skip(checker, sessions, error);
      this.clear(file, checker.name, ({ lineHash }) => lineHash === '');
      return undefined;
    }
  }

  private isTarget(checker: Checker, { file, generated }: Pick<Change, 'file' | 'generated'>): boolean {
    const { workspace, selection } = this.bench;
    return (
      !generated && workspace.entries.has(file) && selection.checkersFor(file).some(({ name }) => name === checker.name)
    );
  }

  private track(change: Change, run: { depth: Depth; jobs: Job[] }): void {
    this.running.set(change, run);
    void allDone(run.jobs).then(() => {
      if (change.checked !== 'affected') this.bench.journal.update(change, { checked: run.depth });
      if (this.running.get(change) === run) this.running.delete(change);
    });
  }

  private job(diagnoser: Diagnoser, { sessions }: Order, work: () => Promise<void>): Job {
    const done = work()
      .catch((error: unknown) => this.skip(diagnoser.checker, sessions, error))
      .then(() => this.bench.ledger.save());
    return { lane: diagnoser.lane, done };
  }

  private changesJob(diagnoser: Diagnoser, changes: Change[], depth: Depth, order: Order): Job {
    return this.job(diagnoser, order, async () => {
      try {
        await this.checkChanges(diagnoser, changes, depth, order);
        this.noteMissed(changes, diagnoser.checker.name, false);
      } catch (error) {
        this.noteMissed(changes, diagnoser.checker.name, error instanceof Hang);
        throw error;
      }
    });
  }

  private noteMissed(changes: readonly Change[], name: string, hasHung: boolean): void {
    for (const change of changes.filter(({ missedBy = [] }) => missedBy.includes(name) !== hasHung)) {
      const others = change.missedBy?.filter((other) => other !== name) ?? [];
      this.bench.journal.update(change, { missedBy: hasHung ? [...others, name] : others });
    }
  }

  private async checkChanges(diagnoser: Diagnoser, changes: Change[], depth: Depth, order: Order): Promise<void> {
    const { checker, lane } = diagnoser;
    const earlier = this.bench.journal.stateBefore(changes);
    const scope = diagnoser.scope ?? (await lane.enqueue(() => diagnoser.learnScope()));
    // One edit may have broken a file that another wrote, and that was checked by itself.
    const again = depth === 'affected' && scope !== 'file' && earlier.size > 1;
    const isUnseen = ({ checked, missedBy }: Change): boolean => !checked || missedBy?.includes(checker.name) === true;
    const own = changes.filter((change) => (again || isUnseen(change)) && this.isTarget(checker, change));
    const files = new Set(own.map(({ file }) => file));
    const looksFurther = scope === 'project' || (scope === 'imports' && depth === 'affected');
    const found = looksFurther ? await lane.enqueue(() => diagnoser.affectedSince(earlier)) : [];
    const affected = [...new Set(found)].filter((file) => !files.has(file) && this.isTarget(checker, { file }));
    if (affected.length > MAX_AFFECTED) {
      const reason = `a change affects ${affected.length} files, and only ${MAX_AFFECTED} are checked. Run ${checker.name} for the rest.`;
      this.skip(checker, order.sessions, new UserError(reason));
    }
    const homes = new Map<string, Diagnoser | undefined>();
    for (const file of [...files, ...affected.slice(0, MAX_AFFECTED)]) {
      homes.set(file, files.has(file) || scope === 'project' ? diagnoser : this.locate(checker, file, order.sessions));
      if (homes.size % FILES_AT_ONCE === 0) await breathe();
    }
    const groups = groupBy([...homes.keys()], (file) => homes.get(file));
    await Promise.all(groups.map(async ([other, targets]) => other && this.examine(other, targets, order)));
  }

  private async examine(diagnoser: Diagnoser, files: readonly string[], { since, sessions }: Order): Promise<void> {
    const { workspace, ledger } = this.bench;
    const size = diagnoser.scope === 'project' ? files.length : FILES_AT_ONCE;
    for (let start = 0; start < files.length; start += size) {
      await diagnoser.lane.enqueue(async () => {
        const { revision } = workspace;
        const batch = files.slice(start, start + size).filter((file) => workspace.entries.has(file));
        const { confirmed, skipped } = await new Examination(this.bench, diagnoser, since).run(batch);
        for (const file of confirmed)
          this.confirmedAt.set(`${diagnoser.checker.name} ${ledger.nameOf(file)}`, revision);
        for (const reason of skipped) this.skip(diagnoser.checker, sessions, new UserError(reason));
      });
    }
  }

  private clear(file: string, checker: string, isGone = (_finding: Finding): boolean => true): void {
    const { ledger } = this.bench;
    ledger.set(
      file,
      ledger.findingsIn(file).filter((finding) => finding.checker !== checker || !isGone(finding)),
    );
  }

  private skip({ name }: Checker, sessions: readonly string[], error: unknown): void {
    const reason = error instanceof UserError ? error.message : `it failed: ${errorMessage(error)}`;
    for (const session of new Set(sessions)) this.bench.ledger.skip(session, name, reason);
  }
}

/** Of changes in the journal's order. */
function orderOf(changes: readonly Change[]): Order {
  return { since: changes[0]?.id ?? Infinity, sessions: changes.flatMap(authorsOf).map(({ session }) => session) };
}
