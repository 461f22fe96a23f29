import * as vscode from 'vscode';
import { planFeatureSwitch } from '../../install/plan';
import type { Row } from '../../hook-tree/row';
import type { CommandTable } from '../contributions';
import { HostTrust } from '../projects/host-trust';
import { inEachTrustedProject } from '../each-project';
import { applyPlan, installerFor } from '../install/installer';
import { Projects } from '../projects/projects';
import { plainNotice, type Services } from '../services';
import { addHook } from './add-hook';
import { deleteHook, duplicateHook, editHook, moveHook } from './change-hook';
import type { contributions } from './contributions';
import { openHook, projectOnly, type HookArgument } from '../projects/hook-argument';
import { HookEditor } from '../projects/hook-editor';
import { HooksView } from './hooks-view';
import { pauseAll, pauseHook, PauseTimer, resumeAll, resumeHook } from './pausing';
import { RecipeGallery } from './recipe-gallery';

async function switchFeature(services: Services, { feature, project: path }: Row, on: boolean): Promise<void> {
  if (!feature) return;
  const project = await services.get(Projects).pick(path);
  const installer = await installerFor(services, project);
  const { notes } = await applyPlan(services, project, () =>
    planFeatureSwitch(installer, feature.target, feature.id, on),
  );
  if (notes.length > 0) void vscode.window.showInformationMessage(plainNotice(notes.join(' ')));
}

/** The tree follows each keystroke; Escape brings back the earlier filter. */
async function askFilter(view: HooksView): Promise<void> {
  const earlier = view.filter;
  const answer = await vscode.window.showInputBox({
    title: 'Filter Hooks',
    value: earlier,
    ignoreFocusOut: true,
    prompt: 'Words to look for in names, commands, events, matchers and scopes, or "error", "paused" or "inactive".',
    validateInput: (text) => {
      view.arrange({ filter: text.trim() });
      return undefined;
    },
  });
  view.arrange({ filter: answer?.trim() ?? earlier });
}

export function activateHooks(services: Services): CommandTable<typeof contributions> {
  const view = services.get(HooksView);
  services.own(
    view.tree.view.onDidChangeCheckboxState(({ items }) => {
      for (const [row, state] of items) {
        const on = state === vscode.TreeItemCheckboxState.Checked;
        void services.attempt(() => view.tree.applyTick(row, () => switchFeature(services, row, on)));
      }
    }),
  );
  inEachTrustedProject(services, (project) => new PauseTimer(services, project));
  const withArgument =
    (action: (services: Services, argument: HookArgument) => Promise<void>) => (argument: HookArgument) =>
      action(services, argument);

  return {
    'hookwright.openHook': withArgument(openHook),
    'hookwright.addHook': withArgument(addHook),
    'hookwright.view.addHook': (argument: HookArgument) => addHook(services, projectOnly(argument)),
    'hookwright.addRecipe': (argument: HookArgument) => services.get(RecipeGallery).browse(argument),
    'hookwright.addPreviewedRecipe': () => services.get(RecipeGallery).addPreviewed(),
    'hookwright.editHook': withArgument(editHook),
    'hookwright.duplicateHook': withArgument(duplicateHook),
    'hookwright.moveHook': withArgument(moveHook),
    'hookwright.deleteHook': withArgument(deleteHook),
    'hookwright.pauseHook': withArgument(pauseHook),
    'hookwright.resumeHook': withArgument(resumeHook),
    'hookwright.pauseAll': withArgument(pauseAll),
    'hookwright.resumeAll': withArgument(resumeAll),
    'hookwright.undo': () => services.get(HookEditor).undo(),
    'hookwright.filterHooks': () => askFilter(view),
    'hookwright.clearFilter': () => view.arrange({ filter: '' }),
    'hookwright.groupBySource': () => view.arrange({ groupBy: 'source' }),
    'hookwright.groupByEvent': () => view.arrange({ groupBy: 'event' }),
    'hookwright.refreshHooks': () => {
      services.get(HostTrust).refresh();
      services.get(Projects).refresh();
      services.get(HooksView).tree.reset();
    },
  };
}
