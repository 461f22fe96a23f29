import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { errorMessage } from '../../../base/errors';
import { announceEditor, answerNotice, NOTICES_FOLDER, readNotice, type Notice } from '../../../contract/notices';
import { StateStore } from '../../../contract/state-store';
import type { Project } from '../projects/projects';
import { plainNotice, type Services } from '../services';
import { PathWatcher } from '../watch';

const AUDIT_CHOICES: Record<string, string> = {
  Wait: 'hookwright.waitForAudit',
  Cancel: 'hookwright.cancelAudit',
  Override: 'hookwright.overrideGates',
};
/** A notice that claims to hold for longer did not come from the runtime. */
const LONGEST_LIFE_MS = 15 * 60 * 1000;
const MAX_LENGTH = 500;

/** Shows what a project's runtime has to say, in one window only, and passes the answers back. */
export class Inbox implements vscode.Disposable {
  private readonly state: StateStore;
  private readonly watcher = new PathWatcher(() => this.check());
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly services: Services,
    private readonly project: Project,
  ) {
    this.state = StateStore.of(project.places);
    this.watcher.watch([this.state.folder, this.state.path(NOTICES_FOLDER)]);
    this.check();
  }

  dispose(): void {
    this.watcher.dispose();
    clearTimeout(this.timer);
  }

  private check(): void {
    try {
      // The folder is the runtime's to make: a project without one gets no file from us.
      if (!existsSync(this.state.folder)) return;
      announceEditor(this.state);
      this.deliver();
    } catch (error) {
      this.services.log.warn(`Notices from ${this.state.folder} are off: ${errorMessage(error)}`);
    }
  }

  private deliver(): void {
    const notices = this.state.child(NOTICES_FOLDER);
    let next = Infinity;
    for (const file of notices.names().filter((name) => name.endsWith('.json'))) {
      const notice = readNotice(this.state, file);
      if (notice && Date.now() < notice.from) next = Math.min(next, notice.from);
      else if (notices.rename(file, `${file}.${process.pid}`)) {
        notices.remove(`${file}.${process.pid}`);
        const live = notice && Date.now() < Math.min(notice.until, notice.from + LONGEST_LIFE_MS);
        if (live) void this.services.attempt(() => this.show(file, notice));
      }
    }
    clearTimeout(this.timer);
    if (next < Infinity) this.timer = setTimeout(() => this.check(), Math.min(next - Date.now(), LONGEST_LIFE_MS));
  }

  private async show(file: string, { severity, text, audit, question, until }: Notice): Promise<void> {
    const choices = audit ? Object.keys(AUDIT_CHOICES) : question ? ['Approve', 'Decline'] : [];
    const where = (vscode.workspace.workspaceFolders?.length ?? 0) > 1 ? `${this.project.folder.name}: ` : '';
    const message = plainNotice(where + text.slice(0, MAX_LENGTH));
    const choice = await (severity === 'warning'
      ? vscode.window.showWarningMessage(message, ...choices)
      : vscode.window.showInformationMessage(message, ...choices));
    if (choice === undefined) return;
    if (audit)
      await vscode.commands.executeCommand(AUDIT_CHOICES[choice] ?? '', { project: this.project.path, ...audit });
    else if (Date.now() < until) answerNotice(this.state, file, choice === 'Approve');
    else void vscode.window.showInformationMessage('That question has expired. Prompt the agent to try again.');
  }
}
