import type { Diagnostic, Skipped } from '../checker';
import type { PastState } from './journal';

export type Results = Map<string, Diagnostic[] | Skipped>;

interface Run {
  /** How the project differed from today's when the results were made. */
  state: Map<string, string | undefined>;
  revision: number;
  results: Results;
}

const MAX_RUNS = 4;
const MAX_DIFFERENCES = 400;

/** A checker's recent results, each for one state of the project. One edit's result is the next edit's baseline. */
export class ResultCache {
  private runs: Run[] = [];

  constructor(private readonly textOf: (file: string) => string | undefined) {}

  noticeChange(file: string, before: string | undefined): void {
    for (const { state } of this.runs) if (!state.has(file)) state.set(file, before);
    this.runs = this.runs.filter(({ state }) => state.size <= MAX_DIFFERENCES);
  }

  /** With a revision, only what was found since: files that nobody tracks may matter too. */
  find(state: PastState, revision = 0): Results | undefined {
    return this.runs.findLast((run) => run.revision >= revision && this.isSame(run.state, state))?.results;
  }

  /** The first run stays, as the likeliest to be of the turn's start. */
  add(state: PastState, revision: number, results: Results): void {
    this.runs = [
      ...this.runs.filter((run) => !this.isSame(run.state, state)),
      { state: new Map(state), revision, results },
    ];
    if (this.runs.length > MAX_RUNS) this.runs.splice(1, 1);
  }

  /** At the start of a turn, only the present matters. */
  forgetPast(): void {
    this.runs = this.runs.filter(({ state }) => this.isSame(state, new Map()));
  }

  private isSame(a: PastState, b: PastState): boolean {
    const textIn = (state: PastState, file: string): string | undefined =>
      state.has(file) ? state.get(file) : this.textOf(file);
    return [...a.keys(), ...b.keys()].every((file) => textIn(a, file) === textIn(b, file));
  }
}
