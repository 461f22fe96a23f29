import { existsSync } from 'node:fs';
import { mergeConfig, type ConfigLayers, type EnabledFeature } from '../../contract/config';
import { HOST_IDS, type HostId, type InstallScope, type Places } from '../../contract/places';
import { type RegisteredHandler } from '../../contract/registration';
import { features } from '../../hooks-runtime/features/list';
import { interpreterOf, type Interpreter } from '../../hosts/wiring/launcher';
import { installedBuild, type Build } from './builds';
import { foldersAbove } from './folders-above';
import { runtimeOf, type RuntimeOrigin } from './runtime-form';
import { readOurHandlers, registrationFile, scopesOf } from '../../hosts/wires';
import type { Feature } from '../../hooks-runtime/feature';

export interface Target {
  host: HostId;
  scope: InstallScope;
}

/** A registration of our runtime, as it is on disk. */
export interface Installation extends Target {
  file: string;
  handlers: RegisteredHandler[];
  /** Of the runtime that it starts, which a shared launcher finds outside the project's own folder. */
  runtimeFolder: string;
  origin: RuntimeOrigin;
  /** Undefined when the runtime is missing. */
  build: Build | undefined;
  /** Undefined in project scope, which uses the `node` on PATH. */
  interpreter: Interpreter | undefined;
}

export function installationAt(places: Places, { host, scope }: Target): Installation | undefined {
  const handlers = readOurHandlers(places, host, scope);
  if (!handlers[0]) return undefined;
  const { folder, origin } = runtimeOf(places, scope);
  return {
    host,
    scope,
    file: registrationFile(places, host, scope),
    handlers,
    runtimeFolder: folder,
    origin,
    build: installedBuild(folder),
    interpreter: interpreterOf(handlers[0].command),
  };
}

export function installations(places: Places): Installation[] {
  return HOST_IDS.flatMap((host) => scopesOf(host).flatMap((scope) => installationAt(places, { host, scope }) ?? []));
}

/** The project and local installs of the folders around this one. */
export function installationsAbove(places: Places): (Installation & { project: string })[] {
  return foldersAbove(places).flatMap((above) =>
    installations(above)
      .filter(({ scope }) => scope !== 'user')
      .map((installation) => ({ ...installation, project: above.project })),
  );
}

/** Whether the project commits only the launcher. */
export const isShared = ({ scope, origin }: Installation): boolean => scope === 'project' && origin !== 'committed';

export const interpreterMoved = ({ interpreter }: Installation): boolean =>
  interpreter !== undefined && !existsSync(interpreter.path);

/** The features that a scope's registration has to serve. */
export function featuresServedBy(
  places: Places,
  { host, scope }: Target,
  layers: ConfigLayers,
): EnabledFeature<Feature>[] {
  const enabledBy = (some: ConfigLayers): EnabledFeature<Feature>[] => mergeConfig(some, features).enabled;
  if (scope === 'user') return enabledBy({ user: layers.user });
  if (scope === 'local') return enabledBy(layers);
  // A committed file serves the whole team. It serves one user's own choices only when nothing else does.
  const servedElsewhere = scopesOf(host).some(
    (other) => other !== scope && readOurHandlers(places, host, other).length > 0,
  );
  return [...enabledBy({ project: layers.project }), ...(servedElsewhere ? [] : enabledBy(layers))];
}
