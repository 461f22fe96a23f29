import { dirname } from 'node:path';
import type { HostId, Places } from '../contract/places';
import { allHosts, isInUse } from './hosts';
import { ownFolders } from './wire';
import { allWires } from './wires';

/** The hosts that pickers list and `--host all` means: no one is shown an agent that they do not have. */
export const offeredHosts = (places: Places): HostId[] =>
  allHosts.filter(({ id, alwaysOffered }) => alwaysOffered ?? isInUse(id, places)).map(({ id }) => id);

/** The folders that mark a project or plugin as some host's. */
export const AGENT_FOLDERS: readonly string[] = [
  ...allWires.flatMap(ownFolders),
  ...allHosts.flatMap(({ files }) => (files.plugins ? dirname(files.plugins.descriptor) : [])),
].filter((folder) => folder !== '.');
