import * as vscode from 'vscode';
import { UserError } from '../../../base/errors';
import { placesOf, type Places } from '../../../contract/places';
import type { HostVersions } from '../../../hosts/model';
import { installedVersions } from '../../debug/host-program';
import { loadInventory, type Hook, type Inventory } from '../../manifests/inventory';
import { agentEnvironment } from '../running';
import { PathWatcher } from '../watch';
import { pathOf } from '../path-of';

/** A workspace folder. Its inventory is what the hosts see: the files on disk, read when first asked for. */
export class Project implements vscode.Disposable {
  readonly path: string;
  readonly places: Places;
  private readonly watcher = new PathWatcher(() => this.refresh());
  private loaded: Inventory | undefined;
  private versions: HostVersions = {};
  private asking: Promise<void> | undefined;

  constructor(
    readonly folder: vscode.WorkspaceFolder,
    private readonly onChange: (project: Project) => void,
  ) {
    this.path = pathOf(folder.uri);
    this.places = placesOf(this.path, process.env);
  }

  get inventory(): Inventory {
    if (!this.loaded) {
      this.loaded = loadInventory(this.places, undefined, this.versions);
      this.watcher.watch(this.loaded.watchPaths);
    }
    return this.loaded;
  }

  /** The installed hosts' releases, as far as `askHosts` has learned them. */
  get hostVersions(): HostVersions {
    return this.versions;
  }

  /** Starts the hosts to learn their releases, in a trusted workspace only. */
  async askHosts(): Promise<void> {
    if (!vscode.workspace.isTrusted) return;
    this.asking ??= installedVersions(this.places, agentEnvironment())
      .then((versions) => {
        if (JSON.stringify(versions) === JSON.stringify(this.versions)) return;
        this.versions = versions;
        this.refresh();
      })
      .finally(() => (this.asking = undefined));
    await this.asking;
  }

  hook(id: string): Hook | undefined {
    return this.inventory.hooks.find((hook) => hook.id === id);
  }

  /** Call after writing a file, so that views need not wait for the watcher. */
  refresh(): void {
    this.loaded = undefined;
    this.onChange(this);
  }

  dispose(): void {
    this.watcher.dispose();
  }
}

/** The workspace's folders, kept current. */
export class Projects implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<Project | undefined>();
  /** Gives the project whose inventory changed, or undefined when folders came or went. */
  readonly onDidChange = this.changes.event;
  private readonly folderListener = vscode.workspace.onDidChangeWorkspaceFolders(() => this.followFolders());
  private projects: Project[] = [];

  constructor() {
    this.followFolders();
  }

  get all(): readonly Project[] {
    return this.projects;
  }

  at(path: string): Project | undefined {
    return this.projects.find((project) => project.path === path);
  }

  containing(uri: vscode.Uri): Project | undefined {
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    return folder && this.at(pathOf(folder.uri));
  }

  /** The project at a path, else the only one, else the user's choice. Cancelling ends the command in silence. */
  async pick(path?: string): Promise<Project> {
    const [first, second] = this.projects;
    if (!first) throw new UserError('No folder is open. Open the project that your agent works in.');
    const known = (path === undefined ? undefined : this.at(path)) ?? (second ? undefined : first);
    if (known) return known;
    const folder = await vscode.window.showWorkspaceFolderPick({
      placeHolder: 'Choose a project',
      ignoreFocusOut: true,
    });
    const chosen = folder && this.at(pathOf(folder.uri));
    if (!chosen) throw new vscode.CancellationError();
    return chosen;
  }

  refresh(): void {
    for (const project of this.projects) project.refresh();
  }

  dispose(): void {
    for (const owned of [this.folderListener, this.changes, ...this.projects]) owned.dispose();
  }

  private followFolders(): void {
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    const current = folders.map(
      (folder) => this.at(pathOf(folder.uri)) ?? new Project(folder, (project) => this.changes.fire(project)),
    );
    for (const project of this.projects) if (!current.includes(project)) project.dispose();
    this.projects = current;
    this.changes.fire(undefined);
  }
}
