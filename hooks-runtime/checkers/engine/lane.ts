import { basename, dirname } from 'node:path';
import { UserError } from '../../../base/errors';
import type { Checker, CheckerSetup, FileEvent, ProjectChecker, RunningChecker } from '../checker';
import { groupsOf } from '../tools/process-groups';
import { cpuTimeOf, type ProcessUsage } from '../tools/process-table';
import { withRemedy } from '../../../contract/skip-reason';

export interface Assignment {
  checker: Checker;
  setup: CheckerSetup;
}

export type Started = RunningChecker | ProjectChecker;

/** Past this, as after a checkout, starting afresh is quicker than catching up. */
const MAX_EVENTS = 100;
/** A checker hangs if its processes do nothing for this long, or if a call outlasts its limit. */
const MAX_STILL_MS = 30_000;
const [MAX_FILE_CALL_MS, MAX_PROJECT_CALL_MS] = [90_000, 300_000];
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [30_000, 30 * 60_000];

export class Hang extends UserError {
  constructor() {
    super(withRemedy('it did not answer and was ended. It is tried again later.', 'run it by hand to see why.'));
  }
}

/** One checker for one part of a project, with a queue of its own, so that no checker waits for another. */
export class Lane {
  usedAt = 0;
  /** When the job that is running began. */
  busySince: number | undefined;
  megabytes = 0;
  private instance: { started: Started; abort: AbortController } | undefined;
  private events = new Map<string, FileEvent>();
  private mustRestart = false;
  private queue: Promise<unknown> = Promise.resolve();
  private jobs = 0;
  private call: { deadline: number; activeAt: number; cpuTime: string; giveUp: () => void } | undefined;
  private hangs = 0;
  private pausedUntil = 0;

  constructor(
    readonly assignment: Assignment,
    private readonly listFiles: () => Iterable<string>,
    /** Resolves when there is memory for the checker. */
    private readonly admit: (lane: Lane) => Promise<void>,
  ) {}

  get isRunning(): boolean {
    return this.instance !== undefined;
  }

  get isBusy(): boolean {
    return this.jobs > 0;
  }

  /** It has no job, and is not pausing after a hang. */
  get isFree(): boolean {
    return !this.isBusy && Date.now() >= this.pausedUntil;
  }

  get processGroups(): number[] {
    return this.instance ? groupsOf(this.instance.abort.signal) : [];
  }

  /** Runs a job after those before it. */
  enqueue<Result>(job: () => Promise<Result>): Promise<Result> {
    this.jobs++;
    const done = this.queue
      .then(() => {
        this.busySince = Date.now();
        return job();
      })
      .finally(() => {
        this.jobs--;
        this.busySince = undefined;
        this.usedAt = Date.now();
      });
    this.queue = done.catch(() => {});
    return done;
  }

  /** Within a job: asks the checker. One that dies or fails is started again, once. */
  async ask<Result>(question: (started: Started) => Promise<Result>, isRetry = false): Promise<Result> {
    if (Date.now() < this.pausedUntil) throw new Hang();
    if (this.mustRestart) this.stop();
    const { started } = this.instance ?? (await this.start());
    const events = [...this.events.values()];
    this.events.clear();
    try {
      if (events.length > 0) started.filesChanged?.(events);
      const readsProject = !('check' in started) || 'affectedBy' in started;
      const result = await this.watched(question(started), readsProject ? MAX_PROJECT_CALL_MS : MAX_FILE_CALL_MS);
      this.hangs = 0;
      return result;
    } catch (error) {
      if (error instanceof UserError) throw error;
      this.stop();
      if (isRetry) throw error;
      return this.ask(question, true);
    }
  }

  /** True if the change is one of the checker's config or packages. */
  notice({ file, kind }: FileEvent): boolean {
    const name = basename(basename(dirname(file)) === 'node_modules' ? dirname(file) : file);
    const configures = this.assignment.checker.configFiles?.test(name) === true;
    if (!this.instance) return configures;
    const isStillNew = kind === 'changed' && this.events.get(file)?.kind === 'created';
    const { started } = this.instance;
    const reloads = 'check' in started && started.reloads?.test(name) === true;
    this.mustRestart ||= (configures && !reloads) || this.events.size >= MAX_EVENTS;
    if (!this.mustRestart && !isStillNew) this.events.set(file, { file, kind });
    return configures;
  }

  /** Takes in what its processes use, where that is known, and ends a call that hangs. */
  observe(processes: ProcessUsage[] | undefined): void {
    if (processes) this.megabytes = processes.reduce((sum, { megabytes }) => sum + megabytes, 0);
    const { call } = this;
    if (!call) return;
    const cpuTime = processes && cpuTimeOf(processes);
    if (cpuTime !== call.cpuTime) Object.assign(call, { cpuTime: cpuTime ?? '', activeAt: Date.now() });
    if (Date.now() > Math.min(call.deadline, call.activeAt + MAX_STILL_MS)) call.giveUp();
  }

  stop(): void {
    this.instance?.abort.abort();
    this.instance = undefined;
    this.events.clear();
    this.mustRestart = false;
    this.megabytes = 0;
  }

  private async start(): Promise<{ started: Started }> {
    await this.admit(this);
    const abort = new AbortController();
    this.instance = { started: this.assignment.setup.start(abort.signal, { list: this.listFiles }), abort };
    return this.instance;
  }

  private watched<Result>(answer: Promise<Result>, limitMs: number): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      const giveUp = (): void => {
        this.pausedUntil = Date.now() + Math.min(FIRST_PAUSE_MS * 2 ** this.hangs++, LONGEST_PAUSE_MS);
        reject(new Hang());
        this.stop();
      };
      this.call = { deadline: Date.now() + limitMs, activeAt: Date.now(), cpuTime: '', giveUp };
      answer.then(resolve, reject);
    }).finally(() => (this.call = undefined));
  }
}
