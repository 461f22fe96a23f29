// To draw a row again, the editor forgets every row below it until it has fetched them anew. An action on one of
// those gets no argument, and the arguments of a redrawn row's own command are dropped too.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { ShownRows, type TreeRow } from '../hook-tree/shown-rows';

const REDRAW_DELAY_MS = 50;
/** A busy editor takes seconds to fetch rows. A change announced meanwhile would take them away once more. */
const DRAWING_PATIENCE_MS = 10_000;
const SELECTION = { pollMs: 20, patienceMs: 10_000 };

interface RowSource<Row> {
  /** With keys that are unique in the whole tree. */
  rows(): Row[];
  /** Settles once `rows` has something to tell. */
  ready?: Promise<void>;
  itemOf(row: Row): vscode.TreeItem;
  hoverOf?(row: Row): vscode.MarkdownString;
}

/** A tree view that draws only what has changed, and whose clicks outlast a redraw. */
export class RowTree<Row extends TreeRow<Row>> implements vscode.Disposable {
  readonly view: vscode.TreeView<Row>;
  private readonly changes = new vscode.EventEmitter<Row[] | undefined>();
  private readonly shown = new ShownRows<Row>();
  private readonly clickCommand: string;
  private readonly owned: vscode.Disposable[];
  private drawsAll = false;
  private drawnAt = 0;
  private lastTick: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    id: string,
    private readonly source: RowSource<Row>,
    options: Omit<vscode.TreeViewOptions<Row>, 'treeDataProvider'> = {},
  ) {
    this.clickCommand = `_${id}.click`;
    this.view = vscode.window.createTreeView(id, {
      ...options,
      treeDataProvider: {
        onDidChangeTreeData: this.changes.event,
        getChildren: async (parent) => {
          if (!parent) await source.ready;
          const rows = parent ? this.shown.childrenOf(parent) : this.shown.show(source.rows());
          this.drawnAt = Date.now();
          return rows;
        },
        getTreeItem: (row) => this.itemOf(row),
        resolveTreeItem: (item, row) => Object.assign(item, { tooltip: source.hoverOf?.(row) ?? item.tooltip }),
      },
    });
    this.owned = [
      // A refresh queued while the view is hidden can put rows under the wrong parent, so it waits until now.
      this.view.onDidChangeVisibility(() => this.redraw()),
      this.view.onDidExpandElement(({ element }) => this.shown.opened.set(element.key, true)),
      this.view.onDidCollapseElement(({ element }) => this.shown.opened.set(element.key, false)),
      vscode.commands.registerCommand(this.clickCommand, () => this.click()),
    ];
  }

  redraw(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (!this.view.visible || this.lastTick) return;
      if (this.shown.isBeingDrawn && Date.now() < this.drawnAt + DRAWING_PATIENCE_MS) return this.redraw();
      const changed = this.drawsAll ? 'all' : this.shown.update(() => this.source.rows());
      this.drawsAll = false;
      if (changed.length === 0) return;
      this.drawnAt = Date.now();
      this.changes.fire(changed === 'all' ? undefined : changed);
    }, REDRAW_DELAY_MS);
  }

  /** Draws the rows even if they are the same. */
  reset(): void {
    this.drawsAll = true;
    this.redraw();
  }

  /**
   * Makes the change that a row's checkbox asks for, after those asked for before. Nothing is drawn until the last is
   * done: half a change would show as a fault in the rows above, and the editor drops a tick while it redraws those.
   */
  async applyTick(row: Row, change: () => Promise<void>): Promise<void> {
    const tick = this.lastTick?.then(change, change) ?? change();
    this.lastTick = tick;
    await tick.finally(() => {
      if (this.lastTick === tick) this.lastTick = undefined;
      // The editor has flipped the box by itself, even if the change was refused.
      this.shown.stale.add(row.key);
      this.redraw();
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const owned of [this.view, this.changes, ...this.owned]) owned.dispose();
  }

  private itemOf(row: Row): vscode.TreeItem {
    const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
    const { command, ...item } = this.source.itemOf(row);
    // The editor opens a file by itself, and keeps that command's arguments.
    const isLasting = !command || command.command === 'vscode.open';
    return {
      ...item,
      id: row.key,
      collapsibleState: row.children?.length ? (row.collapsed ? Collapsed : Expanded) : None,
      command: isLasting ? command : { title: command.title, command: this.clickCommand },
    };
  }

  /** A click selects its row, and the selection is known again once the row has been fetched. No event tells when. */
  private async click(): Promise<void> {
    const deadline = Date.now() + SELECTION.patienceMs;
    while (this.view.selection.length === 0 && Date.now() < deadline) await sleep(SELECTION.pollMs);
    const [row] = this.view.selection;
    const command = row && this.source.itemOf(row).command;
    if (command) await vscode.commands.executeCommand(command.command, ...(command.arguments ?? []));
  }
}
