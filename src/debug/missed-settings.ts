import type { Places } from '../../contract/places';
import { foldersAbove } from '../install/folders-above';
import type { Manifest } from '../manifests/manifest';
import { readManifest } from '../manifests/parse';
import { standardSource } from '../manifests/sources/standard';

/** The nearest project settings above a folder, which Claude Code does not read when it starts in that folder. */
export function settingsMissedFrom(places: Places): { folder: string; manifest: Manifest } | undefined {
  for (const above of foldersAbove(places)) {
    const manifest = readManifest(standardSource(above, 'claude', 'project'));
    if (manifest) return { folder: above.project, manifest };
  }
  return undefined;
}
