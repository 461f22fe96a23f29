import type { Finding } from '../../../contract/findings';
import { StateStore } from '../../../contract/state-store';
import { agentKey, budgetOf, type Actor, type AgentTask, type CheckReply, type CheckRequest } from '../protocol';
import { isWantedFinding } from '../wanted';
import { Agents } from './agents';
import { Authorship } from './authorship';
import { Intake, realPath, type Activity } from './intake';
import { authorsOf, isPending, Journal, type Change } from './journal';
import { Ledger, withRecipients } from './ledger';
import type { MemoryBudget } from './memory-budget';
import { Originals } from './originals';
import { Pool } from './pool';
import { dueFaults, report, type ReportPoint } from './report';
import { Scheduler, type Job } from './scheduler';
import { Selection, type Settings } from './selection';
import type { Snapshot } from './snapshot';
import { Watcher } from './watcher';
import type { Workbench } from './workbench';
import { Workspace, type FileChange } from './workspace';

export interface Asker {
  /** False once the hook is gone, and nothing can be told. */
  isAwaited(): boolean;
  send(reply: CheckReply): void;
}

/** Changes are read as they happen, which keeps two writers of one file apart. */
const SYNC_DELAY_MS = 15;
const QUIET_MS = 1500;
/** Other agents may change a file while its findings are being confirmed. */
const CONFIRMATION_ROUNDS = 3;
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
  private readonly project: string;
  /** The edits whose hooks are waiting. Where subagents have no ids, each call still gets its own file's findings. */
  private readonly awaitedEdits = new Set<Activity>();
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
    const point = this.pointOf(task, activity);
    if (task.kind === 'edit') this.awaitedEdits.add(activity);
    try {
      const late = !(await this.work(request, task, { activity, revision, point, deadline }));
      if (asker.isAwaited()) this.answer(request, task, { activity, revision, point, late }, asker);
    } finally {
      this.awaitedEdits.delete(activity);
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
      if (Date.now() - this.activeAt < QUIET_MS || this.awaitedEdits.size > 0) return;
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

  /** One reminder, and one more message if the agent's answer to it brought errors that it never heard of. */
  private pointOf(task: AgentTask, { movesOn }: Activity): ReportPoint {
    if (task.kind === 'subagent-start') return 'none';
    if (task.kind !== 'stop') return movesOn ? 'moving on' : 'news';
    const reminders = task.continued ? this.bench.agents.turnOf(task.actor).reminders : 0;
    return (['reminder', 'last call'] as const)[reminders] ?? 'none';
  }

  /** Checks the agent's changes and confirms what is to be told. False if time ran out. */
  private async work(
    { options }: CheckRequest,
    { kind, actor }: AgentTask,
    {
      activity,
      revision,
      point,
      deadline,
    }: { activity: Activity; revision: number; point: ReportPoint; deadline: number },
  ): Promise<boolean> {
    const { journal, ledger } = this.bench;
    const { scheduler } = this;
    if (kind === 'prompt' && options.warm) this.takeBaselines();
    const isOwn = (change: Change): boolean => authorsOf(change).some((author) => agentKey(author) === agentKey(actor));
    const ownChanges = (): Change[] => journal.all.filter((change) => isPending(change) && isOwn(change));
    let jobs =
      kind === 'edit'
        ? scheduler.check(activity.changes, 'file')
        : scheduler.check(point === 'news' ? activity.changes.filter(isPending) : ownChanges(), 'affected');
    // An edit may have fixed what another was told of, and the editor is to show that.
    const edited = new Set(activity.changes.map(({ file }) => ledger.nameOf(file)));
    const isOutdated = (one: Finding): boolean => !scheduler.isCurrent(one) && !edited.has(one.file);
    const outdated = kind === 'edit' ? [] : scheduler.verify(ledger.findings.filter(isOutdated));
    if (!options.warm) jobs.push(...outdated);

    // A checker that has outlasted one call's budget is not waited for again, except at the end.
    const isPrompt = ({ lane }: Job): boolean =>
      kind === 'stop' || Date.now() - (lane.busySince ?? Infinity) < options.budgetMs;
    let isOnTime = true;
    for (let round = 0; round < CONFIRMATION_ROUNDS; round++) {
      const due = dueFaults(ledger, actor, point).flat();
      const doubtful = due.filter(
        (one) => !scheduler.isConfirmed(one, revision) && !(round === 0 && edited.has(one.file)),
      );
      jobs.push(...scheduler.verify(doubtful));
      if (jobs.length === 0 && round > 0) break;
      const awaited = jobs.filter(isPrompt);
      if (!(await endsBy(allDone(awaited), deadline))) return false;
      isOnTime &&= awaited.length === jobs.length;
      jobs = [];
    }
    return isOnTime;
  }

  private answer(
    { options }: CheckRequest,
    { kind, actor, ...task }: AgentTask,
    { activity, revision, point, late }: { activity: Activity; revision: number; point: ReportPoint; late: boolean },
    asker: Asker,
  ): void {
    const { ledger, agents, workspace } = this.bench;
    const othersEdits = [...this.awaitedEdits].filter((other) => other !== activity && kind === 'edit');
    const reserved = new Set(othersEdits.flatMap(({ changes }) => changes.map(({ at }) => at)));
    for (const { at } of activity.changes) reserved.delete(at);
    const due = dueFaults(ledger, actor, point).filter((fault) =>
      fault.some(({ file, cause }) => workspace.entries.has(ledger.pathOf(file)) && !reserved.has(cause.time)),
    );
    const faults = due
      .map((fault) => fault.filter((finding) => this.scheduler.isConfirmed(finding, revision)))
      .filter((fault) => fault.length > 0);
    if (late && (kind === 'stop' || !options.warm))
      ledger.skipAgain(actor.session, 'some checks', 'they ran out of time.');
    const { reply, markTold } = report(ledger, faults, { actor, point, limit: options.maxFindings });
    // The editor is to be no later than the agent, and a kill in between is to repeat a finding rather than lose it.
    ledger.save();
    asker.send({ ...reply, late });
    if (kind !== 'subagent-start') markTold();
    if (!('continued' in task)) return;
    const ended = reply.findings === undefined;
    const reminders = task.continued ? agents.turnOf(actor).reminders : 0;
    agents.update(actor, { reminders: reminders + (ended ? 0 : 1), ended });
    if (ended && actor.agent !== undefined) this.passToParent(actor);
  }

  /** What a subagent leaves open becomes its parent's. */
  private passToParent(subagent: Actor): void {
    this.authorship.passToParent(subagent);
    this.bench.ledger.revise((finding) =>
      withRecipients(finding, (one) =>
        agentKey(one) === agentKey(subagent) ? { session: one.session, status: 'held' } : one,
      ),
    );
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

const allDone = (jobs: readonly Job[]): Promise<unknown> => Promise.all(jobs.map(({ done }) => done));

function endsBy(work: Promise<unknown>, deadline: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.max(deadline - Date.now(), 0), false);
    const end = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(end, end);
  });
}
