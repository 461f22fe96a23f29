import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { planAndApply, planAsIfSaved, type FileChange } from '../manifests/edit/file-change';
import { realPath } from '../../base/paths';
import { pathOf } from './path-of';

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) {
    throw new UserError('Hookwright runs and writes nothing in Restricted Mode. Trust this workspace first.');
  }
}

const unsavedDocuments = (): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');

function unsavedDocument(changes: readonly FileChange[]): vscode.TextDocument | undefined {
  const files = changes.map(({ file }) => realPath(file));
  return unsavedDocuments().find(({ uri }) => files.includes(realPath(pathOf(uri))));
}

export const unsavedTexts = (): Map<string, string> =>
  new Map(unsavedDocuments().map((document) => [pathOf(document.uri), document.getText()]));

/** Makes a plan from the files as the user sees them, saved or not. */
export function planInEditor<Planned>(plan: () => Planned): Planned {
  const texts = new Map([...unsavedTexts()].map(([file, text]) => [realPath(file), text]));
  return planAsIfSaved(texts, plan);
}

/** Applies a plan on disk. Unsaved edits are saved first, with the user's consent, and only if the plan works on them. */
export async function applyInEditor<Planned extends { changes: readonly FileChange[] }>(
  plan: () => Planned,
): Promise<Planned> {
  requireTrust();
  const nextUnsaved = (): vscode.TextDocument | undefined => unsavedDocument(planInEditor(plan).changes);
  for (let unsaved = nextUnsaved(); unsaved; unsaved = nextUnsaved()) {
    const question = `${vscode.workspace.asRelativePath(unsaved.uri)} has unsaved changes.`;
    const detail = 'Hookwright needs to edit this file, and will keep your changes.';
    const choice = await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Save and Continue');
    if (!choice || !(await unsaved.save())) throw new vscode.CancellationError();
  }
  return planAndApply(plan);
}

/** Whether a plan can be applied without asking, for work that the user did not start. */
export function touchesUnsavedFile(changes: readonly FileChange[]): boolean {
  return unsavedDocument(changes.filter(({ before, after }) => before !== after)) !== undefined;
}
