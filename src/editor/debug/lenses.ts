import * as vscode from 'vscode';
import { eventOf } from '../../../hosts/hosts';
import { canTryOnHistory } from '../../debug/history/find-calls';
import { parseManifest } from '../../manifests/parse';
import { sourceAt } from '../../manifests/sources/classify';
import { Projects } from '../projects/projects';
import type { Services } from '../services';
import { HOOK_DOCUMENTS } from '../validation/documents';
import { PAYLOAD_SCHEME } from './contributions';
import { trialOf } from './payload-files';
import { pathOf } from '../path-of';
import { isRunnable } from '../../manifests/manifest';

function hookLenses(services: Services, document: vscode.TextDocument): vscode.CodeLens[] {
  const projects = services.get(Projects);
  const project = projects.containing(document.uri) ?? projects.all[0];
  const file = pathOf(document.uri);
  const source = project && sourceAt(file, project.places);
  if (!source || !vscode.workspace.getConfiguration('hookwright').get('codeLens')) return [];
  const { hooks } = parseManifest(source, document.getText());
  return hooks
    .filter(({ event }) => eventOf(source.host, event))
    .flatMap((hook) => {
      const { id, line } = hook;
      const range = new vscode.Range(line - 1, 0, line - 1, 0);
      const lens = (title: string, command: string, tooltip: string): vscode.CodeLens =>
        new vscode.CodeLens(range, {
          title,
          command,
          tooltip,
          arguments: [{ project: project.path, hookId: id, file }],
        });
      const explain = lens('Explain', 'hookwright.explain', 'See whether an event fires this hook, and why');
      if (!vscode.workspace.isTrusted || !isRunnable(hook)) return [explain];
      const test = lens('Test', 'hookwright.testHook', 'Run this hook on a sample or recorded event');
      const past = lens('Try on Past Calls', 'hookwright.tryOnHistory', "Run it on this project's recorded tool calls");
      return canTryOnHistory(hook) ? [test, past, explain] : [test, explain];
    });
}

function payloadLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
  const lens = (title: string, command: string): vscode.CodeLens =>
    new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command, arguments: [uri] });
  // A plain space after an icon is dropped.
  const run = lens(`$(play)\u00a0Run the ${trialOf(uri).hookId ? 'Hook' : 'Hooks That Fire'}`, 'hookwright.runPayload');
  return [...(vscode.workspace.isTrusted ? [run] : []), lens('Explain', 'hookwright.explainPayload')];
}

export function showLenses(services: Services): void {
  const changes = services.own(new vscode.EventEmitter<void>());
  const provide = (
    selector: vscode.DocumentSelector,
    provideCodeLenses: (document: vscode.TextDocument) => vscode.CodeLens[],
  ): void =>
    void services.own(
      vscode.languages.registerCodeLensProvider(selector, { provideCodeLenses, onDidChangeCodeLenses: changes.event }),
    );
  provide(HOOK_DOCUMENTS, (document) => hookLenses(services, document));
  provide({ scheme: PAYLOAD_SCHEME }, payloadLenses);
  services.own(vscode.workspace.onDidGrantWorkspaceTrust(() => changes.fire()));
  services.own(
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('hookwright.codeLens') && changes.fire(),
    ),
  );
}
