import type { HostId, Places } from '../../contract/places';
import { allHosts } from '../../hosts/hosts';
import type { HostVersions } from '../../hosts/model';
import type { HookEntry, Manifest, Obstacle } from './manifest';
import { obstaclesIn } from './obstacles';
import { findAuthoredFiles } from './sources/folder';
import { findMisplaced } from './sources/misplaced';
import { DiskSurvey } from './sources/survey';

/** An inactive hook says why. */
export interface Hook extends HookEntry, Partial<Obstacle> {
  active: boolean;
}

export interface Inventory {
  places: Places;
  /** The releases that judged the files. */
  hostVersions: HostVersions;
  /** The files that exist. Skills, agents and misplaced files are among them only when they have hooks. */
  manifests: Manifest[];
  hooks: Hook[];
  /** Files and folders whose change, arrival or removal may change the inventory. */
  watchPaths: string[];
}

/** Every hook of every host for a project. `unsaved` holds text, by path, to use instead of what is on disk. */
export function loadInventory(
  places: Places,
  unsaved?: ReadonlyMap<string, string>,
  hostVersions: HostVersions = {},
): Inventory {
  const survey = new DiskSurvey(places, unsaved, hostVersions);
  const setups = allHosts.map(({ id, files }) => ({ id, ...files.find(survey) }));
  findAuthoredFiles(survey, places.project);
  for (const { files } of allHosts) findMisplaced(survey, files.userFolder(places));

  const manifestsOf = (host: HostId): Manifest[] => survey.manifests.filter(({ source }) => source.host === host);
  const hooks = setups.flatMap(({ id, gate, unopened }) => {
    const broken = manifestsOf(id).filter(({ dropped, source }) => dropped && !unopened?.has(source.file));
    return manifestsOf(id).flatMap((manifest) => {
      const obstacleOf = obstaclesIn(manifest, broken, gate);
      return manifest.hooks.map((hook): Hook => {
        const obstacle = obstacleOf(hook);
        return { ...hook, ...obstacle, active: !obstacle };
      });
    });
  });
  const manifests = allHosts.flatMap(({ id }) => manifestsOf(id));
  return { places, hostVersions, manifests, hooks, watchPaths: [...survey.watchPaths] };
}
