// A committed runtime holds only the features that were on when it was installed. Someone may turn on another.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config, EnabledFeature } from '../contract/config';
import { RUNTIME_ENTRY, runtimeFolder, type Places } from '../contract/places';
import { omittedFeatures } from '../contract/runtime-stamp';
import type { Feature } from './feature';

export const NOT_COMMITTED =
  'It is turned on, but its code is not in this project\'s runtime. Run "hookwright install" to add it.';

export function enabledButOmitted({ enabled }: Config<Feature>, folder: string): EnabledFeature<Feature>[] {
  const omitted = omittedFeatures(folder);
  return enabled.filter(({ feature }) => omitted.includes(feature.id));
}

/** The entry of the user's own runtime, which has every feature. */
export function wholeRuntime(places: Places, running: string): string | undefined {
  const folder = runtimeFolder(places, 'user');
  const entry = join(folder, RUNTIME_ENTRY);
  return folder !== running && existsSync(entry) ? entry : undefined;
}

/** Has another runtime answer this event in our place. */
export async function handOver(entry: string, payload: string): Promise<void> {
  const { spawnSync } = await import('node:child_process');
  // Under `node -e` no script comes before the arguments.
  const args = process.argv.slice(process.argv.indexOf('--host'));
  const { status } = spawnSync(process.execPath, [entry, ...args], {
    input: payload,
    stdio: ['pipe', 'inherit', 'inherit'],
    windowsHide: true,
  });
  process.exitCode = status ?? 1;
}

/** In place of a feature's own handler, so that a guard asks and anything else says that it was skipped. */
export const withoutCode = (enabled: EnabledFeature<Feature>): EnabledFeature<Feature> => ({
  ...enabled,
  feature: { ...enabled.feature, handler: () => Promise.reject(new Error(NOT_COMMITTED)) },
});
