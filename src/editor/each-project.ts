import * as vscode from 'vscode';
import { requireTrust } from './apply-changes';
import { Projects, type Project } from './projects/projects';
import type { Services } from './services';

/** Keeps one worker for each workspace folder, from the moment that the workspace is trusted. */
export function inEachTrustedProject(services: Services, start: (project: Project) => vscode.Disposable): void {
  const projects = services.get(Projects);
  const workers = new Map<Project, vscode.Disposable>();
  const follow = (wanted: readonly Project[]): void => {
    for (const [project, worker] of workers) {
      if (wanted.includes(project)) continue;
      worker.dispose();
      workers.delete(project);
    }
    for (const project of wanted) if (!workers.has(project)) workers.set(project, start(project));
  };
  const update = (): void => follow(vscode.workspace.isTrusted ? projects.all : []);
  services.own(projects.onDidChange(update));
  services.own(vscode.workspace.onDidGrantWorkspaceTrust(update));
  services.own({ dispose: () => follow([]) });
  setImmediate(update);
}

/** A command that writes: it needs trust, and acts on the project that its argument names or the user picks. */
export function projectCommand<Argument extends { project?: string }>(
  services: Services,
  action: (project: Project, argument: Partial<Argument>) => unknown,
): (argument?: Argument) => Promise<void> {
  return async (argument) => {
    requireTrust();
    await action(await services.get(Projects).pick(argument?.project), argument ?? {});
  };
}
