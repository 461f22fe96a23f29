import { setTimeout as nap } from 'node:timers/promises';
import { join } from 'node:path';
import { mergeConfig, readConfigLayers, type ConfigLayers } from '../../../contract/config';
import { readFindings, type Finding } from '../../../contract/findings';
import { configuredPrograms, serviceEnvironment, type CheckOptions } from '../../../hooks-runtime/checkers/options';
import { askService, servicePid } from '../../../hooks-runtime/checkers/service/client';
import { launchService } from '../../../hooks-runtime/checkers/service/launch';
import {
  hookCommandsFile,
  SERVICE_BUNDLE,
  serviceFolder,
  type CheckRequest,
} from '../../../hooks-runtime/checkers/protocol';
import { isWantedFinding } from '../../../hooks-runtime/checkers/wanted';
import type { Places } from '../../../contract/places';
import { MEGABYTE, readText } from '../../../base/text-file';
import { approvalOf } from '../../../contract/trust';
import { features } from '../../../hooks-runtime/features/list';
import { installations } from '../../install/installations';

function optionsOf(layers: ConfigLayers, trusted: boolean): CheckOptions | undefined {
  const { enabled } = mergeConfig(layers, features, { run: trusted, weaken: trusted });
  return enabled.find(({ feature }) => feature.id === 'checks')?.options as CheckOptions | undefined;
}

const hasOwnInstall = (places: Places): boolean => installations(places).some(({ scope }) => scope !== 'user');

/** The open findings that the config still asks for, as the hooks read it. */
export function wantedFindings(places: Places): Finding[] {
  const { findings } = readFindings(places);
  if (findings.length === 0) return [];
  const layers = readConfigLayers(places, features);
  const options = optionsOf(layers, hasOwnInstall(places) || approvalOf(places, layers, features) === 'approved');
  return options ? findings.filter((finding) => isWantedFinding(finding, options, places)) : [];
}

/** A repository can ship findings and a registration, so neither shows that its tools may run. */
function mayRunProjectTools(places: Places, layers: ConfigLayers): boolean {
  if (approvalOf(places, layers, features) === 'approved') return true;
  const options = optionsOf(layers, true);
  return (
    hasOwnInstall(places) &&
    options !== undefined &&
    readText(hookCommandsFile(serviceFolder(places)), MEGABYTE) === configuredPrograms(options)
  );
}

/** Has the open findings verified: by the agent's service if it is running, else by a brief one of our own runtime. */
export async function recheck(places: Places, saved: string[], runtimeFolder: string): Promise<void> {
  const layers = readConfigLayers(places, features);
  const trusted = mayRunProjectTools(places, layers);
  const options = optionsOf(layers, trusted);
  if (!options) return;
  const env = serviceEnvironment(process.env, options);
  const folder = serviceFolder(places);
  if (!servicePid(folder) && readFindings(places).findings.length === 0) return;
  const request: CheckRequest = { places, trusted, env, options, task: { kind: 'recheck', saved }, at: Date.now() };
  const launch = { bundle: join(runtimeFolder, SERVICE_BUNDLE), project: places.project, folder, env };
  const { skipped } = await askService(folder, request, { start: (frozen) => launchService(launch, frozen), nap });
  if (skipped) throw new Error(skipped);
}
