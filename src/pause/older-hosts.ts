// A pause is written in a field that older releases of a host ignore.
import { UserError } from '../../base/errors';
import { predates } from '../../base/versions';
import { loadConfig } from '../../contract/config';
import { features } from '../../hooks-runtime/features/list';
import { handlerFieldOf, hosts } from '../../hosts/hosts';
import type { Hook, Inventory } from '../manifests/inventory';
import { pausingOf } from './pause-hooks';

function releasesFor(
  { places, hostVersions }: Inventory,
  { source }: Hook,
): Record<'since' | 'installed' | 'team', string | undefined> {
  const { host } = source;
  const team = loadConfig(places, features).hostVersions[host];
  return { since: handlerFieldOf(host, pausingOf(source).field)?.since, installed: hostVersions[host], team };
}

export function refuseIgnoredPause(inventory: Inventory, hooks: readonly Hook[]): void {
  for (const hook of hooks) {
    const { since, team, installed = team } = releasesFor(inventory, hook);
    if (!predates(installed, since)) continue;
    throw new UserError(
      `${hosts[hook.source.host].name} ${installed} ignores "${pausingOf(hook.source).field}", which a pause relies on, so the hook would still run. Nothing was changed. Update to ${since} or newer, or pause all hooks, which works on every release.`,
    );
  }
}

/** For a release that may read the pause and that we cannot rule out. */
export function olderHostNotes(inventory: Inventory, hooks: readonly Hook[]): string[] {
  const notes = hooks.flatMap((hook) => {
    const { since, installed, team } = releasesFor(inventory, hook);
    const isRuledOut = installed !== undefined && !(hook.source.scope === 'project' && predates(team, since));
    return isRuledOut || !since
      ? []
      : `${hosts[hook.source.host].name} before ${since} ignores a pause, and still runs the hook.`;
  });
  return [...new Set(notes)];
}
