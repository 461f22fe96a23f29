import { basename, dirname } from 'node:path';
import { hosts } from '../../../hosts/hosts';
import type { Manifest } from '../../manifests/manifest';
import { memberOf, nodeAt } from '../../../base/syntax/tree';
import type { FileContext } from '../rule';

/** Templates that are checked together are never loaded together. */
function isLoaded({ source: { file, scope, belongsIn } }: Manifest): boolean {
  return !belongsIn && (scope === 'user' || scope === 'managed' || basename(dirname(file)) === '.claude');
}

/** Whether an `env` block gives a file's hooks a variable: its own, or that of settings which Claude Code loads. */
export function isSetInSettings(name: string, { manifest, manifests, inventory }: FileContext): boolean {
  if (!hosts[manifest.source.host].running.takesSettingsEnv) return false;
  const sets = ({ source, root }: Manifest): boolean =>
    source.kind === 'settings' && memberOf(nodeAt(root, ['env']), name) !== undefined;
  const gives = (other: Manifest): boolean => sets(other) && isLoaded(other);
  return sets(manifest) || manifests.some(gives) || (inventory?.manifests.some(gives) ?? false);
}
