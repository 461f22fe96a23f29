import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Services } from '../services';

interface PageOptions<FromPage> {
  /** The folder under src/webview. The panel's view type is `hookwright.<name>`. */
  name: string;
  title: string;
  onMessage: (message: FromPage) => unknown;
}

/**
 * At most one panel that shows a bundle from src/webview, and comes back after a reload.
 * The editor discards a hidden page, so a page asks for its data each time it loads.
 */
export class WebviewPage<ToPage, FromPage> implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private readonly serializer: vscode.Disposable;

  constructor(
    private readonly services: Services,
    private readonly options: PageOptions<FromPage>,
  ) {
    this.serializer = vscode.window.registerWebviewPanelSerializer(`hookwright.${options.name}`, {
      deserializeWebviewPanel: async (panel) => (this.panel ? panel.dispose() : this.adopt(panel)),
    });
  }

  get visible(): boolean {
    return this.panel?.visible ?? false;
  }

  show(column = vscode.ViewColumn.Active): void {
    const { name, title } = this.options;
    if (this.panel) this.panel.reveal();
    else this.adopt(vscode.window.createWebviewPanel(`hookwright.${name}`, title, column));
  }

  /** Shows it next to the first column, where it would cover the document that it is about. */
  showAside(): void {
    if (!this.panel) this.show(vscode.ViewColumn.Two);
    else if (this.panel.viewColumn === vscode.ViewColumn.One) this.panel.reveal(vscode.ViewColumn.Two);
    // Revealing it again would take the focus from the editor beside it.
    else if (!this.panel.visible) this.panel.reveal();
  }

  post(message: ToPage): void {
    if (this.panel?.visible) void this.panel.webview.postMessage(message);
  }

  dispose(): void {
    this.serializer.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    const bundles = vscode.Uri.joinPath(this.services.context.extensionUri, 'dist', 'webview');
    this.panel = panel;
    panel.iconPath = vscode.Uri.joinPath(this.services.context.extensionUri, 'media', 'icon.png');
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage((message: FromPage) =>
      this.services.attempt(() => this.options.onMessage(message)),
    );
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [bundles] };
    panel.webview.html = pageShell(panel.webview, vscode.Uri.joinPath(bundles, this.options.name));
  }
}

function pageShell(webview: vscode.Webview, bundle: vscode.Uri): string {
  const nonce = randomUUID();
  const address = webview.asWebviewUri(bundle).toString();
  const own = webview.cspSource;
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${own}; font-src ${own}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${address}.css">
  </head>
  <body><script nonce="${nonce}" src="${address}.js"></script></body>
</html>`;
}
