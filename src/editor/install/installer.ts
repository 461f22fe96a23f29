import * as vscode from 'vscode';
import { removeEmptiedFolders } from '../../install/emptied-folders';
import type { Installer, Plan } from '../../install/plan';
import { applyInEditor } from '../apply-changes';
import { Projects, type Project } from '../projects/projects';
import { Reviews } from '../review/reviews';
import type { Services } from '../services';

export const runtimeSourceOf = (services: Services): string => services.context.asAbsolutePath('dist/runtime');

export async function installerFor(services: Services, project: Project): Promise<Installer> {
  await project.askHosts();
  const { places, hostVersions } = project;
  return { places, env: process.env, runtimeSource: runtimeSourceOf(services), hostVersions };
}

/** Applies an install plan, logs each file, and refreshes the views. */
export async function applyPlan(services: Services, project: Project, makePlan: () => Plan): Promise<Plan> {
  const progress = { location: vscode.ProgressLocation.Window, title: 'Hookwright' };
  const plan = await vscode.window.withProgress(progress, () => applyInEditor(makePlan));
  services.get(Reviews).noteOwnWrites(plan.changes);
  removeEmptiedFolders(plan, project.places);
  for (const { file, after } of plan.changes) services.log.info(`${after === undefined ? 'Removed' : 'Wrote'} ${file}`);
  services.get(Projects).refresh();
  return plan;
}
