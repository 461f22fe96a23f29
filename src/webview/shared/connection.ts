import type { Action, FromPage, Shown } from '../../activity/views/messages';
import { betweenPresses, dropdown, html, redraw, type Child } from './dom';

/** A page's line to the extension. Its state is its query too, and outlives a reload. */
export class Connection<State extends object, View> {
  state: State;
  private readonly api = acquireVsCodeApi<{ project?: string; state: State }, FromPage<State>>();
  private project: string | undefined;

  constructor(initial: State, root: HTMLElement, draw: (shown: Shown<View>) => void) {
    const saved = this.api.getState();
    this.state = { ...initial, ...saved?.state };
    this.project = saved?.project;
    const receive = betweenPresses((data: Shown<View> | undefined) => {
      if (!data) return redraw(document.body, html('p', { class: 'toolbar muted' }, 'Open a folder to see its hooks.'));
      if (!root.isConnected) redraw(document.body, root);
      this.project = data.project;
      this.api.setState({ project: this.project, state: this.state });
      draw(data);
    });
    window.addEventListener('message', ({ data, origin }: MessageEvent<Shown<View> | undefined>) => {
      if (origin === window.origin) receive(data);
    });
    this.change({});
  }

  change(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.api.postMessage({ type: 'query', project: this.project, query: this.state });
  }

  act(action: Action): void {
    this.api.postMessage(action);
  }

  /** Nothing unless the workspace has several folders. `reset` is the part of the state that belongs to a project. */
  projectPicker({ project, projects }: Shown<View>, reset: Partial<State>): Child {
    const choose = (path: string): void => {
      this.project = path;
      this.change(reset);
    };
    return projects.length > 1 && dropdown('Project', projects, project, choose);
  }
}
