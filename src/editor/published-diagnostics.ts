import * as vscode from 'vscode';

const AS_OPENED = 1;

type Marked = readonly [vscode.Uri, readonly vscode.Diagnostic[]];

/**
 * Diagnostics that are published only for the documents in which they have changed. Publishing cancels a request for
 * quick fixes that is under way there, and wakes everyone who listens to diagnostics, ourselves included.
 */
export class PublishedDiagnostics implements vscode.Disposable {
  private readonly collection: vscode.DiagnosticCollection;
  private published = new Map<string, string>();

  constructor(name: string) {
    this.collection = vscode.languages.createDiagnosticCollection(name);
  }

  /** Replaces all that is shown. A document may come several times. */
  show(entries: readonly Marked[]): void {
    const byDocument = new Map<string, vscode.Diagnostic[]>([...this.published.keys()].map((uri) => [uri, []]));
    for (const [uri, diagnostics] of entries) {
      const gathered = byDocument.get(uri.toString()) ?? [];
      for (const diagnostic of diagnostics) gathered.push(diagnostic);
      byDocument.set(uri.toString(), gathered);
    }
    // An edit moves the underlines, so the same diagnostics are published again for a new version of the text.
    const versions = new Map(vscode.workspace.textDocuments.map(({ uri, version }) => [uri.toString(), version]));
    const published = new Map<string, string>();
    for (const [uri, diagnostics] of byDocument) {
      if (diagnostics.length > 0)
        published.set(uri, JSON.stringify([versions.get(uri) ?? AS_OPENED, diagnostics.map(identityOf)]));
      if (published.get(uri) !== this.published.get(uri)) this.collection.set(vscode.Uri.parse(uri), diagnostics);
    }
    this.published = published;
  }

  dispose(): void {
    this.collection.dispose();
  }
}

function identityOf({ range, message, severity, code, relatedInformation }: vscode.Diagnostic): unknown[] {
  return [range, message, severity, typeof code === 'object' ? code.value : code, relatedInformation?.[0]?.message];
}
