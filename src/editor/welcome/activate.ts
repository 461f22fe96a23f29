import * as vscode from 'vscode';
import type { CommandTable } from '../contributions';
import type { Services } from '../services';
import { WALKTHROUGH, type contributions } from './contributions';

async function openWalkthrough(id: string): Promise<void> {
  // The editor reads extensions' walkthroughs only once its Welcome page is up. Until then, it would show its own.
  await vscode.commands.executeCommand('workbench.action.openWalkthrough');
  await vscode.commands.executeCommand('workbench.action.openWalkthrough', id);
}

export function activateWelcome({ context }: Services): CommandTable<typeof contributions> {
  return { 'hookwright.getStarted': () => openWalkthrough(`${context.extension.id}#${WALKTHROUGH}`) };
}
