import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createMessageConnection, ResponseError, type MessageConnection } from 'vscode-jsonrpc/node';
import type { Diagnostic, FileEvent, RunningChecker, Skipped, Source } from '../checker';
import { languageIdOf } from '../languages';
import { valueAt } from '../project/config-files';
import { readableSource } from '../source-text';
import { OpenDocuments } from './open-documents';
import { cpuTimeOf, readProcessTable } from './process-table';
import { PushedDiagnostics } from './pushed-diagnostics';
import { ToolProcess, type Launch } from './run-tool';

export interface LanguageServerOptions {
  launch: Launch;
  root: string;
  /** Answers to `workspace/configuration`, by section or nested. */
  settings: Record<string, unknown>;
  /** Some servers never ask for their settings. */
  sendsSettings?: boolean;
  initializationOptions?: unknown;
  /** In place of the one that a file's extension gives. */
  languageId?: string;
  reads(file: string): boolean;
  convert(diagnostic: ServerDiagnostic, file: string): Diagnostic | undefined;
}

export interface ServerDiagnostic {
  range: Diagnostic['range'];
  /** 1 is an error, 2 a warning. */
  severity?: number;
  code?: string | number;
  codeDescription?: { href: string };
  source?: string;
  message: string;
}

const CHANGE_TYPES = { created: 1, changed: 2, deleted: 3 };
/** The protocol's ContentModified and ServerCancelled, with which a server answers while it loads the project. */
const ASK_AGAIN = [-32801, -32802];
const [MAX_PULLS, PULL_PAUSE_MS] = [100, 200];
const CAPABILITIES = {
  window: { workDoneProgress: true },
  workspace: { configuration: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  textDocument: {
    synchronization: { didSave: true },
    diagnostic: { dynamicRegistration: true },
    publishDiagnostics: { codeDescriptionSupport: true, versionSupport: true },
  },
};

export const uriOf = (file: string): string => pathToFileURL(file).href;
/** Servers disagree on the case of a drive's letter. */
const fileOf = (uri: string): string => fileURLToPath(uri).replace(/^[a-z]:/, (drive) => drive.toUpperCase());

/** A language server. It is asked for diagnostics if it can be, because such an answer belongs to a known text. */
export class LanguageServer implements RunningChecker {
  protected readonly pushed = new PushedDiagnostics(() => this.cpuTime());
  private readonly process: ToolProcess;
  private readonly connection: MessageConnection;
  private readonly documents = new OpenDocuments();
  private readonly events: FileEvent[] = [];
  /** The version that each open file was last sent as. All files count on one scale. */
  private readonly versions = new Map<string, number>();
  private version = 0;
  /** What the server said of earlier versions may be out of date. */
  private changedAt = 0;
  private initialized: Promise<void> | undefined;
  private pulls: boolean | undefined;
  private refusesUnknown = false;
  private wantsSaves = false;

  constructor(
    protected readonly options: LanguageServerOptions,
    signal: AbortSignal,
  ) {
    this.process = new ToolProcess(options.launch, signal);
    this.connection = createMessageConnection(this.process.child.stdout, this.process.child.stdin);
    this.connection.onRequest((method, params) =>
      method === 'workspace/configuration'
        ? (params as { items: { section?: string }[] }).items.map(({ section }) => this.setting(section))
        : null,
    );
    this.connection.onNotification(
      'textDocument/publishDiagnostics',
      ({ uri, diagnostics, version }: { uri: string; diagnostics: ServerDiagnostic[]; version?: number | null }) => {
        if (uri.startsWith('file:')) this.pushed.publish(fileOf(uri), diagnostics, version ?? undefined, this.version);
      },
    );
    this.connection.onUnhandledProgress(({ token, value }) =>
      this.pushed.progress(token, String(valueAt(value, 'kind'))),
    );
    this.connection.listen();
  }

  filesChanged(events: readonly FileEvent[]): void {
    this.events.push(...events);
    for (const { file } of events) if (this.options.reads(file)) this.documents.markOutdated(file);
  }

  async check(targets: readonly Source[], overlay: readonly Source[]): Promise<(Diagnostic[] | Skipped)[]> {
    await this.synchronize(targets, overlay);
    const lists = await this.process.whileRunning(this.diagnose(targets));
    return targets.map(
      ({ file }, index) =>
        lists[index]?.flatMap((item) => this.options.convert(item, file) ?? []) ?? {
          skipped: 'it sent no diagnostics.',
        },
    );
  }

  protected request<Result>(method: string, params: object): Promise<Result> {
    return this.process.whileRunning(this.connection.sendRequest<Result>(method, params));
  }

  /** Makes the server see these sources, and every other file as it is on disk. */
  protected async synchronize(targets: readonly Source[], overlay: readonly Source[]): Promise<void> {
    await (this.initialized ??= this.initialize());
    const { open, change, close } = this.documents.update(targets, overlay);
    const events = this.events.splice(0);
    const differing = new Set([...overlay, ...events].map(({ file }) => file));
    if (change.length + events.length > 0 || open.some(({ file }) => differing.has(file)))
      this.changedAt = this.version + 1;
    for (const file of close) {
      this.versions.delete(file);
      await this.notify('textDocument/didClose', { textDocument: { uri: uriOf(file) } });
    }
    const changes = events.map(({ file, kind }) => ({ uri: uriOf(file), type: CHANGE_TYPES[kind] }));
    if (changes.length > 0) await this.notify('workspace/didChangeWatchedFiles', { changes });
    for (const { file, text } of open) {
      const languageId = this.options.languageId ?? languageIdOf(file);
      await this.notify('textDocument/didOpen', { textDocument: { ...this.nextVersion(file), languageId, text } });
    }
    // Pyright takes a file that is opened to be as it was, and only on a change looks at its importers again.
    for (const source of [...change, ...open.filter(({ file }) => differing.has(file))]) await this.send(source);
  }

  private async diagnose(targets: readonly Source[]): Promise<(ServerDiagnostic[] | undefined)[]> {
    const [first] = targets;
    if (!first) return [];
    // A server may announce that it can be asked only later, or may ignore a request that it doesn't know.
    const decided = new AbortController();
    this.pulls ??= await Promise.race([
      this.pull(first.file).then(Boolean, () => {
        this.refusesUnknown = true;
        return false;
      }),
      this.pushed.first(decided.signal).then(() => false),
    ]).finally(() => decided.abort());
    if (!this.pulls) return this.awaitPush(targets);
    const lists: ServerDiagnostic[][] = [];
    for (const { file } of targets) lists.push(await this.pull(file));
    return lists;
  }

  protected async pull(file: string, triesLeft = MAX_PULLS): Promise<ServerDiagnostic[]> {
    const textDocument = { uri: uriOf(file) };
    try {
      return (
        (await this.request<{ items: ServerDiagnostic[] | null }>('textDocument/diagnostic', { textDocument })).items ??
        []
      );
    } catch (error) {
      if (triesLeft === 1 || !(error instanceof ResponseError && ASK_AGAIN.includes(error.code))) throw error;
      await sleep(PULL_PAUSE_MS);
      return this.pull(file, triesLeft - 1);
    }
  }

  private async awaitPush(targets: readonly Source[]): Promise<(ServerDiagnostic[] | undefined)[]> {
    for (const source of targets) {
      // Sending a file again makes the server speak of it after the latest change to any other.
      if ((this.versions.get(source.file) ?? 0) < this.changedAt) await this.send(source);
      if (this.wantsSaves && readableSource(source.file) === source.text) {
        await this.notify('textDocument/didSave', { textDocument: { uri: uriOf(source.file) }, text: source.text });
      }
    }
    const lists = await this.pushed.of(targets.map(({ file }) => [file, this.versions.get(file) ?? 0]));
    // A server that is stuck is as silent as one that has found nothing, but it no longer refuses.
    if (this.refusesUnknown) await this.connection.sendRequest('$/hookwright/ping', {}).catch(() => {});
    return lists;
  }

  private async cpuTime(): Promise<string | undefined> {
    const processes = (await readProcessTable())?.([this.process.child.pid ?? -1]);
    return processes && cpuTimeOf(processes);
  }

  private async initialize(): Promise<void> {
    const { root, initializationOptions, settings, sendsSettings } = this.options;
    const { capabilities } = await this.request<{ capabilities: unknown }>('initialize', {
      processId: process.pid,
      rootUri: uriOf(root),
      workspaceFolders: [{ uri: uriOf(root), name: 'project' }],
      initializationOptions,
      capabilities: CAPABILITIES,
    });
    if (valueAt(capabilities, 'diagnosticProvider')) this.pulls = true;
    this.wantsSaves = Boolean(valueAt(capabilities, 'textDocumentSync', 'save'));
    await this.notify('initialized', {});
    if (sendsSettings) await this.notify('workspace/didChangeConfiguration', { settings });
  }

  private setting(section: string | undefined): unknown {
    const { settings } = this.options;
    return section ? (settings[section] ?? valueAt(settings, ...section.split('.')) ?? null) : settings;
  }

  private send({ file, text }: Source): Promise<void> {
    return this.notify('textDocument/didChange', { textDocument: this.nextVersion(file), contentChanges: [{ text }] });
  }

  private nextVersion(file: string): { uri: string; version: number } {
    this.versions.set(file, ++this.version);
    return { uri: uriOf(file), version: this.version };
  }

  private notify(method: string, params: object): Promise<void> {
    return this.process.whileRunning(this.connection.sendNotification(method, params));
  }
}
