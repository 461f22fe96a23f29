import * as vscode from 'vscode';
import { UserError } from '../../../base/errors';
import { findAgain } from '../../editing/documents/draft';
import { clip, hookName, isOurs } from '../../manifests/hook-name';
import { inLifecycleOrder, matcherLabel, scopeLabel } from '../../manifests/labels';
import { hookKeyOf } from '../../hook-tree/hook-row';
import type { Row } from '../../hook-tree/row';
import { loadInventory, type Hook } from '../../manifests/inventory';
import { isEditable } from '../../manifests/manifest';
import { parseManifest } from '../../manifests/parse';
import { unsavedTexts } from '../apply-changes';
import { openAt } from '../open-at';
import { Projects, type Project } from './projects';
import { chosen, type Services } from '../services';
import { plainLabel } from '../plain-label';

/** What commands get from a row, a page or, as nothing, from the palette. */
export type HookArgument = Partial<Pick<Row, 'project' | 'hookId' | 'hookKey' | 'open' | 'host' | 'event'>> | undefined;

/** A view's title passes the focused row to its commands, but they are about the whole project. */
export const projectOnly = (argument: HookArgument): { project?: string } => ({ project: argument?.project });

export interface ChosenHook {
  project: Project;
  hook: Hook;
}

function whyNone({ inventory: { hooks } }: Project): string {
  if (hooks.length === 0) return ' Install Hooks and Add Hook make some.';
  return hooks.some(({ source }) => isEditable(source)) ? '' : ' Go to Hook opens plugin and managed ones.';
}

/** Those of the unsaved texts, and of the saved file where a half-typed text shows none. */
function hooksInSight({ inventory, places, hostVersions }: Project): Hook[] {
  const unsaved = unsavedTexts();
  if (unsaved.size === 0) return inventory.hooks;
  const { hooks } = loadInventory(places, unsaved, hostVersions);
  const files = new Set(hooks.map(({ source }) => source.file));
  return [...hooks, ...inventory.hooks.filter(({ source }) => !files.has(source.file))];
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
    const { hookId, hookKey } = argument;
    // The file may have changed since the row was drawn, and another hook may stand where this one stood.
    const alike = project.inventory.hooks.filter((other) =>
      hookKey ? hookKeyOf(other) === hookKey : other.id === hookId,
    );
    const hook = alike.find(({ id }) => id === hookId) ?? alike[0];
    if (!hook) throw new UserError('This hook is no longer there. Choose it again in the Hooks view.');
    return { project, hook };
  }
  const hooks = inLifecycleOrder(hooksInSight(project).filter(fits));
  const items = hooks
    .toSorted((a, b) => Number(isOurs(a)) - Number(isOurs(b)))
    .map((hook) => ({
      label: plainLabel(hookName(hook)),
      description: plainLabel(
        [hook.event, clip(matcherLabel(hook) ?? ''), scopeLabel(hook.source)].filter(Boolean).join(' · '),
      ),
      hook,
    }));
  if (items.length === 0) throw new UserError(`${project.folder.name} has no hook to ${verb}.${whyNone(project)}`);
  const options = { placeHolder: `Choose a hook to ${verb}`, matchOnDescription: true, ignoreFocusOut: true };
  return { project, hook: chosen(await vscode.window.showQuickPick(items, options)).hook };
}

export async function openHook(services: Services, argument: HookArgument): Promise<void> {
  if (argument?.open && argument.hookId === undefined) return openAt(argument.open.file, argument.open.line);
  const { hook } = await chooseHook(services, argument, 'open', () => true);
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(hook.source.file));
  // Unsaved edits may have moved it.
  const manifest = parseManifest(hook.source, document.getText());
  const { range } = findAgain(manifest.hooks, hook) ?? hook;
  const { line, column } = manifest.lines.positionAt(range.start);
  await openAt(hook.source.file, line, column);
}
