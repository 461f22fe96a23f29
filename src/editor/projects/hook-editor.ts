import * as vscode from 'vscode';
import { UserError } from '../../../base/errors';
import { NeedsTextEdit } from '../../editing/documents/draft';
import type { Plan } from '../../editing/plan';
import { planUndo } from '../../editing/undo';
import { exposedLocalNotes } from '../../install/git-ignore';
import type { FileChange } from '../../manifests/edit/file-change';
import { applyInEditor, planInEditor, requireTrust } from '../apply-changes';
import { openAt } from '../open-at';
import { plainLabel } from '../plain-label';
import { Projects } from './projects';
import { chosen, plainNotice, type Services } from '../services';

interface Step {
  /** What was done, as a sentence. */
  summary: string;
  changes: FileChange[];
}

/** Writes the changes that the user asks for, and can take them back. */
export class HookEditor implements vscode.Disposable {
  private readonly writes = new vscode.EventEmitter<readonly FileChange[]>();
  readonly onDidWrite = this.writes.event;
  private readonly steps: Step[] = [];

  constructor(private readonly services: Services) {}

  /** Confirms the plan's warnings, writes it, and says what was done. */
  async apply(summary: string, makePlan: () => Plan, moreNotes = (_plan: Plan): string[] => []): Promise<void> {
    requireTrust();
    await this.confirm((await this.tryOut(makePlan)).warnings);
    const plan = await applyInEditor(makePlan);
    const step = { summary, changes: plan.changes.filter(({ before, after }) => before !== after) };
    if (step.changes.length === 0) return;
    this.steps.push(step);
    this.wrote(step.changes);
    const exposed = this.services
      .get(Projects)
      .all.flatMap(({ places }) => exposedLocalNotes(places, step.changes, process.env));
    void vscode.window
      .showInformationMessage(plainNotice([summary, ...exposed, ...plan.notes, ...moreNotes(plan)].join(' ')), 'Undo')
      .then((choice) => choice && this.services.attempt(() => this.undo(step)));
  }

  /** Makes a plan without writing it. Where the user has to step in, the line is opened for them. */
  async tryOut(makePlan: () => Plan): Promise<Plan> {
    try {
      return planInEditor(makePlan);
    } catch (error) {
      if (error instanceof NeedsTextEdit) await openAt(error.file, error.line);
      throw error;
    }
  }

  async undo(step = this.steps.at(-1)): Promise<void> {
    if (!step || !this.steps.includes(step)) throw new UserError('There is no hook change to undo.');
    const { changes } = await applyInEditor(() => planUndo(step.changes));
    this.steps.splice(this.steps.indexOf(step), 1);
    this.wrote(changes);
    vscode.window.setStatusBarMessage(plainLabel(`Undone: ${step.summary}`), 5000);
  }

  dispose(): void {
    this.writes.dispose();
  }

  private async confirm(warnings: readonly string[]): Promise<void> {
    if (warnings.length === 0) return;
    const options = { modal: true, detail: warnings.join('\n\n') };
    chosen(await vscode.window.showWarningMessage('Make this change?', options, 'Continue'));
  }

  private wrote(changes: readonly FileChange[]): void {
    void vscode.commands.executeCommand('setContext', 'hookwright.canUndo', this.steps.length > 0);
    this.writes.fire(changes);
    this.services.get(Projects).refresh();
  }
}
