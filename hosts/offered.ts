import type { HostId, Places } from '../contract/places';
import { allHosts } from './hosts';
import { allWires } from './wires';

/** The hosts that pickers list and `--host all` means: no one is shown an agent that they do not have. */
export function offeredHosts(_places: Places): HostId[] {
  return allHosts.filter(({ alwaysOffered }) => alwaysOffered).map(({ id }) => id);
}

/** The folders that mark a project or plugin as some host's. */
export const AGENT_FOLDERS: readonly string[] = [
  ...allWires.map(({ folder }) => folder),
  '.claude-plugin',
  '.codex-plugin',
];
