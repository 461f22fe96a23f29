import * as vscode from 'vscode';
import type { CommandTable } from '../contributions';
import type { Services } from '../services';
import { WALKTHROUGH, type contributions } from './contributions';

const WELCOME_PAGE = vscode.Uri.from({ scheme: 'walkThrough', authority: 'vscode_getting_started_page' });

/**
 * All walkthroughs share one tab, which keeps its first title: in a new profile, that of the editor's own. So that
 * tab is brought up and closed first. This also makes the editor read extensions' walkthroughs, which it puts off.
 */
async function openWalkthrough(id: string): Promise<void> {
  await vscode.commands.executeCommand('vscode.open', WELCOME_PAGE, { preview: false });
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  // The editor's own pages have no input that an extension can see.
  if (activeTab && !activeTab.input) await vscode.window.tabGroups.close(activeTab);
  await vscode.commands.executeCommand('workbench.action.openWalkthrough', id);
}

export function activateWelcome({ context }: Services): CommandTable<typeof contributions> {
  return { 'hookwright.getStarted': () => openWalkthrough(`${context.extension.id}#${WALKTHROUGH}`) };
}
