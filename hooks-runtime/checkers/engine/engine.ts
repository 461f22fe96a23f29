import { StateStore } from '../../../contract/state-store';
import { budgetOf, type CheckRequest } from '../protocol';
import { isWantedFinding } from '../wanted';
import { Agents } from './agents';
import { Authorship } from './authorship';
import { Intake, realPath } from './intake';
import { isPending, Journal } from './journal';
import { Ledger } from './ledger';
import type { MemoryBudget } from './memory-budget';
import { Originals } from './originals';
import { Pool } from './pool';
import { endsBy, Responder, type Asker } from './responder';
import { allDone, Scheduler } from './scheduler';
import { Selection, type Settings } from './selection';
import type { Snapshot } from './snapshot';
import { Watcher } from './watcher';
import type { Workbench } from './workbench';
import { Workspace, type FileChange } from './workspace';

/** Changes are read as they happen, which keeps two writers of one file apart. */
const SYNC_DELAY_MS = 15;
const QUIET_MS = 1500;
/** Up to this many files, each prompt also compares them all: a network drive reports no changes made elsewhere. */
const CHEAP_WALK_FILES = 3000;

/** Does one project's checks. Events are taken in one at a time; the checkers then work side by side. */
export class Engine {
  private readonly bench: Workbench;
  private readonly watcher: Watcher;
  private readonly authorship: Authorship;
  private readonly intake: Intake;
  private readonly pool: Pool;
  private readonly scheduler: Scheduler;
  private readonly responder: Responder;
  private readonly project: string;
  private queue: Promise<unknown> = Promise.resolve();
  private syncTimer: NodeJS.Timeout | undefined;
  private activeAt = Date.now();
  private verifiedRevision = 0;
  private isMaintaining = false;
  private hasTakenBaselines = false;

  constructor(first: CheckRequest, snapshot: Snapshot, budget: MemoryBudget, scratchFolder: string) {
    const project = (this.project = realPath(first.places.project));
    const selection = new Selection(this.settingsOf(first));
    const { places } = selection.settings;
    const markerFolder = (): string => StateStore.of(places, this.bench.ledger.trusted).create();
    this.watcher = new Watcher(project, markerFolder, () => this.syncSoon());
    // Nobody wants their whole home folder read.
    const roots = project === realPath(places.home) ? [] : [project];
    if (roots.length === 0) this.watcher.close();
    const workspace = new Workspace(snapshot, this.watcher, roots, (change) => this.notice(change));
    workspace.track(selection);
    this.bench = {
      workspace,
      selection,
      journal: new Journal(snapshot),
      agents: new Agents(snapshot),
      ledger: new Ledger(places),
      originals: new Originals(snapshot),
      sync: () => this.inTurn(() => workspace.update([])),
    };
    this.authorship = new Authorship(this.bench);
    this.intake = new Intake(this.bench, this.authorship);
    this.pool = new Pool(this.bench, budget, scratchFolder);
    this.scheduler = new Scheduler(this.bench, this.pool);
    this.responder = new Responder(this.bench, this.scheduler, this.authorship);
  }

  get hasOpenTurn(): boolean {
    return this.bench.agents.active.length > 0;
  }

  get isBusy(): boolean {
    return this.pool.all.some(({ lane }) => lane.isBusy) || this.bench.journal.all.some(isPending);
  }

  /** Answers when the work is done or its budget is spent. Work that is left goes on, and a later answer reports it. */
  async handle(request: CheckRequest, asker: Asker): Promise<void> {
    const { task } = request;
    const deadline = Math.max(request.at, Date.now() - 2000) + budgetOf(request);
    if (task.kind === 'recheck') {
      const late = !(await endsBy(this.recheck(task.saved), deadline));
      return asker.send({ late, metrics: { findingsTold: 0, findingsOpen: 0 } });
    }
    const taken = this.inTurn(async () => {
      this.adopt(request);
      return { activity: await this.intake.take(task, request.at), revision: this.bench.workspace.revision };
    });
    // Only a first walk or git can take long, and the request must stay on disk until it is taken in.
    if (!(await endsBy(taken, deadline + 1000))) {
      const skipped = task.kind === 'stop' ? 'Hookwright skipped some checks: they ran out of time.' : undefined;
      asker.send({ skipped, late: true, metrics: { findingsTold: 0, findingsOpen: 0 } });
      await taken;
      return;
    }
    const { activity, revision } = await taken;
    if (task.kind === 'prompt' && request.options.warm) this.takeBaselines();
    try {
      await this.responder.respond({ task, options: request.options, activity, revision, deadline }, asker);
    } finally {
      this.activeAt = Date.now();
      this.bench.ledger.save();
    }
  }

  /** Call regularly. Watches over the checkers, and uses a pause in the agents' work to look for broken callers. */
  async maintain(): Promise<void> {
    if (this.isMaintaining) return;
    this.isMaintaining = true;
    await this.pool.observe();
    this.pool.evict();
    const { journal, ledger, workspace } = this.bench;
    void this.inTurn(async () => {
      this.isMaintaining = false;
      this.authorship.decide(undefined);
      this.authorship.prune();
      this.scheduler.catchUp();
      if (Date.now() - this.activeAt < QUIET_MS || this.responder.hasWaitingEdits) return;
      this.scheduler.check(journal.all.filter(isPending), 'affected');
      if (this.verifiedRevision === workspace.revision || this.pool.all.some(({ lane }) => lane.isBusy)) return;
      const revision = (this.verifiedRevision = workspace.revision);
      const jobs = this.scheduler.verify(
        ledger.findings.filter((one) => !this.scheduler.isConfirmed(one, revision)),
        true,
      );
      ledger.save();
      // A checker that writes into the project must not call for its own next run.
      if (jobs.length > 0) void allDone(jobs).then(() => (this.verifiedRevision = workspace.revision));
    });
  }

  close(): void {
    this.pool.close();
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  private syncSoon(): void {
    if (this.syncTimer) return;
    this.syncTimer = setTimeout(() => {
      void this.inTurn(() => this.bench.workspace.update([], { upToNow: false })).catch(() => {});
      this.syncTimer = undefined;
    }, SYNC_DELAY_MS);
  }

  private notice(change: FileChange): void {
    const { journal, originals, ledger, selection } = this.bench;
    for (const diagnoser of this.pool.all) diagnoser.notice(change);
    if (selection.tracking(change.file) !== 'text') return;
    this.activeAt = Date.now();
    journal.notice(change);
    originals.notice(change);
    ledger.notice(change);
  }

  private settingsOf({ places, trusted, env, options }: CheckRequest): Settings {
    return { places: { ...places, project: this.project }, trusted, env, options };
  }

  private adopt(request: CheckRequest): void {
    const { bench } = this;
    const [settings, old] = [this.settingsOf(request), bench.selection];
    const isNew = JSON.stringify(settings) !== JSON.stringify(old.settings);
    if (isNew) bench.selection = new Selection(settings);
    if (bench.selection.trackingKey !== old.trackingKey) bench.workspace.track(bench.selection);
    if (request.task.kind === 'prompt' && bench.workspace.entries.size < CHEAP_WALK_FILES) {
      bench.workspace.track(bench.selection);
    }
    bench.ledger.trusted = settings.trusted;
    if (!bench.ledger.reload() && !isNew) return;
    bench.ledger.revise((one) => (isWantedFinding(one, settings.options, settings.places) ? one : undefined));
  }

  /** The editor's PATH and trust may differ from the agent's, whose findings it asks about, so the settings stay. */
  private async recheck(saved: string[]): Promise<void> {
    const { ledger, workspace } = this.bench;
    await this.inTurn(async () => {
      ledger.reload();
      await workspace.update(ledger.findings.map(({ file }) => ledger.pathOf(file)));
      this.authorship.disown(saved.map(realPath));
    });
    await allDone(
      this.scheduler.verify(ledger.findings.filter((one) => saved.length > 0 || !this.scheduler.isCurrent(one))),
    );
    ledger.save();
  }

  /** Whole-project checkers run at a prompt: the first time, one of each kind, and later those that are warm. */
  private takeBaselines(): void {
    const { selection, workspace } = this.bench;
    const known = this.pool.all.filter(({ scope, lane }) => scope === 'project' && lane.isRunning && !lane.isBusy);
    const kinds = this.hasTakenBaselines ? [] : selection.checkers.filter(({ wholeProject }) => wholeProject);
    this.hasTakenBaselines = true;
    const first = kinds.flatMap((checker) => {
      const file = [...workspace.entries.keys()].find((candidate) => checker.reads(candidate));
      return (file && this.scheduler.locate(checker, file, [])) || [];
    });
    for (const diagnoser of new Set([...known, ...first])) this.scheduler.takeBaseline(diagnoser);
  }
}
