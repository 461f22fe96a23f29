// The file that the editor loads. It starts the bundle of editor/areas.ts, from compiled code where some was kept.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type * as vscode from 'vscode';
import { Bundle } from '../base/compiled-code';
import type * as Areas from './editor/areas';

/** By then the first validation has run, so its functions are kept too. */
const KEEP_AFTER_MS = 3000;

/** Extensions share one thread and start together with the window, so each step lets the others have a turn. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const began = performance.now();
  const storage = context.globalStorageUri.fsPath;
  await nextTurn();
  const bundle = new Bundle(join(__dirname, 'areas.cjs'), join(storage, 'areas'));
  const restored = bundle.restore();
  const script = restored ?? bundle.compile();
  await nextTurn();
  const { activateAreas } = bundle.run(script, require) as typeof Areas;
  await nextTurn();
  const { log } = activateAreas(context);
  log.info(`Started in ${Math.round(performance.now() - began)} ms${restored ? ', from kept code' : ''}.`);
  if (restored) return;
  const keep = (): void => bundle.keep(script);
  const timer = setTimeout(() => void mkdir(storage, { recursive: true }).then(keep, () => undefined), KEEP_AFTER_MS);
  context.subscriptions.push({ dispose: () => clearTimeout(timer) });
}
