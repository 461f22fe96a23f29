import * as vscode from 'vscode';
import { errorMessage } from '../../../base/errors';
import { projectConfigFile, stateFolder, userConfigFile } from '../../../contract/places';
import { features } from '../../../hooks-runtime/features/list';
import { FolderWatch } from '../../activity/folder-watch';
import { readProjectState, type ProjectState } from '../../activity/state-rows';
import { Projects, type Project } from '../projects/projects';
import type { Services } from '../services';
import { PathWatcher } from '../watch';

const SETTLE_MS = 100;
const LONGEST_WAIT_MS = 24 * 60 * 60 * 1000;

function readState({ places }: Project): Promise<ProjectState> {
  return readProjectState(places, features).catch((error: unknown) => ({
    rows: [{ label: 'State cannot be read', description: errorMessage(error), icon: 'error', tone: 'error' }],
    folders: [stateFolder(places)],
  }));
}

/** Every project's state, kept current. The first read waits until activation is over. */
export class States implements vscode.Disposable {
  all: { project: Project; state: ProjectState }[] = [];
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly projects: Projects;
  private readonly folders = new FolderWatch(() => this.readSoon());
  private readonly configs = new PathWatcher(() => this.readSoon());
  private settling: NodeJS.Timeout | undefined;
  private goingStale: NodeJS.Timeout | undefined;
  /** Settles once `all` is filled. */
  readonly loaded = new Promise<void>((resolve) => this.onDidChange(resolve));

  constructor(services: Services) {
    this.projects = services.get(Projects);
    services.own(this.projects.onDidChange(() => this.readSoon()));
    this.readSoon();
  }

  readSoon(): void {
    this.settling ??= setTimeout(() => void this.read(), SETTLE_MS);
  }

  dispose(): void {
    for (const timer of [this.settling, this.goingStale]) clearTimeout(timer);
    for (const owned of [this.folders, this.configs, this.changes]) owned.dispose();
  }

  private async read(): Promise<void> {
    this.settling = undefined;
    this.all = await Promise.all(
      this.projects.all.map(async (project) => ({ project, state: await readState(project) })),
    );
    this.folders.watch(this.all.flatMap(({ state }) => state.folders));
    this.configs.watch(
      this.all.flatMap(({ project: { places } }) => [projectConfigFile(places), userConfigFile(places)]),
    );
    clearTimeout(this.goingStale);
    const waits = this.all.map(({ state }) => (state.nextChange ?? Infinity) - Date.now());
    this.goingStale = setTimeout(() => this.readSoon(), Math.min(LONGEST_WAIT_MS, ...waits));
    this.changes.fire();
  }
}
