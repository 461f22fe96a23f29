import * as vscode from 'vscode';
import { errorMessage } from '../../../base/errors';
import { registrationProblems } from '../../install/problems';
import { planUpkeep } from '../../install/upkeep';
import { touchesUnsavedFile } from '../apply-changes';
import { Projects } from '../projects/projects';
import type { Services } from '../services';
import { applyPlan, installerFor } from './installer';

/** Learns the hosts' releases, upgrades older runtimes and repairs moved interpreters. What it cannot do stays in Problems. */
export async function keepInstallsCurrent(services: Services): Promise<void> {
  if (!vscode.workspace.isTrusted) return;
  for (const project of services.get(Projects).all) {
    const installer = await installerFor(services, project);
    for (const problem of registrationProblems(project.places, installer)) {
      try {
        const plan = planUpkeep(installer, problem);
        if (!plan || touchesUnsavedFile(plan.changes)) continue;
        await applyPlan(services, project, () => plan);
        services.log.info([problem.cause, 'That is now repaired.', ...plan.notes].join(' '));
        vscode.window.setStatusBarMessage("$(check) Hookwright's runtime was updated", 8000);
      } catch (error) {
        services.log.warn(`${problem.cause} It could not be repaired: ${errorMessage(error)}`);
      }
    }
  }
}
