// Runs inside the extension host, with the editor's real API.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import manifest from '../../package.json';
import { eventually } from '../support/eventually';

const extension = vscode.extensions.getExtension(`${manifest.publisher}.${manifest.name}`)!;
const settings = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0]!.uri, '.claude/settings.json');

async function saveSettings(text: string): Promise<void> {
  const editor = await vscode.window.showTextDocument(settings);
  const everything = new vscode.Range(0, 0, editor.document.lineCount, 0);
  assert.ok(await editor.edit((edit) => edit.replace(everything, text)));
  assert.ok(await editor.document.save());
}

const findings = () =>
  vscode.languages.getDiagnostics(settings).filter(({ source }) => /hookwright/i.test(source ?? ''));

describe('the extension', () => {
  it('starts by itself in a project that has agent settings', () => eventually(() => extension.isActive));

  it('has a handler for every command that it contributes', async () => {
    const registered = await vscode.commands.getCommands(true);
    const contributed = manifest.contributes.commands.map(({ command }) => command);
    assert.ok(contributed.includes('hookwright.install'));
    assert.deepEqual(
      contributed.filter((command) => !registered.includes(command)),
      [],
    );
  });

  it('links only to commands that exist', async () => {
    const registered = await vscode.commands.getCommands();
    const linked = [...JSON.stringify(manifest.contributes).matchAll(/\]\(command:(?:toSide:)?([\w.]+)/g)].map(
      ([, id]) => id!,
    );
    assert.notEqual(linked.length, 0);
    assert.deepEqual(
      linked.filter((command) => !registered.includes(command)),
      [],
    );
  });

  const hook = '[{ "hooks": [{ "type": "command", "command": "true" }] }]';
  const faults = [
    { name: 'a syntax error', line: `"Stop": ${hook},`, says: /(whole|entire) file/i },
    { name: 'an unknown event', line: `"Stopp": ${hook}`, says: /Stopp/ },
    {
      name: 'a handler that costs the file',
      line: '"PreToolUse": [{ "hooks": [{ "type": "command" }] }]',
      says: /(whole|entire) file/i,
    },
    {
      name: 'a handler that costs only itself',
      line: '"Stop": [{ "hooks": [{ "type": "command" }] }]',
      says: /command/,
    },
  ];
  for (const { name, line, says } of faults) {
    it(`reports ${name} in saved settings, until it is mended`, async () => {
      await saveSettings(`{ "hooks": {\n${line}\n} }\n`);
      const [finding] = (await eventually(() => findings().length > 0 && findings())) as vscode.Diagnostic[];
      assert.match(finding!.message, says);
      assert.equal(finding!.range.start.line, 1);
      await saveSettings(`{ "hooks": { "Stop": ${hook} } }\n`);
      await eventually(() => assert.deepEqual(findings(), []));
    });
  }

  it("does not publish a file's findings again when another file changes, as that cancels its quick fixes", async () => {
    const [still, changing] = ['.codex/hooks.json', '.claude/settings.local.json'].map((file) =>
      vscode.Uri.joinPath(settings, '../..', file),
    ) as [vscode.Uri, vscode.Uri];
    const misspell = async (uri: vscode.Uri, event: string) => {
      await vscode.workspace.fs.writeFile(uri, Buffer.from(`{ "hooks": { "${event}": ${hook} } }`));
      await eventually(() => vscode.languages.getDiagnostics(uri).some(({ message }) => message.includes(event)));
    };
    const published: string[] = [];
    const listener = vscode.languages.onDidChangeDiagnostics(({ uris }) => published.push(...uris.map(String)));
    await misspell(still, 'Stopp');
    await eventually(() => published.includes(String(still)));
    published.length = 0;
    await misspell(changing, 'Sstop');
    await eventually(() => published.includes(String(changing)));
    listener.dispose();
    assert.ok(!published.includes(String(still)));
  });
});
