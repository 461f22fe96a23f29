import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { planAndApply, type FileChange } from '../manifests/edit/file-change';
import { realPath } from '../../base/paths';

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) {
    throw new UserError('Hookwright runs and writes nothing in Restricted Mode. Trust this workspace first.');
  }
}

function unsavedDocument(changes: readonly FileChange[]): vscode.TextDocument | undefined {
  const files = changes.filter(({ before, after }) => before !== after).map(({ file }) => realPath(file));
  return vscode.workspace.textDocuments.find(
    (document) => document.isDirty && document.uri.scheme === 'file' && files.includes(realPath(document.uri.fsPath)),
  );
}

/** Applies a plan on disk. A file with unsaved edits is saved first, with the user's consent, and planned anew. */
export async function applyInEditor<Planned extends { changes: readonly FileChange[] }>(
  plan: () => Planned,
): Promise<Planned> {
  requireTrust();
  for (let unsaved = unsavedDocument(plan().changes); unsaved; unsaved = unsavedDocument(plan().changes)) {
    const question = `${vscode.workspace.asRelativePath(unsaved.uri)} has unsaved changes.`;
    const detail = 'Hookwright needs to edit this file, and will keep your changes.';
    const choice = await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Save and Continue');
    if (!choice || !(await unsaved.save())) throw new vscode.CancellationError();
  }
  return planAndApply(plan);
}

/** Whether a plan can be applied without asking, for work that the user did not start. */
export function touchesUnsavedFile(changes: readonly FileChange[]): boolean {
  return unsavedDocument(changes) !== undefined;
}
