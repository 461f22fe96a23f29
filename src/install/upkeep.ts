import { isInside } from '../../base/paths';
import { userDataFolder } from '../../contract/places';
import { ourBuild, standingOf } from './builds';
import { planInstall, type Installer, type Plan } from './plan';
import type { RegistrationProblem } from './problems';
import { staysInside } from './runtime-files';

/**
 * The repair that is safe to make unasked: a newer runtime, or an interpreter that has moved.
 * Undefined if it is another kind, or if a repository's links would lead a write out of the project.
 */
export function planUpkeep(installer: Installer, { kind, installation }: RegistrationProblem): Plan | undefined {
  const isOutdated =
    installation.build && standingOf(installation.build, ourBuild(installer.runtimeSource)) === 'older';
  if (!isOutdated && kind !== 'interpreter-missing') return undefined;
  const { places } = installer;
  const plan = planInstall(installer, installation.scope, [installation.host]);
  const usersOwn = (file: string): boolean =>
    isInside(userDataFolder(places), file) || (installation.scope !== 'project' && !isInside(places.project, file));
  return plan.changes.every(({ file }) => usersOwn(file) || staysInside(places.project, file)) ? plan : undefined;
}
