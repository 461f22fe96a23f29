import { join } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../../base/errors';
import { stateFolder } from '../../../contract/places';
import { DURATIONS_FILE } from '../../../contract/turns';
import { resetState, stateFiles } from '../../activity/state-files';
import { requireTrust } from '../apply-changes';
import type { CommandTable } from '../contributions';
import { projectCommand } from '../each-project';
import { Projects, type Project } from '../projects/projects';
import { chosen, type Services } from '../services';
import type { contributions } from './contributions';
import { showStateTree, type StateNode } from './state-tree';
import { States } from './states';
import { showStatusItem } from './status-item';

const WHOLE_PROJECT = [['sessions'], [DURATIONS_FILE]];

interface Stored {
  project: Project;
  label: string;
  path: string[];
}

/** A row that has just gone passes nothing, and that must never be taken to mean all state. */
async function storedIn(services: Services, node: StateNode | undefined): Promise<Stored> {
  if (!node?.row.resets) throw new UserError('The State view was changing just then. Try again.');
  return { project: await services.get(Projects).pick(node.project), label: node.row.label, path: node.row.resets };
}

async function open({ project: { places }, label, path }: Stored): Promise<void> {
  const files = stateFiles(places, path);
  if (files.length === 0) throw new UserError(`${join(stateFolder(places), ...path)} holds no file to open. Reset it.`);
  const options = { title: label, placeHolder: 'Choose a file' };
  const { file } = chosen(files.length === 1 ? files[0] : await vscode.window.showQuickPick(files, options));
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(file));
}

async function reset(states: States, { places }: Project, what: string, paths: string[][]): Promise<void> {
  requireTrust();
  const detail = 'Counters, flags and receipts that are kept there are lost. The timeline and open findings stay.';
  chosen(await vscode.window.showWarningMessage(`Reset ${what}?`, { modal: true, detail }, 'Reset'));
  for (const path of paths) resetState(places, path);
  states.readSoon();
}

export function activateState(services: Services): CommandTable<typeof contributions> {
  const states = services.get(States);
  services.own(showStateTree(states));
  services.own(showStatusItem(states));

  return {
    'hookwright.openState': async (node?: StateNode) => open(await storedIn(services, node)),
    'hookwright.resetStateRow': async (node?: StateNode) => {
      const { project, label, path } = await storedIn(services, node);
      await reset(states, project, `"${label}"`, [path]);
    },
    'hookwright.resetState': projectCommand(services, (project) =>
      reset(states, project, `every session and the turn durations of "${project.folder.name}"`, WHOLE_PROJECT),
    ),
  };
}
