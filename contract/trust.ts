import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { ConfigLayers } from './config';
import type { FeatureSpec } from './feature-spec';
import { asList, isRecord } from '../base/json';
import { userDataFolder, type Places } from './places';
import { MEGABYTE, readText } from '../base/text-file';

/** `{ version, projects: { <real path>: [<setting>, …] } }`, where a setting is a line from `settingsToApprove`. */
export const approvalsFile = (places: Places): string => join(userDataFolder(places), 'approvals.json');

export const approvalKey = (places: Places): string => realpathSync.native(places.project);

/** The project's settings that run a command, reveal data or change one of the user's guards, one a line. */
export function settingsToApprove({ user, project }: ConfigLayers, features: readonly FeatureSpec[]): string[] {
  return features.flatMap((feature) => {
    const entry = project?.features.get(feature.id);
    if (!entry) return [];
    const usersGuard = feature.protective && user?.features.get(feature.id)?.enabled;
    const options = Object.entries(entry.options)
      .filter(([name]) => usersGuard || feature.options[name]?.unapproved === 'ignore')
      .map(([name, value]) => `${feature.id}.${name} = ${JSON.stringify(value)}`);
    return usersGuard && !entry.enabled ? [`${feature.id} = false`, ...options] : options;
  });
}

/** Approved settings by project. A damaged file approves nothing. */
export function readApprovals(places: Places): Record<string, unknown> {
  try {
    const root: unknown = JSON.parse(readText(approvalsFile(places), 8 * MEGABYTE) ?? '{}');
    return isRecord(root) && isRecord(root.projects) ? root.projects : {};
  } catch {
    return {};
  }
}

export function approvalOf(
  places: Places,
  layers: ConfigLayers,
  features: readonly FeatureSpec[],
): 'approved' | 'changed' | 'none' {
  const approved = readApprovals(places)[approvalKey(places)];
  if (approved === undefined) return 'none';
  return settingsToApprove(layers, features).every((setting) => asList(approved).includes(setting))
    ? 'approved'
    : 'changed';
}
