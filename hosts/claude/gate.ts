import { booleanAt, itemsOf, nodeAt, stringAt } from '../../base/syntax/tree';
import type { Gate, Manifest, Obstacle, Plugin, Source } from '../files/manifest';
import { notEnabled, type PluginState } from './plugins';
import { fitsWildcard } from '../../base/wildcard';

/** The file that switches a setting on, unless a stronger one switches it off. */
function switchedOnIn(settings: readonly Manifest[], key: string): Source | undefined {
  // A repository's committed file cannot undo the user's choice.
  const counts = ({ root, source }: Manifest): boolean =>
    booleanAt(root, key) === true || (booleanAt(root, key) === false && source.scope !== 'project');
  const last = settings.findLast(counts);
  return last && booleanAt(last.root, key) ? last.source : undefined;
}

const stringsAt = (settings: readonly Manifest[], key: string): string[] =>
  settings.flatMap(({ root }) => itemsOf(nodeAt(root, [key])).flatMap((item) => stringAt(item) ?? []));

const byPolicy = (reason: string): Obstacle => ({ inactivity: 'policy', reason });

const AWAITS_TRUST: Obstacle = {
  inactivity: 'untrusted',
  reason:
    'Claude Code loads the plugins in a project\'s skills folder only once the folder is trusted, and "claude -p" does not ask. Start Claude Code here and trust the folder.',
};

/** What Claude Code's settings, taken together, say against a hook. The weakest file comes first. */
export function claudeGate(settings: readonly Manifest[], plugins: ReadonlyMap<string, PluginState>): Gate {
  const policies = settings.filter(({ source }) => source.scope === 'managed');
  const disabledIn = switchedOnIn(settings, 'disableAllHooks');
  const managedOnlyIn = switchedOnIn(policies, 'allowManagedHooksOnly');
  const isPluginsOnly =
    switchedOnIn(policies, 'strictPluginOnlyCustomization') ??
    stringsAt(policies, 'strictPluginOnlyCustomization').includes('hooks');
  const limitsUrls = (files: readonly Manifest[]): boolean =>
    files.some(({ root }) => nodeAt(root, ['allowedHttpHookUrls']));
  const allowedUrls = stringsAt(settings, 'allowedHttpHookUrls');
  const isFromPolicysFolder = ({ id }: Plugin): boolean =>
    policies.some(
      ({ root }) =>
        stringAt(root, 'extraKnownMarketplaces', id.split('@')[1] ?? '', 'source', 'source') === 'directory',
    );

  return ({ source: { scope, plugin }, type, node }) => {
    const state = plugin && plugins.get(plugin.root);
    const offBecause = plugin && (state ? state.offBecause : notEnabled(plugin));
    if (offBecause) return { inactivity: 'plugin-disabled', reason: offBecause };
    if (disabledIn?.scope === 'managed') return byPolicy(`Policy sets disableAllHooks in ${disabledIn.file}.`);
    // Only a list in the policy itself holds the policy's own hooks back; then the other lists add to it.
    const isPolicys = scope === 'managed' || (plugin && state?.isEnabledByPolicy && isFromPolicysFolder(plugin));
    const url = type === 'http' && limitsUrls(isPolicys ? policies : settings) ? stringAt(node, 'url') : undefined;
    if (url && !allowedUrls.some((pattern) => fitsWildcard(pattern, url)))
      return byPolicy('Its URL is not in allowedHttpHookUrls.');
    if (scope === 'managed' || state?.isEnabledByPolicy) return undefined;
    if (managedOnlyIn) return byPolicy(`Policy sets allowManagedHooksOnly in ${managedOnlyIn.file}.`);
    if (isPluginsOnly && !plugin)
      return byPolicy('Policy sets strictPluginOnlyCustomization, which allows hooks from plugins only.');
    if (disabledIn) return { inactivity: 'disabled', reason: `disableAllHooks is set in ${disabledIn.file}.` };
    return state?.awaitsTrust ? AWAITS_TRUST : undefined;
  };
}
