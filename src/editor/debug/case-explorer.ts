import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { errorMessage } from '../../../base/errors';
import { reportText } from '../../cli/report-text';
import { CASES_FOLDER, caseFilesIn, readCase } from '../../debug/cases/case-file';
import { runCase } from '../../debug/cases/run-case';
import { runReport } from '../../debug/hook-reports';
import { loadInventory } from '../../manifests/inventory';
import { requireTrust } from '../apply-changes';
import { plainLabel } from '../plain-label';
import { Projects, type Project } from '../projects/projects';
import type { Services } from '../services';
import { PathWatcher } from '../watch';
import { agentEnvironment, signalOf } from '../running';

const FIRST_LINE = new vscode.Range(0, 0, 0, 0);

function caseItem(controller: vscode.TestController, file: string): vscode.TestItem {
  const item = controller.createTestItem(file, basename(file, '.json'), vscode.Uri.file(file));
  item.range = FIRST_LINE;
  try {
    item.label = plainLabel(readCase(file).name);
  } catch (error) {
    item.error = errorMessage(error);
  }
  return item;
}

/** Saved cases in the Testing view. Nothing is added there until a project has one. */
export class CaseExplorer implements vscode.Disposable {
  private readonly projects: Projects;
  private readonly watcher = new PathWatcher(() => void this.services.attempt(() => this.refresh()));
  private controller: vscode.TestController | undefined;

  constructor(private readonly services: Services) {
    this.projects = services.get(Projects);
    services.own(this.projects.onDidChange((project) => project ?? this.refresh()));
  }

  refresh(): void {
    const found = this.projects.all.map((project) => {
      const folder = join(project.path, CASES_FOLDER);
      return { project, folder, files: caseFilesIn(folder) };
    });
    this.watcher.watch(found.flatMap(({ folder, files }) => [folder, ...files]));
    const filled = found.filter(({ files }) => files.length > 0);
    if (filled.length === 0 && !this.controller) return;
    const controller = (this.controller ??= this.createController());
    controller.items.replace(
      filled.map(({ project, files }) => {
        const parent = controller.createTestItem(
          project.path,
          found.length > 1 ? `Hooks: ${project.folder.name}` : 'Hooks',
        );
        parent.children.replace(files.map((file) => caseItem(controller, file)));
        return parent;
      }),
    );
  }

  dispose(): void {
    this.watcher.dispose();
    this.controller?.dispose();
  }

  private createController(): vscode.TestController {
    const controller = vscode.tests.createTestController('hookwright', 'Hooks');
    controller.refreshHandler = () => this.refresh();
    controller.createRunProfile(
      'Run',
      vscode.TestRunProfileKind.Run,
      async (request, token) => {
        await this.services.attempt(() => this.run(controller, request, signalOf(token)));
      },
      true,
    );
    return controller;
  }

  private async run(
    controller: vscode.TestController,
    request: vscode.TestRunRequest,
    cancel: AbortSignal,
  ): Promise<void> {
    requireTrust();
    const wanted = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    const all = (items: vscode.TestItemCollection): vscode.TestItem[] => [...items].map(([, item]) => item);
    const cases = (request.include ?? all(controller.items))
      .filter(wanted)
      .flatMap((item) => (item.parent ? item : all(item.children)))
      .filter(wanted);
    const session = controller.createTestRun(request);
    try {
      for (const item of cases) session.enqueued(item);
      for (const item of cases) {
        const project = this.projects.at(item.parent?.id ?? '');
        if (project) await this.runItem(session, item, project, cancel);
      }
    } finally {
      session.end();
    }
  }

  private async runItem(
    session: vscode.TestRun,
    item: vscode.TestItem,
    project: Project,
    cancel: AbortSignal,
  ): Promise<void> {
    session.started(item);
    const { failures, ms, run } = await runCase(item.id, loadInventory(project.places), {
      env: agentEnvironment(),
      cancel,
    });
    if (run)
      session.appendOutput(`${reportText(runReport(run, project.path))}\n\n`.replaceAll('\n', '\r\n'), undefined, item);
    const location = new vscode.Location(vscode.Uri.file(item.id), FIRST_LINE);
    const messages = failures.map((failure) => Object.assign(new vscode.TestMessage(failure), { location }));
    if (failures.length === 0) session.passed(item, ms);
    else if (run) session.failed(item, messages, ms);
    else session.errored(item, messages, ms);
  }
}
