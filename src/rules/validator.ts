// The entry of the runtime's `validator.cjs`, which the check service loads when an agent edits a hook.
import { statSync, type Stats } from 'node:fs';
import type { Validate } from '../../contract/validator';
import { loadInventory } from '../manifests/inventory';
import { checkWorkspace } from './check-workspace';
import { Disk } from './engine/disk';

/** The disk as it was before some edits, when a deleted script was still there, and a new one was not. */
class EarlierDisk extends Disk {
  constructor(private readonly earlier: ReadonlyMap<string, string>) {
    super(earlier);
  }

  override stat(path: string): Stats | null | undefined {
    const text = this.earlier.get(path);
    if (text === '') return null;
    // Any executable file can stand in for a deleted one.
    return super.stat(path) ?? (text ? statSync(process.execPath) : super.stat(path));
  }
}

export const validate: Validate = (places, env, texts) =>
  checkWorkspace(loadInventory(places), texts, env, new EarlierDisk(texts));
