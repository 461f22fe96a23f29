import { fitsWildcard } from '../../../hosts/claude/wildcard';
import type { Manifest, Source } from '../manifest';
import type { Gate, Obstacle } from '../obstacles';
import { booleanAt, itemsOf, nodeAt, stringAt } from '../syntax/tree';
import type { ClaudeSetup } from './claude-sources';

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

/** What Claude Code's settings, taken together, say against a hook. */
export function claudeGate({ settings, pluginSwitches }: ClaudeSetup): Gate {
  const policies = settings.filter(({ source }) => source.scope === 'managed');
  const disabledIn = switchedOnIn(settings, 'disableAllHooks');
  const managedOnlyIn = switchedOnIn(policies, 'allowManagedHooksOnly');
  const isPluginsOnly =
    switchedOnIn(policies, 'strictPluginOnlyCustomization') ??
    stringsAt(policies, 'strictPluginOnlyCustomization').includes('hooks');
  const limitsUrls = settings.some(({ root }) => nodeAt(root, ['allowedHttpHookUrls']));
  const allowedUrls = stringsAt(settings, 'allowedHttpHookUrls');

  return ({ source: { scope, plugin }, type, node }) => {
    const pluginSwitch = plugin && pluginSwitches.get(plugin.id);
    if (plugin && !pluginSwitch?.enabled) {
      const reason = pluginSwitch
        ? `The plugin ${plugin.id} is disabled in ${pluginSwitch.source.file}.`
        : `The plugin ${plugin.id} is not enabled for this project. "claude --plugin-dir" with its folder loads it for one session.`;
      return { inactivity: 'plugin-disabled', reason };
    }
    if (disabledIn?.scope === 'managed') return byPolicy(`Policy sets disableAllHooks in ${disabledIn.file}.`);
    const url = type === 'http' && limitsUrls ? stringAt(node, 'url') : undefined;
    if (url && !allowedUrls.some((pattern) => fitsWildcard(pattern, url)))
      return byPolicy('Its URL is not in allowedHttpHookUrls.');
    if (scope === 'managed' || pluginSwitch?.source.scope === 'managed') return undefined;
    if (managedOnlyIn) return byPolicy(`Policy sets allowManagedHooksOnly in ${managedOnlyIn.file}.`);
    if (isPluginsOnly && !plugin)
      return byPolicy('Policy sets strictPluginOnlyCustomization, which allows hooks from plugins only.');
    return disabledIn && { inactivity: 'disabled', reason: `disableAllHooks is set in ${disabledIn.file}.` };
  };
}
