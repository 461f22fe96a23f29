import * as vscode from 'vscode';
import { MAX_SETTINGS_BYTES } from '../../../contract/registration';
import { completionsAt, type Completion } from '../../authoring/completion';
import { hoverAt } from '../../authoring/hover';
import { scriptLinksIn } from '../../authoring/script-links';
import type { Manifest } from '../../manifests/manifest';
import { parseManifest } from '../../manifests/parse';
import { sourceAt } from '../../manifests/sources/classify';
import type { CommandTable } from '../contributions';
import { Projects } from '../projects/projects';
import type { Services } from '../services';
import { editorRange, HOOK_DOCUMENTS, placesFor } from '../validation/documents';
import type { contributions } from './contributions';
import { pathOf } from '../path-of';
import { helpInScripts } from './script-help';

const KINDS = {
  event: vscode.CompletionItemKind.Event,
  field: vscode.CompletionItemKind.Property,
  value: vscode.CompletionItemKind.EnumMember,
  variable: vscode.CompletionItemKind.Variable,
  item: vscode.CompletionItemKind.Snippet,
};

function itemOf(document: vscode.TextDocument, completion: Completion, index: number): vscode.CompletionItem {
  const { label, kind, documentation, snippet, commaAt } = completion;
  const range = editorRange(document, completion.range);
  return {
    // VS Code has a schema of its own for some hook files. Its offers cannot be removed, and insert other values.
    label: { label, description: 'Hookwright' },
    kind: KINDS[kind],
    documentation: documentation && new vscode.MarkdownString(documentation),
    range,
    insertText: new vscode.SnippetString(snippet),
    additionalTextEdits: commaAt === undefined ? [] : [vscode.TextEdit.insert(document.positionAt(commaAt), ',')],
    // The editor filters by the text that is replaced, an opening quote included.
    filterText: (/^["']/.exec(document.getText(range))?.[0] ?? '') + label,
    sortText: String(index).padStart(3, '0'),
  };
}

export function activateAuthoring(services: Services): CommandTable<typeof contributions> {
  const projects = services.get(Projects);
  const manifestOf = (document: vscode.TextDocument): Manifest | undefined => {
    const source = sourceAt(pathOf(document.uri), placesFor(document.uri, projects));
    const text = source && document.getText();
    return source && text && text.length <= MAX_SETTINGS_BYTES ? parseManifest(source, text) : undefined;
  };
  const linksIn = (document: vscode.TextDocument): vscode.DocumentLink[] => {
    const manifest = manifestOf(document);
    return (manifest ? scriptLinksIn(manifest, placesFor(document.uri, projects)) : []).map(({ range, file }) => ({
      range: editorRange(document, range),
      target: vscode.Uri.file(file),
      tooltip: 'Open script',
    }));
  };
  const completion: vscode.CompletionItemProvider = {
    provideCompletionItems(document, position, _token, { triggerCharacter }) {
      const manifest = manifestOf(document);
      const offered = manifest ? completionsAt(manifest, document.offsetAt(position)) : [];
      // A quote or a pipe inside a command is the shell's.
      const wanted = offered.filter(
        ({ kind }) => !triggerCharacter || (kind === 'variable') === (triggerCharacter === '$'),
      );
      return wanted.map((item, index) => itemOf(document, item, index));
    },
  };
  const { languages } = vscode;
  services.own(
    vscode.Disposable.from(
      helpInScripts(services, itemOf),
      languages.registerCompletionItemProvider(HOOK_DOCUMENTS, completion, '"', '|', '$'),
      languages.registerHoverProvider(HOOK_DOCUMENTS, {
        provideHover(document, position) {
          const manifest = manifestOf(document);
          const hover = manifest && hoverAt(manifest, document.offsetAt(position));
          return (
            hover && new vscode.Hover(new vscode.MarkdownString(hover.markdown), editorRange(document, hover.range))
          );
        },
      }),
      languages.registerDocumentLinkProvider(HOOK_DOCUMENTS, { provideDocumentLinks: linksIn }),
      languages.registerDefinitionProvider(HOOK_DOCUMENTS, {
        provideDefinition(document, position) {
          const target = linksIn(document).find(({ range }) => range.contains(position))?.target;
          return target && new vscode.Location(target, new vscode.Position(0, 0));
        },
      }),
    ),
  );
  return {};
}
