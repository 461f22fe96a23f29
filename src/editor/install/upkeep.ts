import * as vscode from 'vscode';
import { errorMessage } from '../../../base/errors';
import type { Plan } from '../../install/plan';
import { registrationProblems } from '../../install/problems';
import { planSharedUpkeep, planUpkeep } from '../../install/upkeep';
import { touchesUnsavedFile } from '../apply-changes';
import { Projects, type Project } from '../projects/projects';
import type { Services } from '../services';
import { applyPlan, installerFor } from './installer';

async function repair(
  services: Services,
  project: Project,
  cause: string,
  makePlan: () => Plan | undefined,
): Promise<void> {
  try {
    const plan = makePlan();
    if (!plan?.changes.length || touchesUnsavedFile(plan.changes)) return;
    await applyPlan(services, project, () => plan);
    services.log.info([cause, 'That is now seen to.', ...plan.notes].join(' '));
    vscode.window.setStatusBarMessage("$(check) Hookwright's runtime is up to date", 8000);
  } catch (error) {
    services.log.warn(`${cause} That could not be seen to: ${errorMessage(error)}`);
  }
}

/**
 * Learns the hosts' releases, supplies and upgrades runtimes, and repairs moved interpreters. What it cannot do stays
 * in Problems.
 */
export async function keepInstallsCurrent(services: Services): Promise<void> {
  if (!vscode.workspace.isTrusted) return;
  for (const project of services.get(Projects).all) {
    const installer = await installerFor(services, project);
    const need = `${project.folder.name} commits only a launcher, which needs the runtime on this machine.`;
    await repair(services, project, need, () => planSharedUpkeep(installer));
    for (const problem of registrationProblems(project.places, installer))
      await repair(services, project, problem.cause, () => planUpkeep(installer, problem));
  }
}
