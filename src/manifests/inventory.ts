import { HOST_IDS, type Places } from '../../contract/places';
import type { HostVersions } from '../../hosts/model';
import type { HookEntry, Manifest } from './manifest';
import { obstaclesIn, type Obstacle } from './obstacles';
import { claudeGate } from './sources/claude-gate';
import { findClaudeSources } from './sources/claude-sources';
import { codexGate } from './sources/codex-gate';
import { findCodexSources } from './sources/codex-sources';
import { findAuthoredFiles } from './sources/folder';
import { managedFolder } from './sources/managed';
import { findMisplaced } from './sources/misplaced';
import { Survey } from './sources/survey';
import { codexHome } from '../../hosts/codex/registration';

export type { Inactivity } from './obstacles';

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

/** Every hook of both hosts for a project. `unsaved` holds text, by path, to use instead of what is on disk. */
export function loadInventory(
  places: Places,
  unsaved?: ReadonlyMap<string, string>,
  hostVersions: HostVersions = {},
): Inventory {
  const survey = new Survey(unsaved, hostVersions);
  const codexSetup = findCodexSources(survey, places, managedFolder('codex', places));
  const gates = {
    claude: claudeGate(findClaudeSources(survey, places, managedFolder('claude', places))),
    codex: codexGate(codexSetup),
  };
  findAuthoredFiles(survey, places.project, places);
  for (const folder of [places.claudeHome, codexHome(places)]) findMisplaced(survey, folder, places);

  const manifests = HOST_IDS.flatMap((host) => survey.manifests.filter(({ source }) => source.host === host));
  const broken = manifests.filter(({ dropped, source }) => dropped && !codexSetup.untrusted.has(source.file));
  const hooks = manifests.flatMap((manifest) => {
    const obstacleOf = obstaclesIn(manifest, broken, gates[manifest.source.host]);
    return manifest.hooks.map((hook): Hook => {
      const obstacle = obstacleOf(hook);
      return { ...hook, ...obstacle, active: !obstacle };
    });
  });
  return { places, hostVersions, manifests, hooks, watchPaths: [...survey.watchPaths] };
}
