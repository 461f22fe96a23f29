import * as vscode from 'vscode';
import type { Report, ReportRequest, ShownReport } from '../../debug/report';
import type { Project } from '../projects/projects';
import type { Services } from '../services';
import { WebviewPage } from '../webview/page';

/** Buttons by title. The first is the main one, and is pressed again after a row's fix. */
export type ReportActions = Record<string, () => unknown>;

/** The one panel in which Explain, Test, Doctor and Port answer. */
export class ReportPage implements vscode.Disposable {
  private readonly page: WebviewPage<ShownReport | null, ReportRequest>;
  private current: { report: Report; project: Project; actions: ReportActions } | undefined;

  constructor(services: Services) {
    this.page = new WebviewPage(services, {
      name: 'report',
      title: 'Hook Report',
      onMessage: (request) => this.answer(request),
    });
  }

  show(report: Report, project: Project, actions: ReportActions, column?: vscode.ViewColumn): void {
    this.current = { report, project, actions };
    if (column === undefined) this.page.showAside();
    else if (!this.page.visible) this.page.show(column);
    this.post();
  }

  dispose(): void {
    this.page.dispose();
  }

  private post(): void {
    this.page.post(this.current ? { report: this.current.report, actions: Object.keys(this.current.actions) } : null);
  }

  private async answer(request: ReportRequest): Promise<unknown> {
    if (request.type === 'ready' || !this.current) return this.post();
    const { report, project, actions } = this.current;
    if (request.type === 'action') return Object.values(actions)[request.index]?.();
    const { place, fix } = report.sections[request.section]?.rows[request.row] ?? {};
    if (request.type === 'fix') {
      if (!fix?.action) return undefined;
      await vscode.commands.executeCommand(fix.action.command, { project: project.path });
      // Another report may have taken the page meanwhile.
      return this.current.report === report && this.page.visible && Object.values(actions)[0]?.();
    }
    if (!place) return undefined;
    const selection = new vscode.Range(place.line - 1, 0, place.line - 1, 0);
    return vscode.window.showTextDocument(vscode.Uri.file(place.file), {
      selection,
      viewColumn: vscode.ViewColumn.One,
    });
  }
}
