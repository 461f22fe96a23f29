import * as vscode from 'vscode';
import type { Firing } from '../../activity/session';
import { diagnose, doctorReport } from '../../debug/doctor/doctor';
import { recordedExample, sampleExample, type Example } from '../../debug/examples';
import { firingEvent } from '../../debug/explain';
import { sampleAbout, sampleFor } from '../../debug/fitting-sample';
import { canTryOnHistory } from '../../debug/history/find-calls';
import { requireEvent } from '../../debug/occurrence';
import { matchedValue } from '../../../hosts/matchers/matcher';
import { hookName } from '../../manifests/hook-name';
import { loadInventory, type Hook } from '../../manifests/inventory';
import { requireTrust } from '../apply-changes';
import type { CommandTable } from '../contributions';
import { chooseHook, projectOnly, type ChosenHook, type HookArgument } from '../projects/hook-argument';
import { runtimeSourceOf } from '../install/installer';
import { Projects, type Project } from '../projects/projects';
import { plainNotice, type Services } from '../services';
import { CaseExplorer } from './case-explorer';
import { describeEvent, pickPayload } from './choices';
import type { contributions } from './contributions';
import { tryOnHistory } from './history';
import { showLenses } from './lenses';
import { PayloadFiles, type Trial } from './payload-files';
import { ReportPage } from './report-page';
import { agentEnvironment, cancellable } from '../running';
import { explainPayload, hooksInView, requireHook, runPayload } from './trials';

/** A hook, from a tree row or a lens, or a recorded event. The palette passes nothing. */
interface Subject extends Partial<Trial> {
  firing?: Firing;
}

function trialFor(hook: Hook, project: Project): Trial {
  const { host, file } = hook.source;
  requireEvent(host, hook.event, file);
  return { project: project.path, host, event: firingEvent(hook), hookId: hook.id, file };
}

/** A lens names its file, whose hook may be unsaved or not loaded by any host. */
async function hookOf(
  services: Services,
  subject: Subject,
  verb: string,
  fits = ({ type }: Hook): boolean => type !== 'module',
): Promise<ChosenHook> {
  const { file, hookId } = subject;
  if (!file || !hookId) return chooseHook(services, subject, verb, fits);
  const project = await services.get(Projects).pick(subject.project);
  return { project, hook: requireHook(hooksInView(project, file), hookId) };
}

async function testHook(services: Services, subject: Subject): Promise<void> {
  requireTrust();
  const { project, hook } = await hookOf(services, subject, 'test');
  const trial = trialFor(hook, project);
  const { host, event } = trial;
  const sample = sampleFor(hook, project.path);
  const description = [event, matchedValue(host, event, sample)].filter(Boolean).join(' · ');
  const { firing, editFirst } = await pickPayload(services, project, {
    title: `Test ${hookName(hook)}`,
    choices: [
      { label: '$(play) Run on a sample', description },
      { label: '$(edit) Edit the sample first', editFirst: true },
    ],
    accepts: (recorded) => recorded.host === host && recorded.event === event,
  });
  const example = firing ? await recordedExample(firing, project.places) : sampleExample(sample, project.path);
  const uri = await services.get(PayloadFiles).open(trial, example);
  // A log keeps a masked first line at most, which the user should see before anything runs on it.
  const isRebuilt = firing && !example.origin.isReal;
  if (isRebuilt)
    void vscode.window.showInformationMessage(plainNotice(`${example.origin.note} Look it over, then run it.`));
  else if (!editFirst) await runPayload(services, uri);
}

async function tryHook(services: Services, subject: Subject): Promise<void> {
  requireTrust();
  const { project, hook } = await hookOf(services, subject, 'try on past calls', canTryOnHistory);
  await tryOnHistory(services, project, hook);
}

async function askForFiring(services: Services, project: Project): Promise<Firing | undefined> {
  const choices = [{ label: '$(edit) Describe an event…' }];
  return (await pickPayload(services, project, { title: 'Explain', choices, accepts: () => true })).firing;
}

async function payloadToExplain(services: Services, project: Project, subject: Subject): Promise<[Trial, Example]> {
  const { path, places } = project;
  const { hookId, host, event } = subject;
  if (hookId) {
    const { hook } = await hookOf(services, subject, 'explain');
    return [trialFor(hook, project), sampleExample(sampleFor(hook, path), path)];
  }
  if (host && event && !subject.firing)
    return [{ project: path, host, event }, sampleExample(sampleAbout(host, event, path), path)];
  const firing = subject.firing ?? (await askForFiring(services, project));
  if (firing) return [{ project: path, host: firing.host, event: firing.event }, await recordedExample(firing, places)];
  const { payload, ...described } = await describeEvent(project);
  return [{ project: path, ...described }, sampleExample(payload, path)];
}

async function explainEvent(services: Services, subject: Subject): Promise<void> {
  const project = await services.get(Projects).pick(subject.project);
  const uri = await services.get(PayloadFiles).open(...(await payloadToExplain(services, project, subject)));
  await explainPayload(services, uri);
}

async function runDoctor(services: Services, subject: Subject): Promise<void> {
  requireTrust();
  const project = await services.get(Projects).pick(subject.project);
  const patient = {
    inventory: loadInventory(project.places),
    env: agentEnvironment(),
    runtimeSource: runtimeSourceOf(services),
  };
  const checks = await cancellable('Examining the hooks', (cancel) => diagnose({ ...patient, cancel }));
  const actions = { 'Examine Again': () => runDoctor(services, { project: project.path }) };
  services.get(ReportPage).show(doctorReport(checks, project.folder.name), project, actions, vscode.ViewColumn.Active);
}

export function activateDebug(services: Services): CommandTable<typeof contributions> {
  services.get(PayloadFiles);
  services.get(ReportPage);
  showLenses(services);
  setImmediate(() => void services.attempt(() => services.get(CaseExplorer).refresh()));
  return {
    'hookwright.testHook': (subject?: Subject | null) => testHook(services, subject ?? {}),
    'hookwright.tryOnHistory': (subject?: Subject | null) => tryHook(services, subject ?? {}),
    'hookwright.explain': (subject?: Subject | null) => explainEvent(services, subject ?? {}),
    'hookwright.view.explain': (argument: HookArgument) => explainEvent(services, projectOnly(argument)),
    'hookwright.doctor': (subject?: Subject | null) => runDoctor(services, subject ?? {}),
    'hookwright.runPayload': (uri: vscode.Uri) => runPayload(services, uri),
    'hookwright.explainPayload': (uri: vscode.Uri) => explainPayload(services, uri),
  };
}
