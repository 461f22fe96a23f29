import * as vscode from 'vscode';
import type { StateItem } from '../../../hooks-runtime/feature';
import { sparkline, type StateRow } from '../../activity/state-rows';
import { keyedUnder, type TreeRow } from '../../hook-tree/shown-rows';
import { openCommand } from '../open-at';
import { plainLabel } from '../plain-label';
import { RowTree } from '../row-tree';
import type { States } from './states';

export interface StateNode extends TreeRow<StateNode> {
  /** The folder's path, as other areas' commands expect it. */
  project: string;
  row: Omit<StateRow, 'children' | 'actions'>;
  command?: vscode.Command;
}

const COLOURS: Record<NonNullable<StateItem['tone']>, string> = {
  ok: 'testing.iconPassed',
  warning: 'problemsWarningIcon.foreground',
  error: 'problemsErrorIcon.foreground',
  stale: 'disabledForeground',
};

function nodesOf(project: string, rows: readonly StateRow[]): StateNode[] {
  return rows.map(({ children: below = [], actions = [], ...row }, index) => {
    const buttons = actions.map(({ title, command, argument }) => ({
      key: `action ${title}`,
      project,
      row: { label: title, icon: 'arrow-right' },
      command: { title, command, arguments: [argument] },
    }));
    const children = [...nodesOf(project, below), ...buttons];
    // A row that can be reset is known by what it removes, so that a reset never meets another row in its place.
    const name = row.key ?? row.resets?.join('/') ?? index;
    return {
      // The editor would keep a row closed that it first saw without children, as a new session is.
      key: children.length > 0 ? `${name}/` : String(name),
      project,
      row,
      children,
      collapsed: !row.expanded && actions.length === 0,
      command: row.open && openCommand(row.open.file, row.open.line, row.open.column),
    };
  });
}

function topNodes({ all }: States): StateNode[] {
  const folders = all.map(({ project: { path, folder }, state }): StateNode => {
    const row = { label: folder.name, icon: 'root-folder' };
    return { key: path, project: path, row, children: nodesOf(path, state.rows) };
  });
  const [only, another] = folders;
  return keyedUnder('', another ? folders.filter(({ children }) => children?.length) : (only?.children ?? []));
}

function itemOf({ row, command }: StateNode): vscode.TreeItem {
  // One value alone would be drawn as a full block.
  const trend = row.sparkline && row.sparkline.length > 1 && sparkline(row.sparkline);
  return {
    label: plainLabel(row.label),
    description: [trend, row.description].filter(Boolean).join(' '),
    // Plain strings, never Markdown: rows quote what agents and repositories wrote.
    tooltip: [row.label, row.description, row.tooltip].filter(Boolean).join('\n'),
    accessibilityInformation: { label: [row.label, row.description].filter(Boolean).join(', ') },
    iconPath: row.icon && new vscode.ThemeIcon(row.icon, row.tone && new vscode.ThemeColor(COLOURS[row.tone])),
    contextValue: row.resets && 'stored',
    command,
  };
}

export function showStateTree(states: States): vscode.Disposable {
  const tree = new RowTree('hookwright.state', { rows: () => topNodes(states), ready: states.loaded, itemOf });
  return vscode.Disposable.from(
    tree,
    states.onDidChange(() => tree.redraw()),
  );
}
