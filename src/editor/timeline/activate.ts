import * as vscode from 'vscode';
import { UserError } from '../../../base/errors';
import { DEFAULT_HOST } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import { prepareTrace } from '../../activity/traced-session';
import { sessionsInTimeline, timelineView, type TimelineQuery, type TimelineView } from '../../activity/views/timeline';
import { findHost } from '../../debug/host-program';
import { Activity } from '../activity/activity';
import { ActivityPage } from '../activity/activity-page';
import type { CommandTable } from '../contributions';
import { projectCommand } from '../each-project';
import { Projects, type Project } from '../projects/projects';
import type { Services } from '../services';
import type { contributions } from './contributions';
import { tryAllHooks } from './try-all';

function tracedTerminal({ places, folder }: Project): vscode.Terminal {
  if (!vscode.workspace.isTrusted) {
    throw new UserError(
      "A session runs this folder's hooks, so it cannot start in Restricted Mode. Trust the folder first.",
    );
  }
  const { id, name, program } = hosts[DEFAULT_HOST];
  const shellPath = findHost(id, places, process.env);
  if (!shellPath) {
    throw new UserError(
      `The editor's PATH has no "${program?.name}". Install ${name}, or start the editor from a terminal that finds it. "hookwright log --trace" prints a command to run yourself.`,
    );
  }
  // No shell in between, so no path needs quoting. Transient, or a reload would start the same session again.
  return vscode.window.createTerminal({
    name: `${name} (traced)`,
    iconPath: new vscode.ThemeIcon('record'),
    cwd: folder.uri,
    shellPath,
    shellArgs: prepareTrace(places, id),
    isTransient: true,
  });
}

export function activateTimeline(services: Services): CommandTable<typeof contributions> {
  const page = services.own(
    new ActivityPage<TimelineQuery, TimelineView>(services, {
      name: 'timeline',
      title: 'Hook Timeline',
      view: timelineView,
      sessionsIn: sessionsInTimeline,
    }),
  );
  return {
    'hookwright.showTimeline': (target?: { project?: string }) => page.show(target?.project, vscode.ViewColumn.Active),
    'hookwright.tryAllHooks': projectCommand(services, (project) =>
      tryAllHooks(services, project, () => page.show(project.path, vscode.ViewColumn.Active)),
    ),
    'hookwright.startTracedSession': async (target?: { project?: string }) => {
      const project = await services.get(Projects).pick(target?.project);
      const terminal = tracedTerminal(project);
      void services.get(Activity).history(project).catchUp();
      await page.show(project.path, vscode.ViewColumn.Active);
      terminal.show();
    },
  };
}
