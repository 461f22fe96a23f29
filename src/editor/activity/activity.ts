import * as vscode from 'vscode';
import { Attribution } from '../../activity/attribution';
import { LiveHistory } from '../../activity/live-history';
import { Profiler, type HookProfile, type TriedRun } from '../../activity/profile';
import type { Firing, Session } from '../../activity/session';
import type { Hook } from '../../manifests/inventory';
import { Projects, type Project } from '../projects/projects';
import type { Services } from '../services';

/** A hook that has been edited since it was tried is another hook. */
const triedKey = ({ path }: Project, { source, event, matcher, fields }: Hook): string =>
  JSON.stringify([path, source.host, source.file, event, matcher, fields]);

/** What hooks have done in each project. A project's records are read, and followed, once someone asks. */
export class Activity implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<Project>();
  /** Fires for every recorded event, so a costly listener should wait for a pause. */
  readonly onDidChange = this.changes.event;
  private readonly histories = new Map<Project, LiveHistory>();
  private readonly profilers = new WeakMap<object, Profiler>();
  private readonly profiles = new WeakMap<readonly Session[], { by: Profiler; hooks: Map<string, HookProfile> }>();
  private readonly triedRuns = new Map<string, TriedRun>();

  constructor(services: Services) {
    const projects = services.get(Projects);
    services.own(
      projects.onDidChange(() => {
        for (const [project, history] of this.histories) {
          if (projects.all.includes(project)) continue;
          history.dispose();
          this.histories.delete(project);
        }
      }),
    );
  }

  history(project: Project): LiveHistory {
    const history = this.histories.get(project) ?? new LiveHistory(project.places, () => this.changes.fire(project));
    this.histories.set(project, history);
    return history;
  }

  profiler({ inventory }: Project): Profiler {
    const profiler = this.profilers.get(inventory) ?? new Profiler(new Attribution(inventory));
    this.profilers.set(inventory, profiler);
    return profiler;
  }

  /** A hook's runs over all sessions. Undefined when none was seen, or before the first `onDidChange`. */
  profileOf(project: Project, hookId: string): HookProfile | undefined {
    const [{ sessions }, by] = [this.history(project), this.profiler(project)];
    if (this.profiles.get(sessions)?.by !== by) {
      this.profiles.set(sessions, { by, hooks: new Map(by.profile(sessions).hooks.map((hook) => [hook.key, hook])) });
    }
    return this.profiles.get(sessions)?.hooks.get(hookId);
  }

  triedRunOf(project: Project, hook: Hook): TriedRun | undefined {
    return this.triedRuns.get(triedKey(project, hook));
  }

  noteTriedRun(project: Project, hook: Hook, tried: TriedRun): void {
    this.triedRuns.set(triedKey(project, hook), tried);
    this.changes.fire(project);
  }

  /** The latest events that pass a test, newest first. */
  async recentEvents(project: Project, limit: number, test = (_firing: Firing): boolean => true): Promise<Firing[]> {
    const history = this.history(project);
    await history.catchUp();
    const latest = history.sessions.flatMap(({ firings }) => firings.filter(test).slice(-limit));
    return latest.sort((a, b) => b.at - a.at).slice(0, limit);
  }

  dispose(): void {
    for (const owned of [this.changes, ...this.histories.values()]) owned.dispose();
  }
}
