import * as vscode from 'vscode';
import { BOM } from '../../../base/text-file';
import { loadInventory } from '../../manifests/inventory';
import { sourceAt } from '../../manifests/sources/classify';
import { isConfigFile } from '../../rules/check-paths';
import { checkWorkspace } from '../../rules/check-workspace';
import { Disk } from '../../rules/engine/disk';
import type { RuleFinding } from '../../rules/rule';
import { PublishedDiagnostics } from '../published-diagnostics';
import { Projects } from '../projects/projects';
import type { Services } from '../services';
import { PathWatcher } from '../watch';
import { HOOK_DOCUMENTS, placesFor } from './documents';
import { pathsToWatch } from './hook-health';
import { besideMarkers, markersIn } from './json-service';
import { pathOf } from '../path-of';

const SETTLE_MS = 150;
/** Hook files that may appear in a workspace without being in any inventory yet. */
const AUTHORED_FILES = '**/{hooks.json,plugin.json,marketplace.json}';

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  hint: vscode.DiagnosticSeverity.Hint,
};

export function diagnosticOf({ start, end, message, severity, rule }: RuleFinding): vscode.Diagnostic {
  const range = new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1);
  const diagnostic = new vscode.Diagnostic(range, message, SEVERITIES[severity]);
  diagnostic.source = 'Hookwright';
  diagnostic.code = {
    value: rule,
    target: vscode.Uri.from({ scheme: 'command', path: 'hookwright.showRules', query: JSON.stringify([rule]) }),
  };
  return diagnostic;
}

const markersKey = (uri: vscode.Uri): string =>
  markersIn(uri)
    .map(({ rule, range: { start } }) => `${rule} ${start.line} ${start.character}`)
    .join();

/** Keeps the Problems panel in step with hook files and their scripts, open or closed. */
export class HookDiagnostics implements vscode.Disposable {
  private readonly published = new PublishedDiagnostics('hookwright.validation');
  private readonly watcher = new PathWatcher(() => this.schedule());
  private readonly projects: Projects;
  private readonly listeners: vscode.Disposable[];
  private findings = new Map<string, RuleFinding[]>();
  /** What the JSON service had marked in each file when the findings were last shown. */
  private marked = new Map<string, string>();
  /** The files that the last run looked at, scripts among them. */
  private seen = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly services: Services) {
    this.projects = services.get(Projects);
    const onDocument = (document: vscode.TextDocument): void => {
      if (this.isRelevant(document)) this.schedule();
    };
    const authored = vscode.workspace.createFileSystemWatcher(AUTHORED_FILES, false, true, true);
    this.listeners = [
      authored,
      authored.onDidCreate(() => this.schedule()),
      this.projects.onDidChange(() => this.schedule()),
      vscode.workspace.onDidOpenTextDocument(onDocument),
      vscode.workspace.onDidChangeTextDocument(({ document }) => onDocument(document)),
      vscode.workspace.onDidSaveTextDocument(onDocument),
      vscode.workspace.onDidCloseTextDocument(onDocument),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => {
        const ours = uris.filter((uri) => uri.scheme === 'file' && this.findings.has(pathOf(uri)));
        if (!this.timer && ours.some((uri) => markersKey(uri) !== this.marked.get(pathOf(uri)))) this.show();
      }),
    ];
    this.schedule();
  }

  /** The findings for a document's present text. */
  findingsIn(document: vscode.TextDocument): RuleFinding[] {
    if (this.timer && this.isRelevant(document)) this.validate();
    return this.findings.get(pathOf(document.uri)) ?? [];
  }

  /** The findings that a document would have with another text. */
  findingsWith({ uri }: vscode.TextDocument, text: string): RuleFinding[] {
    const places = placesFor(uri, this.projects);
    const inventory = this.projects.at(places.project)?.inventory ?? loadInventory(places);
    const texts = new Map([[pathOf(uri), text]]);
    const findings = checkWorkspace(inventory, texts, process.env, new Disk(texts));
    return findings.filter(({ file }) => file === pathOf(uri));
  }

  schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.validate(), SETTLE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const owned of [...this.listeners, this.watcher, this.published]) owned.dispose();
  }

  private isRelevant(document: vscode.TextDocument): boolean {
    return this.seen.has(pathOf(document.uri)) || this.isHookDocument(document);
  }

  private isHookDocument(document: vscode.TextDocument): boolean {
    if (vscode.languages.match(HOOK_DOCUMENTS, document) === 0) return false;
    const { uri } = document;
    if (isConfigFile(pathOf(uri)) || this.findings.has(pathOf(uri))) return true;
    return sourceAt(pathOf(uri), placesFor(uri, this.projects)) !== undefined;
  }

  private validate(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    try {
      this.findings = this.check(vscode.workspace.textDocuments.filter((document) => this.isHookDocument(document)));
      this.show();
    } catch (error) {
      this.services.log.error(error instanceof Error ? error : String(error));
    }
  }

  private show(): void {
    this.marked = new Map([...this.findings.keys()].map((file) => [file, markersKey(vscode.Uri.file(file))]));
    const shown = new Map(this.findings);
    for (const document of vscode.workspace.textDocuments) {
      const { uri } = document;
      if (uri.scheme !== 'file' || !this.marked.get(pathOf(uri))) continue;
      const findings = this.findings.get(pathOf(uri)) ?? [];
      shown.set(pathOf(uri), besideMarkers(document, findings, placesFor(uri, this.projects)));
    }
    this.published.show([...shown].map(([file, findings]) => [vscode.Uri.file(file), findings.map(diagnosticOf)]));
  }

  private check(documents: vscode.TextDocument[]): Map<string, RuleFinding[]> {
    // A document's text leaves out the byte order mark, which Codex does not accept.
    const textOf = (document: vscode.TextDocument): string =>
      (document.encoding === 'utf8bom' ? BOM : '') + document.getText();
    const texts = new Map(documents.map((document) => [pathOf(document.uri), textOf(document)]));
    const { all } = this.projects;
    const outside = all.length === 0 && documents[0] ? [loadInventory(placesFor(documents[0].uri, this.projects))] : [];
    // VS Code's JSON service reports this one itself, and we have nothing to add.
    const reportedElsewhere = new Set(
      documents.filter(({ languageId }) => languageId === 'jsonc').map(({ uri }) => pathOf(uri)),
    );
    const byFile = new Map<string, RuleFinding[]>();
    const watched: string[] = [];
    const edited = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && this.seen.has(pathOf(uri)));
    const unsaved = new Map(edited.map((document) => [pathOf(document.uri), document.getText()]));
    this.seen = new Set();
    for (const inventory of [...all.map((project) => project.inventory), ...outside]) {
      const disk = new Disk(unsaved);
      const isOwn = (file: string): boolean =>
        placesFor(vscode.Uri.file(file), this.projects).project === inventory.places.project;
      const findings = checkWorkspace(
        inventory,
        new Map([...texts].filter(([file]) => isOwn(file))),
        process.env,
        disk,
      );
      for (const finding of findings) {
        if (!isOwn(finding.file) || (finding.rule === 'config-syntax' && reportedElsewhere.has(finding.file))) continue;
        if (!byFile.has(finding.file)) byFile.set(finding.file, []);
        byFile.get(finding.file)?.push(finding);
      }
      for (const path of disk.seen) this.seen.add(path);
      watched.push(...pathsToWatch(inventory.places, disk));
    }
    this.watcher.watch(watched);
    return byFile;
  }
}
