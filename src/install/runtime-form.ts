// A project commits its runtime, or only a launcher that finds one. Its registration is the same either way.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { realPath } from '../../base/paths';
import { RUNTIME_ENTRY, runtimeFolder, type InstallScope, type Places } from '../../contract/places';
import { readOurs } from './runtime-files';

export const RUNTIME_FORMS = ['committed', 'shared'] as const;
export type RuntimeForm = (typeof RUNTIME_FORMS)[number];

/** Where the runtime that a registration starts comes from. `package`: the project's `node_modules`. */
export type RuntimeOrigin = 'committed' | 'package' | 'user';

export const projectEntry = (places: Places): string => join(runtimeFolder(places, 'project'), RUNTIME_ENTRY);

/** By its heading, which outlasts a formatter and an upgrade. */
export const isSharedLauncher = (file: string): boolean =>
  readOurs(file)?.includes('install --runtime shared') === true;

export const formOf = (places: Places): RuntimeForm =>
  isSharedLauncher(projectEntry(places)) ? 'shared' : 'committed';

/** Where the launcher would look, as Node does for any package. */
function packagedRuntime(from: string): string | undefined {
  const folder = join(from, 'node_modules', 'hookwright', 'dist', 'runtime');
  if (existsSync(join(folder, RUNTIME_ENTRY))) return folder;
  return dirname(from) === from ? undefined : packagedRuntime(dirname(from));
}

/** The runtime that a scope starts on this machine, or would if it were there. */
export function runtimeOf(
  places: Places,
  scope: InstallScope,
  form = formOf(places),
): { folder: string; origin: RuntimeOrigin } {
  const projects = runtimeFolder(places, 'project');
  if (scope === 'project' && form === 'committed') return { folder: projects, origin: 'committed' };
  const packaged = scope === 'project' ? packagedRuntime(realPath(projects)) : undefined;
  return packaged ? { folder: packaged, origin: 'package' } : { folder: runtimeFolder(places, 'user'), origin: 'user' };
}
