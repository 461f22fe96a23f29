import * as vscode from 'vscode';
import { areas } from './editor/areas';
import { Services } from './editor/services';

export function activate(context: vscode.ExtensionContext): void {
  const services = new Services(context);
  for (const activateArea of areas) {
    for (const [command, handler] of Object.entries(activateArea(services))) {
      services.own(
        vscode.commands.registerCommand(command, (...args: never[]) => services.attempt(() => handler(...args))),
      );
    }
  }
}
