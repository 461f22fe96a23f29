import { basename, dirname } from 'node:path';
import type { Checker, CheckerSetup, Diagnostic, FileEvent, ProjectChecker, RunningChecker, Source } from '../checker';

export interface Assignment {
  checker: Checker;
  setup: CheckerSetup;
}

interface Instance {
  checker: Checker;
  running: RunningChecker;
  abort: AbortController;
  /** The last result for each file, kept while no other file changes. It is the next edit's baseline. */
  results: Map<string, { text: string; diagnostics: Diagnostic[] }>;
}

const MAX_INSTANCES = 12;
/** Past this, as after a checkout, starting afresh is quicker than catching up. */
const MAX_EVENTS = 100;
const CHECK_TIMEOUT_MS = 90_000;

export const keyOf = ({ checker, setup }: Assignment): string => JSON.stringify([checker.name, setup.key]);

function asRunning(started: RunningChecker | ProjectChecker): RunningChecker {
  if ('check' in started) return started;
  return {
    diskOnly: true,
    check: (targets) => started.checkProject().then((found) => targets.map(({ file }) => found.get(file) ?? [])),
    filesChanged: (events) => started.filesChanged?.(events),
  };
}

/** The running checkers, least recently used first. */
export class Pool {
  private readonly instances = new Map<string, Instance>();
  private closed = false;

  constructor(private readonly listFiles: () => Iterable<string>) {}

  /** A checker that has died since its last use is started again, once. */
  async check(assignment: Assignment, targets: readonly Source[], overlay: readonly Source[]): Promise<Diagnostic[][]> {
    const key = keyOf(assignment);
    const wasRunning = this.instances.has(key);
    const { running, abort, results } = this.instance(assignment);
    const timer = setTimeout(() => abort.abort(), CHECK_TIMEOUT_MS);
    try {
      const lists = (await running.check(targets, overlay)).map((list) => (Array.isArray(list) ? list : []));
      if (overlay.length === 0) {
        targets.forEach(({ file, text }, index) => results.set(file, { text, diagnostics: lists[index] ?? [] }));
      }
      return lists;
    } catch (error) {
      if (abort.signal.aborted) throw new Error(`it took over ${CHECK_TIMEOUT_MS / 1000} s`, { cause: error });
      this.stop(key);
      if (!wasRunning) throw error;
      return await this.check(assignment, targets, overlay);
    } finally {
      clearTimeout(timer);
      if (abort.signal.aborted && this.instances.get(key)?.abort === abort) this.stop(key);
    }
  }

  remembered(assignment: Assignment, { file, text }: Source): Diagnostic[] | undefined {
    const result = this.instances.get(keyOf(assignment))?.results.get(file);
    return result?.text === text ? result.diagnostics : undefined;
  }

  isDiskOnly(assignment: Assignment): boolean {
    return this.instance(assignment).running.diskOnly === true;
  }

  filesChanged(events: readonly FileEvent[]): void {
    if (events.length === 0) return;
    const names = events.map(({ file }) => basename(basename(dirname(file)) === 'node_modules' ? dirname(file) : file));
    for (const [key, { checker, running, results }] of this.instances) {
      if (events.length > MAX_EVENTS || names.some((name) => checker.configFiles?.test(name))) this.stop(key);
      else running.filesChanged?.(events);
      for (const file of results.keys()) if (events.length > 1 || events[0]?.file !== file) results.delete(file);
    }
  }

  /** Call between checks. */
  trim(): void {
    for (const key of [...this.instances.keys()].slice(0, -MAX_INSTANCES)) this.stop(key);
  }

  close(): void {
    this.closed = true;
    for (const key of this.instances.keys()) this.stop(key);
  }

  private instance(assignment: Assignment): Instance {
    if (this.closed) throw new Error('it ran out of time');
    const key = keyOf(assignment);
    const abort = new AbortController();
    const instance: Instance = this.instances.get(key) ?? {
      checker: assignment.checker,
      running: asRunning(assignment.setup.start(abort.signal, { list: this.listFiles })),
      abort,
      results: new Map(),
    };
    this.instances.delete(key);
    this.instances.set(key, instance);
    return instance;
  }

  private stop(key: string): void {
    this.instances.get(key)?.abort.abort();
    this.instances.delete(key);
  }
}
