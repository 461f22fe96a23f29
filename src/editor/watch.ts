import { unwatchFile, watchFile } from 'node:fs';
import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';

const POLL_MS = 1000;
const SETTLE_MS = 40;

/**
 * Calls back once for a burst of changes to a set of files and folders (a folder: its direct entries).
 * The editor's watchers are quick, but miss paths whose parent is created later, so a stat poll backs them.
 */
export class PathWatcher implements vscode.Disposable {
  private readonly watched = new Map<string, vscode.Disposable>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  /** Replaces the watched set. The paths need not exist. */
  watch(paths: Iterable<string>): void {
    const wanted = new Set(paths);
    for (const [path, watch] of this.watched) {
      if (wanted.has(path)) continue;
      watch.dispose();
      this.watched.delete(path);
    }
    for (const path of wanted) if (!this.watched.has(path)) this.watched.set(path, this.start(path));
  }

  dispose(): void {
    this.watch([]);
    clearTimeout(this.timer);
  }

  private start(path: string): vscode.Disposable {
    const hint = (): void => {
      this.timer ??= setTimeout(() => {
        this.timer = undefined;
        this.onChange();
      }, SETTLE_MS);
    };
    const pattern = new vscode.RelativePattern(vscode.Uri.file(dirname(path)), basename(path));
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(hint);
    watchFile(path, { interval: POLL_MS, persistent: false }, hint);
    return vscode.Disposable.from(watcher, { dispose: () => unwatchFile(path, hint) });
  }
}
