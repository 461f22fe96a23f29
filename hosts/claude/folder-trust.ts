import { join } from 'node:path';
import { repositoryOf } from '../../base/checkout';
import { isRecord } from '../../base/json';
import { realPath } from '../../base/paths';
import { MEGABYTE, readText } from '../../base/text-file';
import type { Survey } from '../files/files';

/** It holds every project's history, and grows far past a settings file. */
const MAX_STATE_BYTES = 64 * MEGABYTE;

function projectsIn(file: string): Record<string, unknown> {
  try {
    const state: unknown = JSON.parse(readText(file, MAX_STATE_BYTES) ?? '{}');
    return isRecord(state) && isRecord(state.projects) ? state.projects : {};
  } catch {
    return {};
  }
}

/** Whether Claude Code's trust dialog was accepted for the repository's main checkout. No folder above it counts. */
export function isFolderTrusted({ places, watchPaths }: Survey): boolean {
  const { home, claudeHome, project } = places;
  const folder = realPath(repositoryOf(project).main);
  // In the home folder, unless CLAUDE_CONFIG_DIR is set, which may name the usual folder too.
  const files = [claudeHome, ...(claudeHome === join(home, '.claude') ? [home] : [])].map((place) =>
    join(place, '.claude.json'),
  );
  for (const file of files) watchPaths.add(file);
  return files
    .flatMap((file) => Object.entries(projectsIn(file)))
    .some(([path, entry]) => isRecord(entry) && entry.hasTrustDialogAccepted === true && realPath(path) === folder);
}
