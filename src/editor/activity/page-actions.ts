import * as vscode from 'vscode';
import { firingKey } from '../../activity/session';
import type { Action } from '../../activity/views/messages';
import type { Project } from '../projects/projects';
import type { Activity } from './activity';

const EXPORTS = {
  svg: { name: 'lifecycle.svg', filters: { 'SVG image': ['svg'] } },
  mermaid: { name: 'lifecycle.mmd', filters: { Mermaid: ['mmd'] } },
};

async function save({ format, text }: Extract<Action, { type: 'export' }>, project: Project): Promise<void> {
  const { name, filters } = EXPORTS[format];
  const file = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(project.folder.uri, name),
    filters,
  });
  if (file) await vscode.workspace.fs.writeFile(file, Buffer.from(text));
}

/** A page can ask for these commands and no others. */
export async function perform(action: Action, project: Project, activity: Activity): Promise<void> {
  const run = async (argument: object = {}): Promise<void> =>
    vscode.commands.executeCommand(`hookwright.${action.type}`, { project: project.path, ...argument });
  switch (action.type) {
    case 'export':
      return save(action, project);
    case 'openHook':
    case 'testHook':
      return run({ hookId: action.hookId });
    case 'addHook':
      return run({ host: action.host, event: action.event });
    case 'recordCallsWithHooks':
      return run({ host: action.host, scope: action.scope });
    case 'explain': {
      const [firing] = await activity.recentEvents(project, 1, (recorded) => firingKey(recorded) === action.firing);
      return run({ host: action.host, event: action.event, firing });
    }
    case 'install':
    case 'showTimeline':
    case 'startTracedSession':
    case 'tryAllHooks':
      return run();
  }
}
