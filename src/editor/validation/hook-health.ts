import * as vscode from 'vscode';
import { isInside } from '../../../base/paths';
import { projectConfigFile, userConfigFile, type Places } from '../../../contract/places';
import { checkInventory, findingsByHook } from '../../rules/check';
import { Disk } from '../../rules/engine/disk';
import type { RuleFinding } from '../../rules/rule';
import { Projects, type Project } from '../projects/projects';
import type { Services } from '../services';
import { PathWatcher } from '../watch';

const MAX_WATCHED_SCRIPTS = 300;

/** The paths to watch after a validation run: the project's own first, in case there are too many. */
export function pathsToWatch(places: Places, disk: Disk): string[] {
  const scripts = disk.seen.toSorted(
    (a, b) => Number(isInside(places.project, b)) - Number(isInside(places.project, a)),
  );
  return [projectConfigFile(places), userConfigFile(places), ...scripts.slice(0, MAX_WATCHED_SCRIPTS)];
}

/** Each hook's findings, as its file and its scripts stand on disk. */
export class HookHealth implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<Project>();
  /** A script or the config changed. Changes to the hooks themselves come from `Projects`. */
  readonly onDidChange = this.changes.event;
  private readonly known = new WeakMap<Project['inventory'], Map<string, RuleFinding[]>>();
  private readonly watchers = new Map<Project, PathWatcher>();
  private readonly projectListener: vscode.Disposable;

  constructor(services: Services) {
    const projects = services.get(Projects);
    this.projectListener = projects.onDidChange(() => {
      for (const [project, watcher] of this.watchers) {
        if (projects.all.includes(project)) continue;
        watcher.dispose();
        this.watchers.delete(project);
      }
    });
  }

  /** By hook id, the most severe first. */
  of(project: Project): Map<string, RuleFinding[]> {
    const { inventory } = project;
    let health = this.known.get(inventory);
    if (!health) {
      const disk = new Disk();
      health = findingsByHook(checkInventory(inventory, process.env, disk));
      this.known.set(inventory, health);
      const watcher = this.watchers.get(project) ?? new PathWatcher(() => this.forget(project));
      this.watchers.set(project, watcher);
      watcher.watch(pathsToWatch(project.places, disk));
    }
    return health;
  }

  dispose(): void {
    for (const owned of [this.projectListener, this.changes, ...this.watchers.values()]) owned.dispose();
  }

  private forget(project: Project): void {
    this.known.delete(project.inventory);
    this.changes.fire(project);
  }
}
