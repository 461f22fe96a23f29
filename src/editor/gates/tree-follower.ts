import { relative } from 'node:path';
import * as vscode from 'vscode';
import { checkoutOf } from '../../../base/checkout';
import { errorMessage } from '../../../base/errors';
import { EVIDENCE_FOLDER, hashesOf, noteTree } from '../../../contract/evidence';
import { WorkingFiles } from '../../../base/working-files';
import { StateStore } from '../../../contract/state-store';
import type { Project } from '../projects/projects';
import type { Services } from '../services';
import { pathOf } from '../path-of';

const SETTLE_MS = 1500;
const NOT_CONTENT = /(^|[\\/])(\.git|node_modules|\.claude[\\/]state)([\\/]|$)/;

/** Notes the working tree after files change, so that the State view can tell fresh receipts from stale ones. */
export class TreeFollower implements vscode.Disposable {
  private readonly watcher: vscode.FileSystemWatcher;
  private timer: NodeJS.Timeout | undefined;
  private looking = Promise.resolve();

  constructor(
    private readonly services: Services,
    private readonly project: Project,
  ) {
    this.watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(project.folder, '**'));
    for (const event of [this.watcher.onDidCreate, this.watcher.onDidChange, this.watcher.onDidDelete]) {
      event((uri) => NOT_CONTENT.test(relative(project.path, pathOf(uri))) || this.schedule());
    }
    this.schedule();
  }

  dispose(): void {
    this.watcher.dispose();
    clearTimeout(this.timer);
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.looking = this.looking.then(() => {
        this.timer = undefined;
        return this.look().catch((error: unknown) => this.services.log.warn(errorMessage(error)));
      });
    }, SETTLE_MS);
  }

  private async look(): Promise<void> {
    const state = StateStore.of(this.project.places);
    const checkout = state.has(EVIDENCE_FOLDER) ? checkoutOf(this.project.path) : undefined;
    if (!checkout) return;
    const files = new WorkingFiles(checkout, process.env, hashesOf(state, checkout.root));
    // Files that cannot be read are not those of any receipt.
    const tree = await files.tree().catch((error: unknown) => {
      noteTree(state, checkout.root, '');
      throw error;
    });
    noteTree(state, checkout.root, tree);
  }
}
