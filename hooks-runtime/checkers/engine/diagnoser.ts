import { join, relative } from 'node:path';
import { isInside } from '../../../base/paths';
import type { Checker, Diagnostic, Source } from '../checker';
import type { PastState } from './journal';
import type { Lane } from './lane';
import { withProjectCopy } from './project-copy';
import { ResultCache, type Results } from './result-cache';
import type { Workbench } from './workbench';
import type { FileChange } from './workspace';

const NOW: PastState = new Map();
/** How often a whole-project run is made when files keep changing under it. */
const MAX_TRIES = 3;

export const concerns = (checker: Checker, file: string): boolean =>
  checker.reads(file) || checker.dependsOn?.(file) === true;

const sourcesOf = (state: PastState): Source[] => [...state].map(([file, text = '']) => ({ file, text }));

/** Gives a checker's diagnostics for the present or a past state, whether it takes texts or reads the disk. */
export class Diagnoser {
  /** Known once the checker has started. `file`: no file can break another. */
  scope: 'file' | 'imports' | 'project' | undefined;
  private cache: ResultCache;
  /** For each question in progress, the files that have changed under it, with their texts before. */
  private readonly disturbances = new Set<Map<string, string | undefined>>();

  constructor(
    readonly lane: Lane,
    private readonly bench: Workbench,
    private readonly scratchFolder: string,
  ) {
    this.cache = this.emptyCache();
  }

  get checker(): Checker {
    return this.lane.assignment.checker;
  }

  notice(change: FileChange): void {
    if (this.lane.notice(change)) this.cache = this.emptyCache();
    if (!concerns(this.checker, change.file)) return;
    this.cache.noticeChange(change.file, change.before);
    for (const changed of this.disturbances) if (!changed.has(change.file)) changed.set(change.file, change.before);
  }

  forgetPast(): void {
    this.cache.forgetPast();
  }

  async learnScope(): Promise<NonNullable<Diagnoser['scope']>> {
    return (this.scope ??= await this.lane.ask(async (started) =>
      'check' in started ? (started.affectedBy ? 'imports' : 'file') : 'project',
    ));
  }

  /** The files that may have gained a diagnostic since a state. */
  async affectedSince(state: PastState): Promise<string[]> {
    const scope = await this.learnScope();
    if (scope === 'project') return [...(await this.diagnose([])).keys()];
    if (scope === 'file') return [];
    return this.lane.ask(async (started) => ('check' in started && started.affectedBy?.(sourcesOf(state))) || []);
  }

  /** The targets' texts are those of the state. A file that is missing from the results has no diagnostics. */
  async diagnose(targets: readonly Source[], state = NOW): Promise<Results> {
    const isWhole = (await this.learnScope()) === 'project';
    for (let tries = 1; ; tries++) {
      const { revision } = this.bench.workspace;
      const known = this.cache.find(state, state === NOW ? revision : 0);
      const fits = ({ file, text }: Source): boolean =>
        text === (state.has(file) ? state.get(file) : this.bench.workspace.textOf(file));
      const missing = targets.filter((target) => !known?.has(target.file) || !fits(target));
      if (known && (isWhole || missing.length === 0)) return known;

      const changed = new Map<string, string | undefined>();
      this.disturbances.add(changed);
      try {
        const results = new Map([...(known ?? []), ...(await this.run(missing, state, changed))]);
        if (isWhole) await this.bench.sync();
        if (changed.size === 0 && targets.every(fits))
          this.cache.add(state, state !== NOW ? 0 : isWhole ? this.bench.workspace.revision : revision, results);
        if (changed.size === 0 || !isWhole || state !== NOW || tries === MAX_TRIES) return results;
      } finally {
        this.disturbances.delete(changed);
      }
    }
  }

  private run(targets: readonly Source[], state: PastState, changed: PastState): Promise<Results> {
    return this.lane.ask(async (started): Promise<Results> => {
      if ('check' in started) {
        const lists = await started.check(targets, sourcesOf(state));
        return new Map(targets.map(({ file }, index) => [file, lists[index] ?? []]));
      }
      if (state === NOW) return started.checkProject();
      const { project } = this.bench.selection.settings.places;
      // What changes while the copy is made is put back in it too.
      const fullState = (): Promise<PastState> => this.bench.sync().then(() => new Map([...changed, ...state]));
      return withProjectCopy({ project, scratchFolder: this.scratchFolder }, fullState, async (inCopy, root) =>
        fromCopy(await started.checkProject(inCopy), inCopy(root), root),
      );
    });
  }

  private emptyCache(): ResultCache {
    return new ResultCache((file) => this.bench.workspace.textOf(file));
  }
}

function fromCopy(found: Map<string, Diagnostic[]>, copy: string, root: string): Results {
  return new Map(
    [...found].map(([file, diagnostics]) => [
      isInside(copy, file) ? join(root, relative(copy, file)) : file,
      diagnostics.map((one) => ({ ...one, message: one.message.replaceAll(copy, root) })),
    ]),
  );
}
