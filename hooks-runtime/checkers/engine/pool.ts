import { setTimeout as sleep } from 'node:timers/promises';
import { Diagnoser } from './diagnoser';
import { Lane, type Assignment } from './lane';
import type { MemoryBudget } from './memory-budget';
import { readProcessTable } from '../tools/process-table';
import type { Workbench } from './workbench';

/** What a checker is taken to need until one of its kind has been measured. */
const ASSUMED_MEGABYTES = 200;
const ADMISSION_POLL_MS = 200;
/** Listing processes is costly, so checkers that have been idle a while are measured seldom. */
const [SETTLING_MS, RESTING_INTERVAL_MS] = [2000, 15_000];

/** A project's checkers, kept within the memory budget. */
export class Pool {
  private readonly diagnosers = new Map<string, Diagnoser>();
  /** The most that one instance of each checker has used. */
  private readonly peaks = new Map<string, number>();
  private readonly admitted = new Set<Lane>();
  private observedAt = 0;

  constructor(
    private readonly bench: Workbench,
    private readonly budget: MemoryBudget,
    private readonly scratchFolder: string,
  ) {}

  get all(): Diagnoser[] {
    return [...this.diagnosers.values()];
  }

  get(assignment: Assignment): Diagnoser {
    const key = JSON.stringify([assignment.checker.name, assignment.setup.key]);
    const known = this.diagnosers.get(key);
    if (known) return known;
    const lane = new Lane(
      assignment,
      () => this.bench.workspace.entries.keys(),
      (one) => this.admit(one),
    );
    const diagnoser = new Diagnoser(lane, this.bench, this.scratchFolder);
    this.diagnosers.set(key, diagnoser);
    return diagnoser;
  }

  /** Measures the checkers, which ends those that hang. */
  async observe(): Promise<void> {
    const isAtRest = ({ lane }: Diagnoser): boolean => !lane.isBusy && lane.usedAt + SETTLING_MS < this.observedAt;
    if (this.all.every(isAtRest) && Date.now() - this.observedAt < RESTING_INTERVAL_MS) return;
    this.observedAt = Date.now();
    const table = this.all.some(({ lane }) => lane.processGroups.length > 0) ? await readProcessTable() : () => [];
    for (const { lane, checker } of this.all) {
      lane.observe(table?.(lane.processGroups));
      if (!table) lane.megabytes = lane.processGroups.length > 0 ? ASSUMED_MEGABYTES : 0;
      if (!lane.isBusy) this.admitted.delete(lane);
      if (!lane.isBusy && lane.isRunning) {
        this.peaks.set(checker.name, Math.max(this.peaks.get(checker.name) ?? 0, lane.megabytes));
      }
    }
  }

  /** Ends the checkers that the budget has no room for. True if `wanted` more megabytes then fit. */
  evict(wanted = 0): boolean {
    const uses = this.all.map(({ lane }) => {
      const megabytes = Math.max(lane.megabytes, this.admitted.has(lane) ? this.estimate(lane) : 0);
      return { megabytes, usedAt: lane.usedAt, busy: lane.isBusy, end: () => lane.stop() };
    });
    return this.budget.settle(uses, wanted);
  }

  close(): void {
    for (const { lane } of this.all) lane.stop();
  }

  private estimate({ assignment }: Lane): number {
    return this.peaks.get(assignment.checker.name) ?? ASSUMED_MEGABYTES;
  }

  /** Only another instance of the same checker is ever waited for. */
  private async admit(lane: Lane): Promise<void> {
    const isSibling = (other: Lane): boolean =>
      other !== lane && other.isBusy && other.assignment.checker.name === lane.assignment.checker.name;
    while (!this.evict(this.estimate(lane)) && [...this.admitted].some(isSibling)) await sleep(ADMISSION_POLL_MS);
    this.admitted.add(lane);
  }
}
