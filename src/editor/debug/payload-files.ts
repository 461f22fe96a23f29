import * as vscode from 'vscode';
import type { HostId } from '../../../contract/places';
import type { JsonObject } from '../../../hosts/answer/stdout';
import { sampleExample, type Example } from '../../debug/examples';
import type { Origin } from '../../debug/occurrence';
import { samplePayload } from '../../debug/samples';
import { PAYLOAD_SCHEME } from './contributions';

/** What a payload document is for. It is part of the document's address, and so outlives a reload. */
export interface Trial {
  project: string;
  host: HostId;
  event: string;
  /** Absent: every hook that fires. */
  hookId?: string;
  file?: string;
}

export const trialOf = (uri: vscode.Uri): Trial => JSON.parse(uri.query) as Trial;

const format = (payload: JsonObject): string => `${JSON.stringify(payload, null, 2)}\n`;

/** What a document holds after a reload. */
function exampleAt(uri: vscode.Uri): Example {
  const { host, event, project } = trialOf(uri);
  return sampleExample(samplePayload(host, event, project), project);
}

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions();
}

/** Payloads as editable documents that live in memory: a recorded one may hold secrets. */
export class PayloadFiles implements vscode.FileSystemProvider, vscode.Disposable {
  private readonly files = new Map<string, { content: Uint8Array; mtime: number }>();
  private readonly examples = new Map<string, Example>();
  private readonly changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changes.event;
  private readonly registration: vscode.Disposable;

  constructor() {
    this.registration = vscode.workspace.registerFileSystemProvider(PAYLOAD_SCHEME, this, { isCaseSensitive: true });
  }

  async open(trial: Trial, example: Example): Promise<vscode.Uri> {
    const uri = vscode.Uri.from({
      scheme: PAYLOAD_SCHEME,
      path: `/${trial.event}.payload.json`,
      query: JSON.stringify(trial),
    });
    const document = await vscode.workspace.openTextDocument(uri);
    this.examples.set(uri.toString(), example);
    // An edit, so that Undo brings back what the user had typed there.
    const edit = new vscode.WorkspaceEdit();
    edit.replace(uri, new vscode.Range(0, 0, document.lineCount, 0), format(example.payload));
    await vscode.workspace.applyEdit(edit);
    await document.save();
    await vscode.window.showTextDocument(document, {
      viewColumn: vscode.ViewColumn.One,
      selection: new vscode.Range(0, 0, 0, 0),
    });
    return uri;
  }

  /** Undefined once the user has made the payload their own. */
  originOf(uri: vscode.Uri, payload: JsonObject): Origin | undefined {
    const example = this.examples.get(uri.toString()) ?? exampleAt(uri);
    return format(payload) === format(example.payload) ? example.origin : undefined;
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const mtime = this.files.get(uri.toString())?.mtime ?? 0;
    if (uri.path === '/') return { type: vscode.FileType.Directory, ctime: 0, mtime, size: 0 };
    return { type: vscode.FileType.File, ctime: 0, mtime, size: this.readFile(uri).length };
  }

  readFile(uri: vscode.Uri): Uint8Array {
    return this.files.get(uri.toString())?.content ?? Buffer.from(format(exampleAt(uri).payload));
  }

  writeFile(uri: vscode.Uri, content: Uint8Array): void {
    this.files.set(uri.toString(), { content, mtime: Date.now() });
  }

  watch = (): vscode.Disposable => vscode.Disposable.from();
  readDirectory = (): [] => [];
  createDirectory = refuse;
  delete = refuse;
  rename = refuse;

  dispose(): void {
    this.registration.dispose();
    this.changes.dispose();
  }
}
