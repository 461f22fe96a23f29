// Explaining and running the payload in a document.
import * as vscode from 'vscode';
import { UserError } from '../../../base/errors';
import { explain, type Explanation } from '../../debug/explain';
import { explanationReport, runReport } from '../../debug/hook-reports';
import { including } from '../../debug/loose-file';
import { occurrenceOf, parseJsonObject } from '../../debug/occurrence';
import { isDue, runHooks } from '../../debug/run/run';
import { loadInventory, type Hook, type Inventory } from '../../manifests/inventory';
import { requireTrust } from '../apply-changes';
import { Projects, type Project } from '../projects/projects';
import type { Services } from '../services';
import { HostTrust } from '../projects/host-trust';
import { PayloadFiles, trialOf, type Trial } from './payload-files';
import { ReportPage, type ReportActions } from './report-page';
import { agentEnvironment, cancellable } from '../running';
import { saveRun } from './save-case';
import { pathOf } from '../path-of';
import { hosts } from '../../../hosts/hosts';

/** The hooks as the user sees them: with unsaved edits, and with a file that no host loads yet. */
export function hooksInView(project: Project, file?: string): Inventory {
  const dirty = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
  const unsaved = new Map(dirty.map((document) => [pathOf(document.uri), document.getText()]));
  const inventory = loadInventory(project.places, unsaved, project.hostVersions);
  return file === undefined ? inventory : including(inventory, file, unsaved.get(file));
}

export function requireHook({ hooks }: Inventory, hookId: string): Hook {
  const hook = hooks.find(({ id }) => id === hookId);
  if (!hook) throw new UserError('That hook has been moved or removed. Choose it again.');
  return hook;
}

async function prepare(
  services: Services,
  uri: vscode.Uri,
): Promise<{ trial: Trial; project: Project; explanation: Explanation }> {
  const trial = trialOf(uri);
  const project = await services.get(Projects).pick(trial.project);
  const document = await vscode.workspace.openTextDocument(uri);
  // It is kept in memory only, and saving spares the user a question on closing it.
  await document.save();
  const inventory = hooksInView(project, trial.file);
  const payload = parseJsonObject(document.getText(), 'The payload');
  const origin = services.get(PayloadFiles).originOf(uri, payload);
  const occurrence = { ...occurrenceOf(payload, 'The payload', inventory, { host: trial.host }), origin };
  const trustOf = await services.get(HostTrust).answer(project, occurrence.host);
  return { trial, project, explanation: explain(occurrence, inventory, trustOf) };
}

export async function explainPayload(services: Services, uri: vscode.Uri): Promise<void> {
  const { trial, project, explanation } = await prepare(services, uri);
  const actions: ReportActions = { 'Explain Again': () => explainPayload(services, uri) };
  const mayRun = vscode.workspace.isTrusted && !hosts[explanation.occurrence.host].fromDocs;
  if (mayRun && (trial.hookId || explanation.hooks.some(isDue))) {
    actions[trial.hookId ? 'Run the Hook' : 'Run the Hooks That Fire'] = () => runPayload(services, uri);
  }
  services.get(ReportPage).show(explanationReport(explanation, project.path), project, actions);
}

export async function runPayload(services: Services, uri: vscode.Uri): Promise<void> {
  requireTrust();
  const {
    trial: { hookId },
    project,
    explanation,
  } = await prepare(services, uri);
  if (hookId) requireHook(explanation.inventory, hookId);
  const hooks = explanation.hooks.filter(({ hook }) => !hookId || hook.id === hookId);
  const select = hookId ? () => true : undefined;
  const run = await cancellable('Running hooks', (cancel) =>
    runHooks({ ...explanation, hooks }, { env: agentEnvironment(), select, cancel }),
  );
  const actions: ReportActions = { 'Run Again': () => runPayload(services, uri) };
  if (run.hooks.some(({ result }) => result)) actions['Save as Test Case…'] = () => saveRun(services, run, project);
  services.get(ReportPage).show(runReport(run, project.path), project, actions);
}
