import * as vscode from 'vscode';
import { clip, hookTarget } from '../../manifests/hook-name';
import { projectRows, type Arrangement } from '../../hook-tree/project-rows';
import { timingOf } from '../../hook-tree/hook-row';
import { attentionFirst, type Row, type StatusOf } from '../../hook-tree/row';
import { keyedUnder } from '../../hook-tree/shown-rows';
import { Disk } from '../../rules/engine/disk';
import { abilitySentence } from '../../rules/reading/ability-sentence';
import { Activity } from '../activity/activity';
import { HostTrust } from '../projects/host-trust';
import { Projects, type Project } from '../projects/projects';
import { Reviews } from '../review/reviews';
import { RowTree } from '../row-tree';
import type { Services } from '../services';
import { HookHealth } from '../validation/hook-health';

const GROUPING_KEY = 'hooks.groupBy';
/** A working agent records events all the time. */
const TIMINGS_DELAY_MS = 2000;
/** A tree can colour a label only through the decoration of a resource. */
const INACTIVE = vscode.Uri.from({ scheme: 'hookwright-inactive', path: '/hook' });
const COLOURS = {
  error: 'problemsErrorIcon.foreground',
  warning: 'problemsWarningIcon.foreground',
  inactive: 'list.deemphasizedForeground',
};

function itemOf(row: Row): vscode.TreeItem {
  const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
  const command = row.open ? 'hookwright.openHook' : row.command;
  return {
    label: row.label,
    description: row.description,
    iconPath: row.icon && new vscode.ThemeIcon(row.icon, row.tone && new vscode.ThemeColor(COLOURS[row.tone])),
    resourceUri: row.tone === 'inactive' ? INACTIVE : undefined,
    contextValue: row.context?.join(' '),
    checkboxState: row.feature && (row.feature.on ? Checked : Unchecked),
    command: command === undefined ? undefined : { command, title: 'Open', arguments: [row] },
    accessibilityInformation: { label: [row.label, row.description].filter(Boolean).join(', ') },
  };
}

export class HooksView implements vscode.Disposable {
  readonly tree: RowTree<Row>;
  private readonly projects: Projects;
  private readonly owned: vscode.Disposable[];
  private arrangement: Arrangement = { groupBy: 'event', filter: '' };
  private timingsTimer: NodeJS.Timeout | undefined;

  constructor(private readonly services: Services) {
    this.projects = services.get(Projects);
    this.tree = new RowTree<Row>(
      'hookwright.hooks',
      { rows: () => this.topRows(), itemOf, hoverOf: (row) => this.hoverOf(row) },
      { showCollapseAll: true, manageCheckboxStateManually: true },
    );
    const sources = [this.projects, services.get(HookHealth), services.get(HostTrust), services.get(Reviews)];
    this.owned = [
      ...sources.map((source) => source.onDidChange(() => this.tree.redraw())),
      services.get(Activity).onDidChange(() => this.redrawTimings()),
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
    this.tree.view.description = filter && `“${filter}”`;
    void vscode.commands.executeCommand('setContext', 'hookwright.groupedBySource', groupBy === 'source');
    void vscode.commands.executeCommand('setContext', 'hookwright.filtered', filter !== '');
    this.tree.redraw();
  }

  dispose(): void {
    clearTimeout(this.timingsTimer);
    for (const owned of [this.tree, ...this.owned]) owned.dispose();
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
    void vscode.commands.executeCommand('setContext', 'hookwright.hasNoRows', !rows?.length);
    // With a filter, each group that has a match starts open.
    return keyedUnder(this.filter, rows ?? []);
  }

  private hoverOf(row: Row): vscode.MarkdownString {
    const project = this.projects.at(row.project);
    const hook = row.hookId === undefined ? undefined : project?.hook(row.hookId);
    const can = project && hook && abilitySentence(hook, project.places, new Disk());
    const tooltip = new vscode.MarkdownString();
    if (hook) tooltip.appendCodeblock(clip(hookTarget(hook), 600), hook.type === 'command' ? 'shellscript' : 'text');
    for (const paragraph of [...(can ? [can] : []), ...(row.details ?? [row.label])])
      tooltip.appendText(paragraph).appendMarkdown('\n\n');
    return tooltip;
  }

  private redrawTimings(): void {
    this.timingsTimer ??= setTimeout(() => {
      this.timingsTimer = undefined;
      this.tree.redraw();
    }, TIMINGS_DELAY_MS);
  }

  private rowsOf(project: Project): Row[] {
    const health = this.services.get(HookHealth).of(project);
    const activity = this.services.get(Activity);
    const statusOf: StatusOf = (hook) => ({
      timing: timingOf(activity.profileOf(project, hook.id), activity.triedRunOf(project, hook)),
      findings: health.get(hook.id) ?? [],
      trust: hook.active ? this.services.get(HostTrust).stateOf(project, hook) : undefined,
    });
    const rows = attentionFirst(projectRows(project.inventory, statusOf, this.arrangement));
    if (this.filter || !this.services.get(Reviews).isWaiting(project)) return rows;
    const review = { label: 'Review what these hooks run', icon: 'shield', command: 'hookwright.reviewHooks' };
    return [{ ...review, key: 'review', project: project.path, tone: 'warning' }, ...rows];
  }
}
