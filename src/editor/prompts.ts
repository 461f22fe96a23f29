// Questions stay open when the focus leaves, since a page that finishes loading takes it.
import * as vscode from 'vscode';
import { plainLabel } from './plain-label';
import { chosen } from './services';

export async function pick<Item extends vscode.QuickPickItem>(
  title: string,
  placeHolder: string,
  items: readonly Item[],
): Promise<Item> {
  return chosen(
    await vscode.window.showQuickPick(items, {
      title: plainLabel(title),
      placeHolder,
      ignoreFocusOut: true,
      matchOnDescription: true,
    }),
  );
}

export async function askText(
  title: string,
  prompt: string,
  value: string,
  validateInput?: vscode.InputBoxOptions['validateInput'],
): Promise<string> {
  return chosen(
    await vscode.window.showInputBox({ title: plainLabel(title), prompt, value, validateInput, ignoreFocusOut: true }),
  );
}
