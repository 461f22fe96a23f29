import spawn from 'cross-spawn';
import type { HostId, Places } from '../../contract/places';
import { hosts, versionedHosts } from '../../hosts/hosts';
import type { HostVersions } from '../../hosts/model';
import type { TrustOf } from '../../hosts/behaviour/trust';
import { installedPrograms } from '../install/programs';
import { loadInventory, type Inventory } from '../manifests/inventory';
import type { Manifest } from '../manifests/manifest';
import { judgedBy } from '../manifests/parse';
import { runProcess } from './run/process';

const VERSION_TIMEOUT_MS = 20_000;

export interface HostProgram {
  file: string;
  /** Undefined when it gave none. */
  version: string | undefined;
  stderr: string;
}

/** The host's installed program. One that the project itself supplies does not count. */
export function findHost(host: HostId, places: Places, env: NodeJS.ProcessEnv): string | undefined {
  const { program } = hosts[host];
  return program && installedPrograms(program.name, places, env)[0];
}

/** Which hooks the host trusts here. Undefined when it reviews none, or is not installed. */
export async function askTrust(host: HostId, places: Places, env: NodeJS.ProcessEnv): Promise<TrustOf | undefined> {
  const program = findHost(host, places, env);
  return program === undefined ? undefined : hosts[host].trust?.ask(program, places, env);
}

/** Starts the host to ask for its version. Undefined when it is not installed. */
export async function askHost(
  host: HostId,
  places: Places,
  env: NodeJS.ProcessEnv,
  cancel?: AbortSignal,
): Promise<HostProgram | undefined> {
  const file = findHost(host, places, env);
  if (!file) return undefined;
  const launch = { file, args: ['--version'], cwd: places.home, env, timeoutMs: VERSION_TIMEOUT_MS, start: spawn };
  const { stdout, stderr } = await runProcess(launch, '', cancel);
  return { file, version: /\d+\.\d+\.\d+/.exec(stdout)?.[0], stderr };
}

/** The installed release of each host whose older releases we can judge as. */
export async function installedVersions(places: Places, env: NodeJS.ProcessEnv): Promise<HostVersions> {
  const versions: HostVersions = {};
  for (const { id } of versionedHosts) versions[id] = (await askHost(id, places, env))?.version;
  return versions;
}

/** The inventory as the installed hosts see it. They are started only if a supported release would see it differently. */
export async function loadInstalledInventory(places: Places, env: NodeJS.ProcessEnv): Promise<Inventory> {
  const inventory = loadInventory(places);
  const differs = (manifest: Manifest): boolean => {
    const oldest = judgedBy(manifest, hosts[manifest.source.host].history?.oldestSupported);
    return oldest.dropped !== manifest.dropped || oldest.problems.some(({ kind }) => kind === 'needs-newer-host');
  };
  if (!versionedHosts.some(({ id }) => findHost(id, places, env)) || !inventory.manifests.some(differs))
    return inventory;
  return loadInventory(places, undefined, await installedVersions(places, env));
}
