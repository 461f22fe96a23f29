import * as vscode from 'vscode';
import { steerAudit } from '../../../contract/audits';
import { bindDesign } from '../../../contract/designs';
import { UserError } from '../../../base/errors';
import { grantOverride } from '../../../contract/gates';
import { listSessions } from '../../../contract/sessions';
import { StateStore } from '../../../contract/state-store';
import type { CommandTable } from '../contributions';
import { inEachTrustedProject, projectCommand } from '../each-project';
import type { Project } from '../projects/projects';
import { askText, pick } from '../prompts';
import { plainNotice, type Services } from '../services';
import type { contributions } from './contributions';
import { TreeFollower } from './tree-follower';
import { pathOf } from '../path-of';

interface Argument {
  project?: string;
  session?: string;
  agentId?: string;
}

const MAX_DOCUMENTS = 2000;

/** The named session, else the latest. */
function sessionOf({ places, folder }: Project, name: string | undefined): StateStore {
  const session = listSessions(StateStore.of(places)).find(
    (candidate) => name === undefined || candidate.name === name,
  );
  if (!session)
    throw new UserError(
      `There is no agent session in ${folder.name}. Gates open for one prompt, so start the agent first.`,
    );
  return session.store;
}

async function bind(project: Project): Promise<void> {
  const found = await vscode.workspace.findFiles(
    new vscode.RelativePattern(project.folder, '**/*.md'),
    '**/node_modules/**',
    MAX_DOCUMENTS,
  );
  if (found.length === 0) throw new UserError(`${project.folder.name} has no Markdown file. Write the design first.`);
  const active = vscode.window.activeTextEditor?.document;
  const open = active && pathOf(active.uri);
  const items = found
    .map((uri) => ({ label: vscode.workspace.asRelativePath(uri, false), file: pathOf(uri) }))
    .sort((a, b) => Number(b.file === open) - Number(a.file === open) || a.label.localeCompare(b.label));
  const { file } = await pick('Bind Design Document', 'Which design do you approve for this branch?', items);
  const { path, branch } = bindDesign(project.places, file);
  void vscode.window.showInformationMessage(plainNotice(`Bound ${path} to ${branch}.`));
}

async function override(project: Project, { session: name, agentId }: Argument): Promise<void> {
  const session = sessionOf(project, name);
  const reason = await askText(
    'Override Gates',
    'Why? The gates open for the current prompt, for an hour at most, and the reason is logged.',
    '',
    (text) => (text.trim() ? undefined : 'Give a reason.'),
  );
  grantOverride(session, reason.trim());
  if (agentId !== undefined) steerAudit(session, agentId, 'cancel');
}

export function activateGates(services: Services): CommandTable<typeof contributions> {
  inEachTrustedProject(services, (project) => new TreeFollower(services, project));
  const steer =
    (choice: 'wait' | 'cancel') =>
    (project: Project, { session, agentId = '' }: Argument) => {
      if (!steerAudit(sessionOf(project, session), agentId, choice))
        void vscode.window.showInformationMessage('That audit has already ended.');
    };
  return {
    'hookwright.bindDesign': projectCommand(services, bind),
    'hookwright.overrideGates': projectCommand(services, override),
    'hookwright.waitForAudit': projectCommand(services, steer('wait')),
    'hookwright.cancelAudit': projectCommand(services, steer('cancel')),
  };
}
