import type { Diagnostic, FileEvent, Skipped, Source } from '../checker';
import { SCRIPT_FILES } from '../source-text';
import { LanguageServer, uriOf } from '../tools/language-server';
import { nearestFile } from '../project/project-tools';
import type { Launch } from '../tools/run-tool';
import { CONFIG_NAMES } from './configs';
import { convertError } from './diagnostics';
import { StaleBuilds } from './stale-builds';

/** It would otherwise download type packages. */
const NO_DOWNLOADS = {
  disableAutomaticTypeAcquisition: true,
  tsserver: { automaticTypeAcquisition: { enabled: false } },
};

/** TypeScript from version 7, which has a language server in place of a library. */
export class NativeServer extends LanguageServer {
  private readonly staleBuilds: StaleBuilds;

  constructor(launch: Launch, root: string, signal: AbortSignal) {
    super(
      {
        launch,
        root,
        settings: { 'js/ts': NO_DOWNLOADS, typescript: NO_DOWNLOADS, javascript: NO_DOWNLOADS },
        reads: (file) => SCRIPT_FILES.test(file),
        // It sends style errors, such as an unused name, as warnings; `tsc` fails on them.
        convert: ({ range, severity = 1, code, message }, file) =>
          severity <= 2 ? convertError(file, range, Number(code), message) : undefined,
      },
      signal,
    );
    this.staleBuilds = new StaleBuilds(root);
  }

  override filesChanged(events: readonly FileEvent[]): void {
    super.filesChanged(events);
    for (const { file } of events) this.staleBuilds.notice(file);
  }

  /** The server makes up options for a file that its config leaves out. */
  override async check(targets: readonly Source[], overlay: readonly Source[]): Promise<(Diagnostic[] | Skipped)[]> {
    const standIns = new Map(this.staleBuilds.standIns(targets, overlay).map((source) => [source.file, source]));
    const shown = targets.map((target) => standIns.get(target.file) ?? target);
    const results = await super.check(shown, [...overlay, ...standIns.values()]);
    for (const [index, { file }] of targets.entries()) {
      if (!nearestFile(file, this.options.root, CONFIG_NAMES)) continue;
      const { configFilePath } = await this.request<{ configFilePath: string }>('custom/projectInfo', {
        textDocument: { uri: uriOf(file) },
      });
      if (!configFilePath || standIns.has(file)) results[index] = [];
    }
    return results;
  }
}
