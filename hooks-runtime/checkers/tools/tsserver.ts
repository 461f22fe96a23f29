import type { Diagnostic, FileEvent, RunningChecker, Source } from '../checker';
import { positionAt, SCRIPT_FILES } from '../source-text';
import { JsonPeer } from './json-peer';
import { OpenDocuments } from './open-documents';
import type { Launch } from './run-tool';

interface TsserverDiagnostic {
  start: { line: number; offset: number };
  end: { line: number; offset: number };
  text: string;
  code: number;
  category: string;
}

/** For files that no tsconfig.json includes. */
const LOOSE_FILE_OPTIONS = { target: 'esnext', module: 'preserve', jsx: 'preserve', allowImportingTsExtensions: true };

/** TypeScript up to version 6. */
export class Tsserver implements RunningChecker {
  private readonly peer: JsonPeer;
  private readonly documents = new OpenDocuments();
  private configured: Promise<unknown> | undefined;
  private needsReload = false;

  constructor(launch: Launch, signal: AbortSignal) {
    this.peer = new JsonPeer(launch, signal);
  }

  filesChanged(events: readonly FileEvent[]): void {
    for (const { file, kind } of events) {
      if (SCRIPT_FILES.test(file)) this.documents.markOutdated(file);
      // Its folder watchers notice these up to a second late.
      if (kind !== 'changed' && SCRIPT_FILES.test(file)) this.needsReload = true;
    }
  }

  async check(targets: readonly Source[], overlay: readonly Source[]): Promise<Diagnostic[][]> {
    await (this.configured ??= this.peer.request('compilerOptionsForInferredProjects', {
      options: LOOSE_FILE_OPTIONS,
    }));
    const { open, change, close } = this.documents.update(targets, overlay);
    await this.peer.request('updateOpen', {
      openFiles: [...open, ...change].map(({ file, text }) => ({ file, fileContent: text })),
      closedFiles: close,
    });
    if (this.needsReload) await this.peer.request('reloadProjects', {});
    this.needsReload = false;
    return Promise.all(targets.map(({ file }) => this.diagnose(file)));
  }

  private async diagnose(file: string): Promise<Diagnostic[]> {
    const reports = await Promise.all(
      ['syntacticDiagnosticsSync', 'semanticDiagnosticsSync'].map((command) =>
        this.peer.request<TsserverDiagnostic[]>(command, { file }),
      ),
    );
    return reports
      .flat()
      .filter(({ category }) => category === 'error')
      .map(({ start, end, code, text }) => ({
        range: { start: positionAt(start.line, start.offset), end: positionAt(end.line, end.offset) },
        severity: 'error',
        rule: `TS${code}`,
        message: text,
      }));
  }
}
