import type { HostId, Places } from '../../contract/places';
import { installedPrograms } from '../install/programs';

/** The host's installed program. One that the project itself supplies does not count. */
export function findHost(host: HostId, places: Places, env: NodeJS.ProcessEnv): string | undefined {
  return installedPrograms(host, places, env)[0];
}
