import { resolve } from 'node:path';
import type { Places } from '../../contract/places';

/** Where an administrator puts a host's policy. HOOKWRIGHT_MANAGED_DIR stands in for it, with `standIn` as the subfolder. */
export function managedFolder(
  { managedOverride }: Places,
  standIn: string,
  folders: { linux: string } & Partial<Record<NodeJS.Platform, string>>,
): string {
  return managedOverride ? resolve(managedOverride, standIn) : (folders[process.platform] ?? folders.linux);
}
