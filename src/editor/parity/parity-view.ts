import { basename } from 'node:path';
import * as vscode from 'vscode';
import { hookName } from '../../manifests/hook-name';
import { counted } from '../../wording';
import type { HookEntry } from '../../manifests/manifest';
import { compareHosts, type Comparison, type Difference } from '../../parity/compare';
import { hosts } from '../../../hosts/hosts';
import { openCommand } from '../open-at';
import { Projects } from '../projects/projects';
import type { Services } from '../services';

interface Row extends vscode.TreeItem {
  children?: Row[];
}

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

const opening = ({ source, line }: HookEntry): vscode.Command => openCommand(source.file, line);

function differenceRow({ kind, hook, twin, label, message }: Difference): Row {
  const sides =
    twin &&
    [hook, twin].map((side) => ({
      label: hosts[side.source.host].name,
      description: `${basename(side.source.file)}:${side.line}`,
      command: opening(side),
    }));
  return {
    label: hookName(hook),
    description: `${label} · ${hook.event}`,
    tooltip: message,
    iconPath:
      kind === 'drift'
        ? new vscode.ThemeIcon('warning', new vscode.ThemeColor('problemsWarningIcon.foreground'))
        : new vscode.ThemeIcon('info'),
    command: opening(hook),
    children: sides,
    collapsibleState: sides && Collapsed,
  };
}

function comparisonRows({ differences, alike }: Comparison): Row[] {
  const drift = differences.filter(({ kind }) => kind === 'drift').map(differenceRow);
  const expected = differences.filter(({ kind }) => kind !== 'drift').map(differenceRow);
  const agreement = `${counted(alike, 'hook')} alike`;
  const inStep = new vscode.ThemeIcon('pass', new vscode.ThemeColor('testing.iconPassed'));
  return [
    drift.length > 0
      ? {
          label: 'Drift',
          description: `${counted(drift.length, 'difference')}, ${agreement}`,
          children: drift,
          collapsibleState: Expanded,
        }
      : { label: 'No drift', description: agreement, iconPath: inStep },
    ...(expected.length > 0
      ? [
          {
            label: 'Host differences',
            description: String(expected.length),
            children: expected,
            collapsibleState: Collapsed,
          },
        ]
      : []),
  ];
}

/** How each two hosts' hooks differ. The view shows only where a project or plugin has hooks for two. */
export class ParityView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly owned: vscode.Disposable[];
  private rows: Row[] = [];
  private hasRows = false;

  constructor(private readonly services: Services) {
    const view = vscode.window.registerTreeDataProvider('hookwright.parity', this);
    this.owned = [view, this.changes, services.get(Projects).onDidChange(() => this.refresh())];
  }

  refresh(): void {
    const { all } = this.services.get(Projects);
    const comparisons = all.flatMap(({ inventory, places }) => compareHosts(inventory.manifests, places));
    const groups = comparisons.map((comparison) => ({
      label: comparison.hosts.map((id) => hosts[id].name).join(' and '),
      description: `${basename(comparison.root)} · ${comparison.plugin ? 'plugin' : 'project'}`,
      children: comparisonRows(comparison),
      collapsibleState: Expanded,
    }));
    this.rows = groups.length > 1 || all.length > 1 ? groups : (groups[0]?.children ?? []);
    void vscode.commands.executeCommand('setContext', 'hookwright.hasBothHosts', groups.length > 0);
    // Told of a change before it has its first rows, the editor can put rows under the wrong parent.
    if (this.hasRows) this.changes.fire(undefined);
  }

  getTreeItem = (row: Row): Row => row;

  getChildren(row?: Row): Row[] {
    this.hasRows = true;
    return row ? (row.children ?? []) : this.rows;
  }

  dispose(): void {
    for (const owned of this.owned) owned.dispose();
  }
}
