import * as vscode from 'vscode';
import { UserError } from '../../../base/errors';
import { hooksToTry, tryWarning, tryHook } from '../../debug/try-all';
import { hookName } from '../../manifests/hook-name';
import { counted } from '../../wording';
import { Activity } from '../activity/activity';
import type { Project } from '../projects/projects';
import { agentEnvironment, cancellable } from '../running';
import { chosen, plainNotice, type Services } from '../services';

/** Runs every hook once, when the user has agreed and `showProfile` has opened the page that fills with the results. */
export async function tryAllHooks(
  services: Services,
  project: Project,
  showProfile: () => Promise<void>,
): Promise<void> {
  const { inventory } = project;
  const hooks = hooksToTry(inventory);
  if (hooks.length === 0) {
    throw new UserError(`${project.folder.name} has no command or http hook to try. Hookwright's own time themselves.`);
  }
  const question = `Run ${counted(hooks.length, 'hook')} once?`;
  chosen(await vscode.window.showWarningMessage(question, { modal: true, detail: tryWarning(hooks) }, 'Run'));
  await showProfile();
  await cancellable('Trying hooks', async (cancel, progress) => {
    // One at a time, so that none is slowed by another.
    for (const hook of hooks) {
      cancel.throwIfAborted();
      progress.report({ message: plainNotice(hookName(hook)), increment: 100 / hooks.length });
      const tried = await tryHook(hook, inventory, { env: agentEnvironment(), cancel });
      if (tried) services.get(Activity).noteTriedRun(project, hook, tried);
    }
  });
}
