import * as vscode from 'vscode';
import { findCalls } from '../../debug/history/find-calls';
import { playCalls, replayWarning } from '../../debug/history/play-calls';
import { replayReport } from '../../debug/history/replay-report';
import { hookName } from '../../manifests/hook-name';
import type { Hook } from '../../manifests/inventory';
import { counted } from '../../wording';
import { requireTrust } from '../apply-changes';
import type { Project } from '../projects/projects';
import { chosen, plainNotice, type Services } from '../services';
import { ReportPage } from './report-page';
import { agentEnvironment, cancellable } from '../running';
import { hooksInView, requireHook } from './trials';

/** Plays the project's recorded tool calls to a hook as it is written now, once the user has agreed. */
export async function tryOnHistory(services: Services, project: Project, { id, source }: Hook): Promise<void> {
  requireTrust();
  const inventory = hooksInView(project, source.file);
  const hook = requireHook(inventory, id);
  const found = await cancellable('Reading past sessions', (cancel) => findCalls(hook, inventory, { cancel }));
  if (found.calls.length > 0) {
    const question = `Run this hook on ${counted(found.calls.length, 'past call')}?`;
    chosen(await vscode.window.showWarningMessage(question, { modal: true, detail: replayWarning(found) }, 'Run'));
  }
  const replay = await cancellable(plainNotice(`Trying ${hookName(hook)}`), (cancel, progress) =>
    playCalls(found, {
      env: agentEnvironment(),
      cancel,
      onProgress: (done, total) => progress.report({ message: `call ${done + 1} of ${total}`, increment: 100 / total }),
    }),
  );
  const actions = { 'Try Again': () => tryOnHistory(services, project, hook) };
  services.get(ReportPage).show(replayReport(replay), project, actions);
}
