import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { mergeConfig, readConfigLayers, type ConfigLayers } from '../../../contract/config';
import { readFindings } from '../../../contract/findings';
import {
  configuredPrograms,
  hookCommandsFile,
  SERVICE_BUNDLE,
  serviceEnvironment,
  type CheckOptions,
  type CheckRequest,
} from '../../../contract/findings-service';
import { askService } from '../../../contract/findings-socket';
import type { Places } from '../../../contract/places';
import { MEGABYTE, readText } from '../../../base/text-file';
import { approvalOf } from '../../../contract/trust';
import { features } from '../../../hooks-runtime/features/list';
import { installations } from '../../install/installations';

function optionsOf(layers: ConfigLayers, trusted: boolean): CheckOptions | undefined {
  const { enabled } = mergeConfig(layers, features, { run: trusted, weaken: trusted });
  return enabled.find(({ feature }) => feature.id === 'checks')?.options as CheckOptions | undefined;
}

/** A repository can ship findings and a registration, so neither shows that its tools may run. */
function mayRunProjectTools(places: Places, layers: ConfigLayers): boolean {
  if (approvalOf(places, layers, features) === 'approved') return true;
  const hasOwnInstall = installations(places).some(({ scope }) => scope !== 'user');
  const options = optionsOf(layers, true);
  return (
    hasOwnInstall &&
    options !== undefined &&
    readText(hookCommandsFile(places.project), MEGABYTE) === configuredPrograms(options)
  );
}

/** Has the open findings verified: by the agent's service if it is running, else by one cold run of our own runtime. */
export async function recheck(places: Places, saved: string[], runtimeFolder: string): Promise<void> {
  const layers = readConfigLayers(places, features);
  const trusted = mayRunProjectTools(places, layers);
  const options = optionsOf(layers, trusted);
  if (!options) return;
  const env = serviceEnvironment(process.env, options);
  const request: CheckRequest = { places, trusted, env, options, task: { kind: 'recheck', saved } };
  if ((await askService(request)) || readFindings(places).findings.length === 0) return;

  const run = spawn(process.execPath, [join(runtimeFolder, SERVICE_BUNDLE), 'once'], {
    cwd: runtimeFolder,
    env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  run.stdin.on('error', () => {}).end(JSON.stringify(request));
  const [code] = (await once(run, 'exit')) as [number | null];
  if (code !== 0) throw new Error(`The check ended with status ${code}`);
}
