import * as vscode from 'vscode';
import type { StateRow } from '../../activity/state-rows';
import type { States } from './states';

const MAX_TOOLTIP_ROWS = 8;

const needsAttention = ({ tone }: StateRow): boolean => tone === 'warning' || tone === 'error';
const wordsOf = ({ label, description }: StateRow): string => [label, description].filter(Boolean).join(': ');

/** The latest session in a few characters. Hidden until there is one, and never coloured or animated. */
export function showStatusItem(states: States): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('hookwright.status', vscode.StatusBarAlignment.Right);
  item.name = 'Hookwright';
  item.command = 'hookwright.state.focus';
  const update = (): void => {
    const [newest] = states.all
      .map(({ state }) => state)
      .sort((a, b) => (b.latest?.changedAt ?? 0) - (a.latest?.changedAt ?? 0));
    if (!newest?.latest) return item.hide();
    const { status, turn } = newest.latest;
    const rows = newest.rows.flatMap((row) =>
      row.expanded ? [row, ...(row.children ?? [])] : row.resets?.[0] === 'sessions' ? [] : [row],
    );
    const words = status === 'working' && turn ? `Turn ${turn}` : 'Hooks';
    item.text = `$(pulse) ${words}${rows.some(needsAttention) ? ' $(warning)' : ''}`;
    item.tooltip = ['Hookwright', ...rows.slice(0, MAX_TOOLTIP_ROWS).map(wordsOf)].join('\n');
    item.accessibilityInformation = {
      label: [`Hookwright: session ${status}`, ...rows.filter(needsAttention).map(wordsOf)].join('. '),
    };
    item.show();
  };
  return vscode.Disposable.from(item, states.onDidChange(update));
}
