import * as vscode from 'vscode';
import type { StateItem } from '../../../hooks-runtime/feature';
import { sparkline, type StateRow } from '../../activity/state-rows';
import { openCommand } from '../open-at';
import { plainLabel } from '../plain-label';
import type { Project } from '../projects/projects';
import type { States } from './states';

export interface StateNode {
  id: string;
  /** The folder's path, as other areas' commands expect it. */
  project: string;
  row: StateRow;
  command?: vscode.Command;
}

const COLOURS: Record<NonNullable<StateItem['tone']>, string> = {
  ok: 'testing.iconPassed',
  warning: 'problemsWarningIcon.foreground',
  error: 'problemsErrorIcon.foreground',
  stale: 'disabledForeground',
};

function nodesOf(parent: Pick<StateNode, 'id' | 'project'>, rows: StateRow[]): StateNode[] {
  return rows.map((row, index) => ({
    id: `${parent.id}/${row.key ?? index}`,
    project: parent.project,
    row,
    command: row.open && openCommand(row.open.file, row.open.line, row.open.column),
  }));
}

const rootOf = ({ path }: Project): Pick<StateNode, 'id' | 'project'> => ({ id: path, project: path });

export class StateTree implements vscode.TreeDataProvider<StateNode> {
  readonly onDidChangeTreeData: vscode.Event<void>;
  private hasRows = false;

  constructor(private readonly states: States) {
    // Told of a change before it has its first rows, the editor can put rows under the wrong parent.
    this.onDidChangeTreeData = (listener) => states.onDidChange(() => this.hasRows && listener());
  }

  async getChildren(node?: StateNode): Promise<StateNode[]> {
    if (node) {
      const actions = (node.row.actions ?? []).map(({ title, command, argument }, index) => ({
        id: `${node.id}/action ${index}`,
        project: node.project,
        row: { label: title, icon: 'arrow-right' },
        command: { title, command, arguments: [argument] },
      }));
      return [...nodesOf(node, node.row.children ?? []), ...actions];
    }
    await this.states.loaded;
    this.hasRows = true;
    const { all } = this.states;
    if (all.length === 1) return all.flatMap(({ project, state }) => nodesOf(rootOf(project), state.rows));
    return all
      .filter(({ state }) => state.rows.length > 0)
      .map(({ project, state }) => ({
        ...rootOf(project),
        row: { label: project.folder.name, icon: 'root-folder', expanded: true, children: state.rows },
      }));
  }

  getTreeItem({ id, row, command }: StateNode): vscode.TreeItem {
    const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
    const folds = Boolean(row.children?.length || row.actions?.length);
    // One value alone would be drawn as a full block.
    const trend = row.sparkline && row.sparkline.length > 1 && sparkline(row.sparkline);
    const description = [trend, row.description].filter(Boolean).join(' ');
    return {
      // The editor would keep a row closed that it first saw without children, as a new session is.
      id: folds ? `${id}/` : id,
      label: plainLabel(row.label),
      description,
      // Plain strings, never Markdown: rows quote what agents and repositories wrote.
      tooltip: [row.label, row.description, row.tooltip].filter(Boolean).join('\n'),
      accessibilityInformation: { label: [row.label, row.description].filter(Boolean).join(', ') },
      iconPath: row.icon && new vscode.ThemeIcon(row.icon, row.tone && new vscode.ThemeColor(COLOURS[row.tone])),
      collapsibleState: folds ? (row.expanded || row.actions?.length ? Expanded : Collapsed) : None,
      contextValue: row.resets && 'stored',
      command,
    };
  }
}
