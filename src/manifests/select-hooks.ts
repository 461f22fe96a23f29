import { resolve } from 'node:path';
import { UserError } from '../../base/errors';
import type { Hook, Inventory } from './inventory';
import { hookName, hookTarget } from './hook-name';
import { sourcePath } from './labels';

/** The hooks whose text covers a line. */
function hooksAt({ manifests, places }: Inventory, among: readonly Hook[], path: string, line: number): Hook[] {
  const file = resolve(
    places.project,
    path.replace(/^~(?=[\\/])/, () => places.home),
  );
  const lines = manifests.find(({ source }) => source.file === file)?.lines;
  return among.filter(
    (hook) => hook.source.file === file && hook.line <= line && line <= (lines?.positionAt(hook.range.end).line ?? 0),
  );
}

/** The hooks that a word means: a `file:line`, a name, an event, or a part of one command. */
export function selectHooks(inventory: Inventory, among: readonly Hook[], word: string): Hook[] {
  const [, path, line] = /^(.+):(\d+)$/.exec(word) ?? [];
  const placed = path ? hooksAt(inventory, among, path, Number(line)) : [];
  const named = among.filter((hook) => hookName(hook).toLowerCase() === word.toLowerCase() || hook.event === word);
  if (placed.length === 0 && named.length > 0) return named;
  const found = placed.length > 0 ? placed : among.filter((hook) => word !== '' && hookTarget(hook).includes(word));
  if (new Set(found.map(hookTarget)).size <= 1) return found;
  const choices = found.map(
    (hook) => `  ${sourcePath(hook.source.file, inventory.places)}:${hook.line}  ${hookName(hook)}`,
  );
  throw new UserError(`"${word}" fits several hooks. Name one of them:\n${choices.slice(0, 20).join('\n')}`);
}
