import { isAbsolute } from 'node:path';
import { isInside } from '../../base/paths';
import { programsOnPath } from '../../base/programs';
import type { Places } from '../../contract/places';

/** The places on PATH that have a program, without any that the project itself supplies. */
export function installedPrograms(name: string, places: Places, env: NodeJS.ProcessEnv): string[] {
  const holdsHome = isInside(places.project, places.home);
  return programsOnPath(name, env).filter((path) => isAbsolute(path) && (holdsHome || !isInside(places.project, path)));
}
