import { EventEmitter, once } from 'node:events';
import type { ServerDiagnostic } from './language-server';

/** A server may publish in steps, such as syntax and then types. */
const SETTLE_MS = 150;
const PATIENCE_MS = 30_000;
/** A server may keep quiet about a clean file. One that names no versions may also when the diagnostics stay the same. */
const SILENCE_MS = 3000;
/** One that is silent and uses no processor time for this long has finished. */
const REST_MS = 1000;

type Heard = 'news' | 'rest' | 'nothing';

interface Publication {
  diagnostics: ServerDiagnostic[];
  /** The latest version that we had sent, of any file, where the server names none. */
  version: number;
}

/** What a language server has published, and whether it has finished. */
export class PushedDiagnostics {
  private readonly published = new Map<string, Publication>();
  private readonly working = new Set<unknown>();
  private readonly news = new EventEmitter();
  private newsCount = 0;
  private namesVersions = false;

  /** `cpuTime` gives what changes whenever the server works, or undefined where that is not known. */
  constructor(private readonly cpuTime: () => Promise<string | undefined>) {}

  publish(file: string, diagnostics: ServerDiagnostic[], version: number | undefined, latest: number): void {
    this.namesVersions ||= version !== undefined;
    this.published.set(file, { diagnostics, version: version ?? (this.namesVersions ? 0 : latest) });
    this.announce();
  }

  progress(token: unknown, kind: string): void {
    if (kind === 'begin') this.working.add(token);
    if (kind === 'end') this.working.delete(token);
    if (kind !== 'report') this.announce();
  }

  /** Resolves once the server has published anything, or has come to rest without. */
  async first(signal: AbortSignal): Promise<void> {
    while (this.published.size === 0 && !signal.aborted) {
      if ((await this.newsOrRest()) === 'rest') return;
    }
  }

  all(): [file: string, diagnostics: ServerDiagnostic[]][] {
    return [...this.published].map(([file, { diagnostics }]) => [file, diagnostics]);
  }

  /** The diagnostics of files as of at least the given versions. Undefined for one that the server did not answer for. */
  async of(versions: readonly [file: string, version: number][]): Promise<(ServerDiagnostic[] | undefined)[]> {
    const isCurrent = ([file, version]: [string, number]): boolean =>
      (this.published.get(file)?.version ?? -1) >= version;
    const mayKeepQuiet = (): boolean => this.published.size > 0 && !this.namesVersions;
    const listen = async (): Promise<Heard> => {
      const isAnswered = versions.every(isCurrent);
      if (this.working.size > 0 || (!isAnswered && !mayKeepQuiet())) return this.newsOrRest();
      return (await this.hearsWithin(isAnswered ? SETTLE_MS : SILENCE_MS)) ? 'news' : 'nothing';
    };
    let heard = await listen();
    while (heard === 'news') heard = await listen();
    return versions.map((entry) => {
      const last = this.published.get(entry[0])?.diagnostics ?? [];
      return isCurrent(entry) || mayKeepQuiet() || (heard === 'rest' && last.length === 0) ? last : undefined;
    });
  }

  private async newsOrRest(): Promise<Heard> {
    const count = this.newsCount;
    let earlier: string | undefined;
    for (let waited = REST_MS; waited <= PATIENCE_MS; waited += REST_MS) {
      if (await this.hearsWithin(REST_MS)) return 'news';
      const now = await this.cpuTime();
      if (this.newsCount > count) return 'news';
      if (waited >= SILENCE_MS && this.working.size === 0 && now !== undefined && now === earlier) return 'rest';
      earlier = now;
    }
    return 'nothing';
  }

  private announce(): void {
    this.newsCount++;
    this.news.emit('news');
  }

  private hearsWithin(ms: number): Promise<boolean> {
    return once(this.news, 'news', { signal: AbortSignal.timeout(ms) }).then(
      () => true,
      () => false,
    );
  }
}
