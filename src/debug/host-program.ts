import which from 'which';
import { isInside, type HostId, type Places } from '../../hooks-runtime/contract/places';

/** Every place on an environment's PATH that has a program, first to last. */
export function programsOnPath(name: string, env: NodeJS.ProcessEnv): readonly string[] {
  const path = env.PATH ?? env.Path;
  return (path && which.sync(name, { path, all: true, nothrow: true })) || [];
}

/** The host's installed program. One that the project itself supplies does not count. */
export function findHost(host: HostId, places: Places, env: NodeJS.ProcessEnv): string | undefined {
  const holdsHome = isInside(places.project, places.home);
  return programsOnPath(host, env).find((program) => holdsHome || !isInside(places.project, program));
}
