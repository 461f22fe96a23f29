// Lines and columns count from 1.
import * as vscode from 'vscode';

/** Without a column, the cursor goes to the line's first character. */
export async function openAt(file: string, line = 1, column?: number): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(file));
  const text = document.lineAt(Math.min(line, document.lineCount) - 1);
  const position = new vscode.Position(text.lineNumber, column ? column - 1 : text.firstNonWhitespaceCharacterIndex);
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(position, position) });
}

/** For a tree row. The editor runs it by itself, and keeps the focus in the tree. */
export function openCommand(file: string, line = 1, column = 1): vscode.Command {
  const start = new vscode.Position(Math.max(0, line - 1), Math.max(0, column - 1));
  const options = { selection: new vscode.Range(start, start) };
  return { title: 'Open', command: 'vscode.open', arguments: [vscode.Uri.file(file), options] };
}
