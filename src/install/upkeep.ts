import { isInside } from '../../base/paths';
import { runtimeFolder, userDataFolder } from '../../contract/places';
import { ourBuild, standingOf } from './builds';
import { installations, isShared } from './installations';
import { joinPlans, planInstall, type Installer, type Plan } from './plan';
import { planSupply } from './plan-runtime';
import type { RegistrationProblem } from './problems';
import { removeRuntime, staysInside } from './runtime-files';

/**
 * The repair that is safe to make unasked: a newer runtime, or an interpreter that has moved.
 * Undefined if it is another kind, or if a repository's links would lead a write out of the project.
 */
export function planUpkeep(installer: Installer, { kind, installation }: RegistrationProblem): Plan | undefined {
  const isOutdated =
    installation.build && standingOf(installation.build, ourBuild(installer.runtimeSource)) === 'older';
  if (isShared(installation) || (!isOutdated && kind !== 'interpreter-missing')) return undefined;
  const { places } = installer;
  const plan = planInstall(installer, installation.scope, [installation.host]);
  const usersOwn = (file: string): boolean =>
    isInside(userDataFolder(places), file) || (installation.scope !== 'project' && !isInside(places.project, file));
  return plan.changes.every(({ file }) => usersOwn(file) || staysInside(places.project, file)) ? plan : undefined;
}

/**
 * For a project with a shared launcher: a runtime in the user's folder where there is none or an older one. Nothing
 * that git tracks changes, but compiled code from before a teammate switched the form is no longer ignored, and goes.
 */
export function planSharedUpkeep({ places, runtimeSource }: Installer): Plan | undefined {
  const installation = installations(places).find(isShared);
  if (!installation) return undefined;
  const { build } = installation;
  const isOtherBuild = build && standingOf(build, ourBuild(runtimeSource)) === 'other';
  const folder = runtimeFolder(places, 'project');
  const leftovers = staysInside(places.project, folder)
    ? removeRuntime(folder, (name) => !name.endsWith('.cache'))
    : [];
  const supply = isOtherBuild ? [] : planSupply(runtimeSource, places).changes;
  return joinPlans([{ changes: [...supply, ...leftovers], notes: [] }]);
}
