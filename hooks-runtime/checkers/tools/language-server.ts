import { pathToFileURL } from 'node:url';
import { createMessageConnection, type MessageConnection } from 'vscode-jsonrpc/node';
import type { Diagnostic, FileEvent, RunningChecker, Source } from '../checker';
import { OpenDocuments } from './open-documents';
import { ToolProcess, type Launch } from './run-tool';

export interface LanguageServerOptions {
  launch: Launch;
  root: string;
  /** Answers to `workspace/configuration`, by section. */
  settings: Record<string, unknown>;
  /** Undefined for a file that is not in the server's language. */
  languageOf(file: string): string | undefined;
  convert(diagnostic: ServerDiagnostic): Diagnostic | undefined;
}

export interface ServerDiagnostic {
  range: Diagnostic['range'];
  /** 1 is an error, 2 a warning. */
  severity?: number;
  code?: string | number;
  codeDescription?: { href: string };
  message: string;
}

const CHANGE_TYPES = { created: 1, changed: 2, deleted: 3 };
const uriOf = (file: string): string => pathToFileURL(file).href;

/** A language server that is asked for diagnostics, so that every answer belongs to a known text. */
export class LanguageServer implements RunningChecker {
  private readonly process: ToolProcess;
  private readonly connection: MessageConnection;
  private readonly documents = new OpenDocuments();
  private readonly events: FileEvent[] = [];
  private initialized: Promise<void> | undefined;
  private version = 0;

  constructor(
    private readonly options: LanguageServerOptions,
    signal: AbortSignal,
  ) {
    this.process = new ToolProcess(options.launch, signal);
    this.connection = createMessageConnection(this.process.child.stdout, this.process.child.stdin);
    this.connection.onRequest((method, params) =>
      method === 'workspace/configuration'
        ? (params as { items: { section: string }[] }).items.map(({ section }) => options.settings[section] ?? null)
        : null,
    );
    this.connection.listen();
  }

  filesChanged(events: readonly FileEvent[]): void {
    this.events.push(...events);
    for (const { file } of events) if (this.options.languageOf(file)) this.documents.markOutdated(file);
  }

  check(targets: readonly Source[], overlay: readonly Source[]): Promise<Diagnostic[][]> {
    return this.process.whileRunning(this.pull(targets, overlay));
  }

  private async pull(targets: readonly Source[], overlay: readonly Source[]): Promise<Diagnostic[][]> {
    await (this.initialized ??= this.initialize());
    await this.synchronize(targets, overlay);
    const results: Diagnostic[][] = [];
    for (const { file } of targets) {
      const { items } = await this.connection.sendRequest<{ items: ServerDiagnostic[] }>('textDocument/diagnostic', {
        textDocument: { uri: uriOf(file) },
      });
      results.push(items.flatMap((item) => this.options.convert(item) ?? []));
    }
    return results;
  }

  private async initialize(): Promise<void> {
    const rootUri = uriOf(this.options.root);
    await this.connection.sendRequest('initialize', {
      processId: process.pid,
      rootUri,
      workspaceFolders: [{ uri: rootUri, name: 'project' }],
      capabilities: {
        workspace: { configuration: true, didChangeWatchedFiles: { dynamicRegistration: true } },
        textDocument: {
          diagnostic: { dynamicRegistration: true },
          publishDiagnostics: { codeDescriptionSupport: true },
        },
      },
    });
    await this.connection.sendNotification('initialized', {});
  }

  private async synchronize(targets: readonly Source[], overlay: readonly Source[]): Promise<void> {
    const notify = (method: string, params: object): Promise<void> => this.connection.sendNotification(method, params);
    const { open, change, close } = this.documents.update(targets, overlay);
    for (const file of close) await notify('textDocument/didClose', { textDocument: { uri: uriOf(file) } });
    const events = this.events.splice(0);
    const changes = events.map(({ file, kind }) => ({ uri: uriOf(file), type: CHANGE_TYPES[kind] }));
    if (changes.length > 0) await notify('workspace/didChangeWatchedFiles', { changes });
    for (const { file, text } of open) {
      await notify('textDocument/didOpen', {
        textDocument: { uri: uriOf(file), languageId: this.options.languageOf(file), version: ++this.version, text },
      });
    }
    // Pyright takes a file that is opened to be as it was, and only on a change looks at its importers again.
    const differing = new Set([...overlay, ...events].map(({ file }) => file));
    for (const { file, text } of [...change, ...open.filter((source) => differing.has(source.file))]) {
      await notify('textDocument/didChange', {
        textDocument: { uri: uriOf(file), version: ++this.version },
        contentChanges: [{ text }],
      });
    }
  }
}
