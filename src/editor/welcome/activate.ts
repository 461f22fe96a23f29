import * as vscode from 'vscode';
import type { CommandTable } from '../contributions';
import type { Services } from '../services';
import { WALKTHROUGH, type contributions } from './contributions';

export function activateWelcome({ context }: Services): CommandTable<typeof contributions> {
  return {
    'hookwright.getStarted': () =>
      vscode.commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#${WALKTHROUGH}`),
  };
}
