// The file that the editor loads. It starts the bundle of editor/areas.ts, from compiled code where some was kept.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type * as vscode from 'vscode';
import { Bundle } from '../hooks-runtime/contract/compiled-code';
import type * as Areas from './editor/areas';

/** By then the first validation has run, so its functions are kept too. */
const KEEP_AFTER_MS = 3000;

export function activate(context: vscode.ExtensionContext): void {
  const storage = context.globalStorageUri.fsPath;
  const bundle = new Bundle(join(__dirname, 'areas.cjs'), join(storage, 'areas'));
  const restored = bundle.restore();
  const script = restored ?? bundle.compile();
  (bundle.run(script, require) as typeof Areas).activateAreas(context);
  if (restored) return;
  const keep = (): void => bundle.keep(script);
  const timer = setTimeout(() => void mkdir(storage, { recursive: true }).then(keep, () => undefined), KEEP_AFTER_MS);
  context.subscriptions.push({ dispose: () => clearTimeout(timer) });
}
