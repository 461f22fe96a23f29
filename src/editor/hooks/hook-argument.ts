import * as vscode from 'vscode';
import { UserError } from '../../../hooks-runtime/contract/errors';
import { findAgain } from '../../manage/documents/draft';
import { hookName } from '../../manage/hook-name';
import { inLifecycleOrder, matcherLabel, scopeLabel } from '../../manage/labels';
import type { Row } from '../../manage/tree/row';
import type { Hook } from '../../manifests/inventory';
import { parseManifest } from '../../manifests/parse';
import { Projects, type Project } from '../projects/projects';
import { chosen, type Services } from '../services';
import { plainLabel } from './hooks-view';

/** What commands get from a row, a page or, as nothing, from the palette. */
export type HookArgument = Partial<Pick<Row, 'project' | 'hookId' | 'open' | 'host' | 'event'>> | undefined;

export interface ChosenHook {
  project: Project;
  hook: Hook;
}

/** The hook that an argument names, or else the user's choice among those that fit. */
export async function chooseHook(
  services: Services,
  argument: HookArgument,
  verb: string,
  fits: (hook: Hook) => boolean,
): Promise<ChosenHook> {
  const project = await services.get(Projects).pick(argument?.project);
  if (argument?.hookId !== undefined) {
    const hook = project.hook(argument.hookId);
    if (!hook) throw new UserError('This hook is no longer there. Choose it again in the Hooks view.');
    return { project, hook };
  }
  const items = inLifecycleOrder(project.inventory.hooks.filter(fits)).map((hook) => ({
    label: plainLabel(hookName(hook)),
    description: plainLabel([hook.event, matcherLabel(hook), scopeLabel(hook.source)].filter(Boolean).join(' · ')),
    hook,
  }));
  if (items.length === 0) throw new UserError(`${project.folder.name} has no hook to ${verb}.`);
  const options = { placeHolder: `Choose a hook to ${verb}`, matchOnDescription: true };
  return { project, hook: chosen(await vscode.window.showQuickPick(items, options)).hook };
}

/** Lines and columns count from 1. Without a column, the cursor goes to the line's first character. */
export async function openAt(file: string, line = 1, column?: number): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(file));
  const text = document.lineAt(Math.min(line, document.lineCount) - 1);
  const position = new vscode.Position(text.lineNumber, column ? column - 1 : text.firstNonWhitespaceCharacterIndex);
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(position, position) });
}

export async function openHook(services: Services, argument: HookArgument): Promise<void> {
  if (argument?.open && argument.hookId === undefined) return openAt(argument.open.file, argument.open.line);
  const { hook } = await chooseHook(services, argument, 'open', () => true);
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(hook.source.file));
  // Unsaved edits may have moved it.
  const manifest = parseManifest(hook.source, document.getText());
  const { range } = findAgain(manifest, hook) ?? hook;
  const { line, column } = manifest.lines.positionAt(range.start);
  await openAt(hook.source.file, line, column);
}
