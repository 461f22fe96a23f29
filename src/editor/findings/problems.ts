import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { errorMessage } from '../../../base/errors';
import { distinctFindings, findingsFile, findingStamp, isCurrent, type Finding } from '../../../contract/findings';
import { projectConfigFile, stateFolder, userConfigFile } from '../../../contract/places';
import { PublishedDiagnostics } from '../published-diagnostics';
import { Projects, type Project } from '../projects/projects';
import { HOOKS_CHECKER } from '../../../contract/validator';
import type { Services } from '../services';
import { PathWatcher } from '../watch';
import { diagnosticsOf } from './diagnostics';
import { recheck, wantedFindings } from './recheck';
import { pathOf } from '../path-of';

const MAX_WATCHED_FILES = 200;
const REDRAW_MS = 100;
/** After an agent's edit, its hook gets there first. */
const RECHECK_MS = 1000;

/** Keeps the agents' open findings in the Problems panel, and has them verified when their files change. */
export class FindingsInProblems implements vscode.Disposable {
  private readonly published = new PublishedDiagnostics('hookwright-findings');
  private readonly watcher = new PathWatcher(() => this.load());
  private readonly projects: Projects;
  private readonly listeners: vscode.Disposable[];
  private readonly timers = new Map<string, NodeJS.Timeout>();
  /** What a person has saved in each project since its last recheck began. */
  private readonly pending = new Map<Project, Set<string>>();
  private readonly verifiedStamps = new WeakMap<Project, string>();
  private open: { project: Project; file: string; findings: Finding[] }[] = [];
  private verifying = false;

  constructor(private readonly services: Services) {
    this.projects = services.get(Projects);
    const redrawFor = (uris: readonly vscode.Uri[]): void => {
      const paths = this.open.map(({ project, file }) => vscode.Uri.file(join(project.path, file)).path);
      if (uris.some(({ path }) => paths.includes(path))) this.after(REDRAW_MS, 'draw', () => this.draw());
    };
    this.listeners = [
      this.projects.onDidChange((changed) => changed ?? this.load()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.load()),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.saved(uri)),
      vscode.workspace.onDidSaveNotebookDocument(({ uri }) => this.saved(uri)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => redrawFor([document.uri])),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => redrawFor([uri])),
      vscode.workspace.onDidOpenNotebookDocument(({ uri }) => redrawFor([uri])),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => redrawFor(uris)),
    ];
    this.after(0, 'load', () => this.load());
  }

  dispose(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    for (const owned of [...this.listeners, this.watcher, this.published]) owned.dispose();
  }

  private after(ms: number, name: string, action: () => void): void {
    clearTimeout(this.timers.get(name));
    this.timers.set(name, setTimeout(action, ms));
  }

  private load(): void {
    this.open = this.projects.all.flatMap((project) => {
      // Validation shows those of hooks by itself, with their fixes.
      const findings = distinctFindings(
        wantedFindings(project.places).filter(({ checker }) => checker !== HOOKS_CHECKER),
      );
      const files = [...new Set(findings.map(({ file }) => file))];
      return files.map((file) => ({ project, file, findings: findings.filter((finding) => finding.file === file) }));
    });
    const sources = this.open.flatMap(({ project, findings }) =>
      findings.flatMap(({ file, cause }) => [join(project.path, file), join(project.path, cause.file)]),
    );
    const records = this.projects.all.flatMap(({ places }) => [
      findingsFile(places),
      projectConfigFile(places),
      userConfigFile(places),
    ]);
    this.watcher.watch([...records, ...[...new Set(sources)].slice(0, MAX_WATCHED_FILES)]);
    this.draw();
    this.after(RECHECK_MS, 'recheck', () => this.verifyOutdated());
  }

  private draw(): void {
    this.published.show(
      this.open.flatMap(({ project, file, findings }) => diagnosticsOf(project.path, file, findings)),
    );
  }

  private saved(uri: vscode.Uri): void {
    const project = this.projects.containing(uri);
    if (project && existsSync(stateFolder(project.places))) void this.verify(project, [pathOf(uri)]);
  }

  private verifyOutdated(): void {
    if (!vscode.workspace.isTrusted) return;
    for (const project of this.projects.all) {
      const stamps = this.open
        .flatMap((entry) => (entry.project === project ? entry.findings : []))
        .filter((finding) => !isCurrent(project.path, finding))
        .map((finding) => findingStamp(project.path, finding))
        .join();
      // A finding whose checker is missing stays outdated, and asking again would not help.
      if (stamps && stamps !== this.verifiedStamps.get(project)) void this.verify(project, []);
      this.verifiedStamps.set(project, stamps);
    }
  }

  /** Runs one recheck at a time, and queues at most one more for each project. */
  private async verify(project: Project, saved: string[]): Promise<void> {
    if (!vscode.workspace.isTrusted) return;
    this.pending.set(project, new Set([...(this.pending.get(project) ?? []), ...saved]));
    if (this.verifying) return;
    this.verifying = true;
    for (const [next, files] of this.pending) {
      this.pending.delete(next);
      await recheck(next.places, [...files], this.services.context.asAbsolutePath(join('dist', 'runtime'))).catch(
        (error: unknown) =>
          this.services.log.warn(`Findings in ${next.path} were not rechecked: ${errorMessage(error)}`),
      );
    }
    this.verifying = false;
    this.load();
  }
}
