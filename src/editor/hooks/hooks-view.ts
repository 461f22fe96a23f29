import * as vscode from 'vscode';
import { clip, hookTarget } from '../../manifests/hook-name';
import { projectRows, type Arrangement } from '../../hook-tree/project-rows';
import { timingOf } from '../../hook-tree/hook-row';
import { reconcile } from '../../hook-tree/reconcile';
import type { Row, StatusOf } from '../../hook-tree/row';
import { Disk } from '../../rules/engine/disk';
import { abilitySentence } from '../../rules/reading/ability-sentence';
import { Activity } from '../activity/activity';
import { HostTrust } from '../projects/host-trust';
import { Projects, type Project } from '../projects/projects';
import { Reviews } from '../review/reviews';
import type { Services } from '../services';
import { HookHealth } from '../validation/hook-health';

const GROUPING_KEY = 'hooks.groupBy';
const REDRAW_DELAY_MS = 50;
/** A working agent records events all the time. */
const TIMINGS_DELAY_MS = 2000;
/** A tree can colour a label only through the decoration of a resource. */
const INACTIVE = vscode.Uri.from({ scheme: 'hookwright-inactive', path: '/hook' });
const COLOURS = { error: 'list.errorForeground', warning: 'list.warningForeground', inactive: 'disabledForeground' };

/** Makes keys unique in the whole tree, by which the editor remembers what is open. */
function keyedUnder(parent: string, rows: readonly Row[]): Row[] {
  return rows.map((row) => {
    const key = `${parent}\n${row.key}`;
    return { ...row, key, children: row.children && keyedUnder(key, row.children) };
  });
}

export class HooksView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<Row[] | undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  readonly tree: vscode.TreeView<Row>;
  private readonly projects: Projects;
  private readonly owned: vscode.Disposable[];
  private arrangement: Arrangement = { groupBy: 'event', filter: '' };
  private shown: Row[] | undefined;
  private readonly opened = new WeakSet<Row>();
  private drawsAll = false;
  private timer: NodeJS.Timeout | undefined;
  private timingsTimer: NodeJS.Timeout | undefined;

  constructor(private readonly services: Services) {
    this.projects = services.get(Projects);
    this.tree = vscode.window.createTreeView('hookwright.hooks', {
      treeDataProvider: this,
      showCollapseAll: true,
      manageCheckboxStateManually: true,
    });
    const sources = [this.projects, services.get(HookHealth), services.get(HostTrust), services.get(Reviews)];
    this.owned = [
      ...sources.map((source) => source.onDidChange(() => this.redraw())),
      services.get(Activity).onDidChange(() => this.redrawTimings()),
      // A refresh queued while the view is hidden can put rows under the wrong parent, so it waits until now.
      this.tree.onDidChangeVisibility(() => this.redraw()),
      vscode.window.registerFileDecorationProvider({
        provideFileDecoration: ({ scheme }) =>
          scheme === INACTIVE.scheme ? { color: new vscode.ThemeColor(COLOURS.inactive) } : undefined,
      }),
    ];
    this.arrange({ groupBy: services.context.workspaceState.get(GROUPING_KEY, 'event') });
  }

  get filter(): string {
    return this.arrangement.filter;
  }

  arrange(change: Partial<Arrangement>): void {
    const { groupBy, filter } = { ...this.arrangement, ...change };
    if (groupBy !== this.arrangement.groupBy) void this.services.context.workspaceState.update(GROUPING_KEY, groupBy);
    this.arrangement = { groupBy, filter };
    this.tree.description = filter && `“${filter}”`;
    void vscode.commands.executeCommand('setContext', 'hookwright.groupedBySource', groupBy === 'source');
    void vscode.commands.executeCommand('setContext', 'hookwright.filtered', filter !== '');
    this.redraw();
  }

  /** Draws only the rows that differ, since an action on a row that is being drawn loses its argument. */
  redraw(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      // Until it has rows, the editor asks for them by itself.
      if (!this.tree.visible || !this.shown) return;
      const changed = this.drawsAll ? undefined : reconcile(this.shown, this.topRows());
      this.drawsAll = false;
      // Told of a row whose children it is yet to fetch, the editor can put rows under the wrong parent.
      const isEarly = changed?.some((row) => row.children?.length && !row.collapsed && !this.opened.has(row));
      if (changed?.length !== 0) this.changes.fire(isEarly ? undefined : changed);
    }, REDRAW_DELAY_MS);
  }

  getChildren(parent?: Row): Row[] {
    if (parent) {
      this.opened.add(parent);
      return parent.children ?? [];
    }
    this.shown = this.topRows();
    return this.shown;
  }

  /** Draws the rows even if they are the same: on Refresh, and to put back a checkbox whose change was refused. */
  reset(): void {
    this.drawsAll = true;
    this.redraw();
  }

  private topRows(): Row[] {
    const folders = this.projects.all.map((project): Row => {
      const children = this.rowsOf(project);
      return {
        key: project.path,
        project: project.path,
        label: project.folder.name,
        description: children.length > 0 ? undefined : this.filter ? 'no match' : 'no hooks',
        icon: 'root-folder',
        context: ['folder'],
        children,
      };
    });
    const rows =
      folders.length > 1 && folders.some(({ children }) => children?.length) ? folders : folders[0]?.children;
    // With a filter, each group that has a match starts open.
    return keyedUnder(this.filter, rows ?? []);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
    const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
    const command = row.open ? 'hookwright.openHook' : row.command;
    return {
      id: row.key,
      label: row.label,
      description: row.description,
      collapsibleState: row.children?.length ? (row.collapsed ? Collapsed : Expanded) : None,
      iconPath: row.icon && new vscode.ThemeIcon(row.icon, row.tone && new vscode.ThemeColor(COLOURS[row.tone])),
      resourceUri: row.tone === 'inactive' ? INACTIVE : undefined,
      contextValue: row.context?.join(' '),
      checkboxState: row.feature && (row.feature.on ? Checked : Unchecked),
      command: command === undefined ? undefined : { command, title: 'Open', arguments: [row] },
      accessibilityInformation: { label: [row.label, row.description].filter(Boolean).join(', ') },
    };
  }

  resolveTreeItem(item: vscode.TreeItem, row: Row): vscode.TreeItem {
    const project = this.projects.at(row.project);
    const hook = row.hookId === undefined ? undefined : project?.hook(row.hookId);
    const can = project && hook && abilitySentence(hook, project.places, new Disk());
    const tooltip = new vscode.MarkdownString();
    if (hook) tooltip.appendCodeblock(clip(hookTarget(hook), 600), hook.type === 'command' ? 'shellscript' : 'text');
    for (const paragraph of [...(can ? [can] : []), ...(row.details ?? [row.label])])
      tooltip.appendText(paragraph).appendMarkdown('\n\n');
    item.tooltip = tooltip;
    return item;
  }

  dispose(): void {
    clearTimeout(this.timer);
    clearTimeout(this.timingsTimer);
    for (const owned of [this.tree, this.changes, ...this.owned]) owned.dispose();
  }

  private redrawTimings(): void {
    this.timingsTimer ??= setTimeout(() => {
      this.timingsTimer = undefined;
      this.redraw();
    }, TIMINGS_DELAY_MS);
  }

  private rowsOf(project: Project): Row[] {
    const health = this.services.get(HookHealth).of(project);
    const statusOf: StatusOf = (hook) => {
      const trust = hook.active ? this.services.get(HostTrust).stateOf(project, hook) : undefined;
      const timing = timingOf(this.services.get(Activity).profileOf(project, hook.id));
      return { timing, findings: health.get(hook.id) ?? [], skipped: trust?.status === 'trusted' ? undefined : trust };
    };
    const rows = projectRows(project.inventory, statusOf, this.arrangement);
    if (this.filter || !this.services.get(Reviews).isWaiting(project)) return rows;
    const review = { label: 'Review what these hooks run', icon: 'shield', command: 'hookwright.reviewHooks' };
    return [{ ...review, key: 'review', project: project.path, tone: 'warning' }, ...rows];
  }
}
