import { UserError } from '../../base/errors';
import { readForEdit } from '../manifests/edit/file-change';
import type { Hook, Inventory } from '../manifests/inventory';
import { obstaclesIn } from '../manifests/obstacles';
import { parseManifest } from '../manifests/parse';
import { classify } from '../manifests/sources/classify';

/** The inventory, with a file's hooks as if a host loaded them, so that a plugin can be tried before it is installed. */
export function including(inventory: Inventory, file: string, unsavedText?: string): Inventory {
  if (inventory.manifests.some(({ source }) => source.file === file)) {
    const enable = (hook: Hook): Hook =>
      hook.source.file === file && hook.inactivity === 'plugin-disabled'
        ? { ...hook, active: true, inactivity: undefined, reason: undefined }
        : hook;
    return { ...inventory, hooks: inventory.hooks.map(enable) };
  }
  const text = unsavedText ?? readForEdit(file);
  if (text === undefined) throw new UserError(`${file} does not exist. Name a file that holds hooks.`);
  const manifest = parseManifest(classify(file, text, inventory.places), text);
  if (manifest.source.foreign) throw new UserError(`${file} was not read. ${manifest.source.foreign}`);
  const obstacleOf = obstaclesIn(manifest, [], () => undefined);
  const hooks = manifest.hooks.map((hook): Hook => {
    const obstacle = obstacleOf(hook);
    return { ...hook, ...obstacle, active: !obstacle };
  });
  return { ...inventory, manifests: [...inventory.manifests, manifest], hooks: [...inventory.hooks, ...hooks] };
}
