import * as vscode from 'vscode';
import { hosts } from '../../../hosts/hosts';
import { pendingSettings, planApproval } from '../../install/approval';
import { RECORD_CALLS_WITH_HOOKS } from '../../install/config-edit';
import { installations, type Target } from '../../install/installations';
import { planInstall } from '../../install/plan';
import { planUninstall } from '../../install/plan-uninstall';
import type { CommandTable } from '../contributions';
import { projectCommand } from '../each-project';
import { Projects, type Project } from '../projects/projects';
import { pick } from '../prompts';
import { chosen, plainNotice, type Services } from '../services';
import type { contributions } from './contributions';
import { applyPlan, installerFor } from './installer';
import { pickFeatures, pickTarget, targetItem } from './pickers';
import { keepInstallsCurrent } from './upkeep';

const tell = (...sentences: string[]): void =>
  void vscode.window.showInformationMessage(plainNotice(sentences.join(' ')));

async function install(services: Services, project: Project): Promise<void> {
  const target = await pickTarget(project.places);
  const switches = await pickFeatures(project.places, target);
  const installer = await installerFor(services, project);
  const { changes, notes } = await applyPlan(services, project, () =>
    planInstall(installer, target.scope, [target.host], switches, target.form),
  );
  const where = `for ${hosts[target.host].name} in ${target.scope} scope`;
  tell(changes.length > 0 ? `Hooks installed ${where}.` : `Hooks are already installed ${where}.`, ...notes);
}

async function recordCalls(services: Services, project: Project, { host, scope }: Partial<Target>): Promise<void> {
  const installer = await installerFor(services, project);
  const target = chosen(installations(project.places).find((one) => one.host === host && one.scope === scope));
  const { notes } = await applyPlan(services, project, () =>
    planInstall(installer, target.scope, [target.host], RECORD_CALLS_WITH_HOOKS),
  );
  tell(
    'Hooks now record tool calls. To go back, remove "tools" from "trace" in hookwright.json and install again.',
    ...notes,
  );
}

async function uninstall(services: Services, project: Project): Promise<void> {
  const items = installations(project.places).map((installation) => targetItem(project.places, installation));
  if (items.length === 0)
    return tell("Hookwright's hooks are not installed here, or their settings file is not valid JSON.");
  const { target } = await pick('Uninstall Hooks', "Remove Hookwright's hooks from which file?", items);
  const { scope, host } = target;
  const { notes } = await applyPlan(services, project, () => planUninstall(project.places, scope, [host]));
  tell(`Hooks uninstalled from ${scope} scope.`, ...notes);
}

async function approve(services: Services, project: Project): Promise<void> {
  const settings = pendingSettings(project.places);
  const detail = [
    "Your user install will run this project's own checkers and formatters, with their config.",
    ...settings,
  ].join('\n\n');
  chosen(await vscode.window.showWarningMessage(`Approve ${project.folder.name}?`, { modal: true, detail }, 'Approve'));
  await applyPlan(services, project, () => planApproval(project.places, settings));
}

export function activateInstall(services: Services): CommandTable<typeof contributions> {
  const upkeep = (): void => void services.attempt(() => keepInstallsCurrent(services));
  services.own(vscode.workspace.onDidGrantWorkspaceTrust(upkeep));
  services.own(vscode.workspace.onDidChangeWorkspaceFolders(() => setImmediate(upkeep)));
  setImmediate(upkeep);
  // Who is told that their host is too old goes away to update it.
  services.own(
    vscode.window.onDidChangeWindowState(({ focused }) => {
      for (const project of focused ? services.get(Projects).all : []) {
        const hasOldHost = project.inventory.manifests.some(
          ({ hostVersion, problems }) => hostVersion && problems.length > 0,
        );
        if (hasOldHost) void services.attempt(() => project.askHosts());
      }
    }),
  );

  return {
    'hookwright.install': projectCommand(services, (project) => install(services, project)),
    'hookwright.recordCallsWithHooks': projectCommand<Target & { project?: string }>(services, (project, target) =>
      recordCalls(services, project, target),
    ),
    'hookwright.uninstall': projectCommand(services, (project) => uninstall(services, project)),
    'hookwright.approveProject': projectCommand(services, (project) => approve(services, project)),
  };
}
