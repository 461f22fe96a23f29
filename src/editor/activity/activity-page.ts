import * as vscode from 'vscode';
import type { Session } from '../../activity/session';
import type { ViewSources } from '../../activity/views/runs';
import type { Action, FromPage, Shown } from '../../activity/views/messages';
import { Projects, type Project } from '../projects/projects';
import type { Services } from '../services';
import { WebviewPage } from '../webview/page';
import { Activity } from './activity';
import { perform } from './page-actions';

interface ActivityPageOptions<Query, View> {
  name: string;
  title: string;
  view: (query: Query, sources: ViewSources, project: Project) => View;
  /** The sessions that a view needs whole. */
  sessionsIn: (query: Query, view: View, all: readonly Session[]) => string[];
}

/** A page that shows one project's hooks and history, and is kept current while it can be seen. */
export class ActivityPage<Query, View> implements vscode.Disposable {
  private readonly page: WebviewPage<Shown<View> | undefined, FromPage<Query>>;
  private readonly projects: Projects;
  private readonly activity: Activity;
  private readonly listeners: vscode.Disposable[];
  private query: Query | undefined;
  private chosen: string | undefined;
  private requested: string | undefined;

  constructor(
    private readonly services: Services,
    private readonly options: ActivityPageOptions<Query, View>,
  ) {
    this.projects = services.get(Projects);
    this.activity = services.get(Activity);
    this.page = new WebviewPage(services, { ...options, onMessage: (message) => this.receive(message) });
    this.listeners = [
      this.activity.onDidChange,
      this.projects.onDidChange,
      vscode.workspace.onDidGrantWorkspaceTrust,
    ].map((event) => event(() => this.update()));
  }

  private get project(): Project | undefined {
    return this.projects.at(this.chosen ?? '') ?? this.projects.all[0];
  }

  async show(path: string | undefined, column: vscode.ViewColumn): Promise<void> {
    const project = await this.projects.pick(path ?? this.project?.path);
    this.chosen = project.path;
    this.requested = this.page.visible ? undefined : path;
    // The records are read while the page loads.
    this.activity.history(project);
    this.page.show(column);
    this.update();
  }

  update(): void {
    const { project, query } = this;
    if (!this.page.visible || query === undefined) return;
    if (!project) return this.page.post(undefined);
    const history = this.activity.history(project);
    const { sessions, problems, partial, missingCalls } = history;
    const triedRunOf: ViewSources['triedRunOf'] = (hook) => this.activity.triedRunOf(project, hook);
    const sources = {
      sessions,
      problems,
      missingCalls,
      triedRunOf,
      profiler: this.activity.profiler(project),
      env: process.env,
    };
    const view = this.options.view(query, sources, project);
    const isReadingOn = history.include(this.options.sessionsIn(query, view, sessions));
    if (isReadingOn) void history.catchUp().then(() => this.update());
    this.page.post({
      project: project.path,
      projects: this.projects.all.map(({ path, folder }) => [path, folder.name]),
      mayRun: vscode.workspace.isTrusted,
      partial: partial || isReadingOn,
      view,
    });
  }

  dispose(): void {
    for (const owned of [this.page, ...this.listeners]) owned.dispose();
  }

  private async receive(message: FromPage<Query>): Promise<void> {
    if (message.type !== 'query') return this.act(message);
    // A command's argument outranks the project that the page remembers.
    this.chosen = this.requested ?? message.project ?? this.chosen;
    this.requested = undefined;
    this.query = message.query;
    if (this.project) await this.activity.history(this.project).loaded;
    this.update();
  }

  private async act(action: Action): Promise<void> {
    if (this.project) await perform(action, this.project, this.services.get(Activity));
  }
}
