import { isAbsolute } from 'node:path';
import which from 'which';
import { isInside } from '../../base/paths';
import type { Places } from '../../contract/places';

/** Every place on an environment's PATH that has a program, first to last. */
export function programsOnPath(name: string, env: NodeJS.ProcessEnv): readonly string[] {
  const path = env.PATH ?? env.Path;
  return (path && which.sync(name, { path, all: true, nothrow: true })) || [];
}

/** The same, without any that the project itself supplies. */
export function installedPrograms(name: string, places: Places, env: NodeJS.ProcessEnv): string[] {
  const holdsHome = isInside(places.project, places.home);
  return programsOnPath(name, env).filter((path) => isAbsolute(path) && (holdsHome || !isInside(places.project, path)));
}
