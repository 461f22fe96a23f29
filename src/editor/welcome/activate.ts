import * as vscode from 'vscode';
import type { CommandTable } from '../contributions';
import type { Services } from '../services';
import { WALKTHROUGH, type contributions } from './contributions';

async function openWalkthrough(id: string): Promise<void> {
  // The editor reads extensions' walkthroughs when it first needs one, too late for the command that asked.
  // Naming a step that does not exist makes it read them and changes nothing. Opening its Welcome page would too,
  // but in a new profile that leaves the title of the editor's own walkthrough on the tab.
  await vscode.commands.executeCommand('welcome.markStepIncomplete', id).then(undefined, () => {});
  await vscode.commands.executeCommand('workbench.action.openWalkthrough', id);
}

export function activateWelcome({ context }: Services): CommandTable<typeof contributions> {
  return { 'hookwright.getStarted': () => openWalkthrough(`${context.extension.id}#${WALKTHROUGH}`) };
}
