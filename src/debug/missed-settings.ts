import type { HostId, Places } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import { foldersAbove } from '../install/folders-above';
import type { Manifest } from '../manifests/manifest';
import { readManifest } from '../manifests/parse';
import { standardSource } from '../manifests/sources/standard';

/** The nearest project settings above a folder, for a host that reads them only where it starts. */
export function settingsMissedFrom(places: Places, host: HostId): { folder: string; manifest: Manifest } | undefined {
  if (!hosts[host].running.readOnlyAtStart) return undefined;
  for (const above of foldersAbove(places)) {
    const manifest = readManifest(standardSource(above, host, 'project'));
    if (manifest) return { folder: above.project, manifest };
  }
  return undefined;
}
