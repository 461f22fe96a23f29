import * as vscode from 'vscode';
import { ShownRows, type TreeRow } from '../hook-tree/shown-rows';
import { RowRefetch } from './row-refetch';

const REDRAW_DELAY_MS = 50;
/** A busy editor takes seconds to fetch rows. A change announced meanwhile would take them away once more. */
const DRAWING_PATIENCE_MS = 10_000;
/** The editor acts on a change at once only if none was announced in the 200 ms before. */
const MIN_GAP_MS = 250;

interface RowSource<Row> {
  /** With keys that are unique in the whole tree. */
  rows(): Row[];
  /** Settles once `rows` has something to tell. */
  ready?: Promise<void>;
  itemOf(row: Row): vscode.TreeItem;
  hoverOf?(row: Row): vscode.MarkdownString;
}

/** A tree view that draws only what has changed, and whose rows' actions outlast a redraw. */
export class RowTree<Row extends TreeRow<Row>> implements vscode.Disposable {
  readonly view: vscode.TreeView<Row>;
  private readonly changes = new vscode.EventEmitter<Row[] | undefined>();
  private readonly shown = new ShownRows<Row>();
  private readonly refetch = new RowRefetch<Row>((row) => void this.view.reveal(row, { select: false }));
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
        getParent: (row) => this.refetch.getParent(row),
        getTreeItem: (row) => this.refetch.askDecoy<vscode.TreeItem>(row) ?? this.itemOf(row),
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
    this.timer ??= setTimeout(() => void this.draw(), REDRAW_DELAY_MS);
  }

  /** Draws the rows even if they are the same. */
  reset(): void {
    this.drawsAll = true;
    this.redraw();
  }

  /**
   * Makes the change that a row's checkbox asks for, after those asked for before. Nothing is drawn until the last is
   * done, since half a change would show as a fault in the rows above.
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

  private async draw(): Promise<void> {
    const wereOpen = new Set(this.shown.openRows.map(({ key }) => key));
    const fetches = await this.refetch.prepare(wereOpen.size + 1);
    this.timer = undefined;
    if (!this.view.visible || this.lastTick) return;
    if (Date.now() < this.drawnAt + (this.shown.isBeingDrawn ? DRAWING_PATIENCE_MS : MIN_GAP_MS)) return this.redraw();
    const changed = this.drawsAll ? 'all' : this.shown.update(() => this.source.rows());
    this.drawsAll = false;
    if (changed.length === 0) return;
    this.drawnAt = Date.now();
    this.changes.fire(changed === 'all' ? undefined : changed);

    // By the next tick the editor has forgotten the rows, and has not yet read another message from the window.
    await new Promise((resume) => process.nextTick(resume));
    const fetchList = async (parent: Row | undefined, [first]: Row[] = []): Promise<void> =>
      first && fetches.pop()?.(parent, first);
    if (changed === 'all') {
      const top = this.source.rows();
      if (top.length === 0) return;
      await fetchList(undefined, top);
    }
    for (const row of this.shown.openRows) if (wereOpen.has(row.key)) await fetchList(row, row.children);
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

  /** The editor drops the arguments of a redrawn row's own command. But a click also selects its row. */
  private async click(): Promise<void> {
    const [row] = this.view.selection;
    const command = row && this.source.itemOf(row).command;
    if (command) await vscode.commands.executeCommand(command.command, ...(command.arguments ?? []));
  }
}
