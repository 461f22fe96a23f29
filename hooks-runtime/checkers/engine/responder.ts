import type { Finding } from '../../../contract/findings';
import type { CheckOptions } from '../options';
import { agentKey, type Actor, type AgentTask, type CheckReply } from '../protocol';
import type { Authorship } from './authorship';
import type { Activity } from './intake';
import { authorsOf, isPending, type Change } from './journal';
import { withRecipients } from './ledger';
import { dueFaults, report, type ReportPoint } from './report';
import { allDone, type Job, type Scheduler } from './scheduler';
import type { Workbench } from './workbench';

export interface Asker {
  /** False once the hook is gone, and nothing can be told. */
  isAwaited(): boolean;
  send(reply: CheckReply): void;
}

/** An agent's event that has been taken in, and whose hook waits for the answer. */
interface Call {
  task: AgentTask;
  options: CheckOptions;
  activity: Activity;
  /** The workspace's, when it was taken in. Nothing older may be told. */
  revision: number;
  deadline: number;
}

/** Other agents may change a file while its findings are being confirmed. */
const CONFIRMATION_ROUNDS = 3;

/** Answers an agent's event: has its changes checked, waits as long as it may, and tells what is due. */
export class Responder {
  /** The edits whose hooks are waiting. Where subagents have no ids, each call still gets its own file's findings. */
  private readonly awaitedEdits = new Set<Activity>();

  constructor(
    private readonly bench: Workbench,
    private readonly scheduler: Scheduler,
    private readonly authorship: Authorship,
  ) {}

  get hasWaitingEdits(): boolean {
    return this.awaitedEdits.size > 0;
  }

  async respond(call: Call, asker: Asker): Promise<void> {
    const { task, activity } = call;
    const point = this.pointOf(task, activity);
    if (task.kind === 'edit') this.awaitedEdits.add(activity);
    try {
      const late = !(await this.work(call, point));
      if (asker.isAwaited()) this.answer(call, point, late, asker);
    } finally {
      this.awaitedEdits.delete(activity);
    }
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
    { task: { kind, actor }, options, activity, revision, deadline }: Call,
    point: ReportPoint,
  ): Promise<boolean> {
    const { journal, ledger } = this.bench;
    const { scheduler } = this;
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

  private answer({ task, options, activity, revision }: Call, point: ReportPoint, late: boolean, asker: Asker): void {
    const { kind, actor } = task;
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
    if (task.kind !== 'stop') return;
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
}

export function endsBy(work: Promise<unknown>, deadline: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.max(deadline - Date.now(), 0), false);
    const end = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(end, end);
  });
}
