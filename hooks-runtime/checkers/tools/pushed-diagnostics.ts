import { EventEmitter, once } from 'node:events';
import type { ServerDiagnostic } from './language-server';

/** A server may publish in steps, such as syntax and then types. */
const SETTLE_MS = 150;
const PATIENCE_MS = 30_000;
/** A server that names no versions may also keep quiet when a file's diagnostics stay the same. */
const SILENCE_MS = 3000;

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
  private namesVersions = false;

  publish(file: string, diagnostics: ServerDiagnostic[], version: number | undefined, latest: number): void {
    this.namesVersions ||= version !== undefined;
    this.published.set(file, { diagnostics, version: version ?? (this.namesVersions ? 0 : latest) });
    this.news.emit('news');
  }

  progress(token: unknown, kind: string): void {
    if (kind === 'begin') this.working.add(token);
    if (kind === 'end') this.working.delete(token);
    if (kind !== 'report') this.news.emit('news');
  }

  /** Resolves once the server has published anything. */
  async first(): Promise<void> {
    while (this.published.size === 0) await once(this.news, 'news');
  }

  all(): [file: string, diagnostics: ServerDiagnostic[]][] {
    return [...this.published].map(([file, { diagnostics }]) => [file, diagnostics]);
  }

  /** The diagnostics of files as of at least the given versions. Undefined for one that the server did not answer for. */
  async of(versions: readonly [file: string, version: number][]): Promise<(ServerDiagnostic[] | undefined)[]> {
    const isCurrent = ([file, version]: [string, number]): boolean =>
      (this.published.get(file)?.version ?? -1) >= version;
    const mayKeepQuiet = (): boolean => this.published.size > 0 && !this.namesVersions;
    const patience = (): number => {
      if (this.working.size > 0) return PATIENCE_MS;
      return versions.every(isCurrent) ? SETTLE_MS : mayKeepQuiet() ? SILENCE_MS : PATIENCE_MS;
    };
    while (await this.hearsWithin(patience()));
    return versions.map((entry) =>
      isCurrent(entry) || mayKeepQuiet() ? (this.published.get(entry[0])?.diagnostics ?? []) : undefined,
    );
  }

  private hearsWithin(ms: number): Promise<boolean> {
    return once(this.news, 'news', { signal: AbortSignal.timeout(ms) }).then(
      () => true,
      () => false,
    );
  }
}
