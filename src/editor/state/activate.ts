import { join } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../../hooks-runtime/contract/errors';
import { stateFolder } from '../../../hooks-runtime/contract/places';
import { DURATIONS_FILE } from '../../../hooks-runtime/contract/turns';
import { resetState, stateFiles } from '../../activity/state-files';
import type { CommandTable } from '../contributions';
import { Projects } from '../projects/projects';
import type { Services } from '../services';
import type { contributions } from './contributions';
import { StateTree, type StateNode } from './state-tree';
import { States } from './states';
import { showStatusItem } from './status-item';

const WHOLE_PROJECT = [['sessions'], [DURATIONS_FILE]];

export function activateState(services: Services): CommandTable<typeof contributions> {
  const [projects, states] = [services.get(Projects), services.get(States)];
  services.own(vscode.window.createTreeView('hookwright.state', { treeDataProvider: new StateTree(states) }));
  services.own(showStatusItem(states));

  return {
    'hookwright.openState': async ({ project, row: { resets = [], label } }: StateNode) => {
      const { places } = await projects.pick(project);
      const files = stateFiles(places, resets);
      if (files.length === 0)
        throw new UserError(`${join(stateFolder(places), ...resets)} holds no file to open. Reset it.`);
      const chosen =
        files.length === 1
          ? files[0]
          : await vscode.window.showQuickPick(files, { title: label, placeHolder: 'Choose a file' });
      if (chosen) await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(chosen.file));
    },
    'hookwright.resetState': async (node?: StateNode) => {
      if (!vscode.workspace.isTrusted)
        throw new UserError('Restricted Mode allows no change to state. Trust the folder first.');
      const { places, folder } = await projects.pick(node?.project);
      const path = node?.row.resets;
      const question = path
        ? `Reset "${node.row.label}"?`
        : `Reset every session and the turn durations of "${folder.name}"?`;
      const detail = 'Counters, flags and receipts that are kept there are lost. The timeline and open findings stay.';
      if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Reset'))) return;
      for (const each of path ? [path] : WHOLE_PROJECT) resetState(places, each);
      states.readSoon();
    },
  };
}
