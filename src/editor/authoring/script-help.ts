import * as vscode from 'vscode';
import type { Completion } from '../../authoring/completion';
import type { ScriptLanguage } from '../../authoring/script-cursor';
import { hooksByScript, scriptCompletionsAt, scriptHoverAt, type Script } from '../../authoring/script-help';
import type { Hook, Inventory } from '../../manifests/inventory';
import { pathOf } from '../path-of';
import { Projects } from '../projects/projects';
import type { Services } from '../services';
import { editorRange } from '../validation/documents';

const LANGUAGES: Record<string, ScriptLanguage> = {
  shellscript: 'shell',
  python: 'python',
  javascript: 'javascript',
  typescript: 'javascript',
};

type ItemMaker = (document: vscode.TextDocument, completion: Completion, index: number) => vscode.CompletionItem;

/** Completion and hovers in the scripts that hooks run. Other files of these languages cost one look-up. */
export function helpInScripts(services: Services, itemOf: ItemMaker): vscode.Disposable {
  const known = new WeakMap<Inventory, Map<string, Hook[]>>();
  const scriptOf = (document: vscode.TextDocument): Script | undefined => {
    const hooks = services.get(Projects).all.flatMap(({ inventory }) => {
      if (!known.has(inventory)) known.set(inventory, hooksByScript(inventory));
      return known.get(inventory)?.get(pathOf(document.uri)) ?? [];
    });
    const language = LANGUAGES[document.languageId];
    return language && hooks.length > 0 ? { text: document.getText(), language, hooks } : undefined;
  };
  const selector = Object.keys(LANGUAGES).map((language) => ({ language, scheme: 'file' }));
  const completion: vscode.CompletionItemProvider = {
    provideCompletionItems(document, position) {
      const script = scriptOf(document);
      const offered = script ? scriptCompletionsAt(script, document.offsetAt(position)) : [];
      return offered.map((item, index) => itemOf(document, item, index));
    },
  };
  return vscode.Disposable.from(
    vscode.languages.registerCompletionItemProvider(selector, completion, '.', '"', "'"),
    vscode.languages.registerHoverProvider(selector, {
      provideHover(document, position) {
        const script = scriptOf(document);
        const hover = script && scriptHoverAt(script, document.offsetAt(position));
        return hover && new vscode.Hover(new vscode.MarkdownString(hover.markdown), editorRange(document, hover.range));
      },
    }),
    // A script may have come to load another.
    vscode.workspace.onDidSaveTextDocument((document) => {
      for (const { inventory } of services.get(Projects).all)
        if (known.get(inventory)?.has(pathOf(document.uri))) known.delete(inventory);
    }),
  );
}
