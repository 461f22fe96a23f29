import { booleanAt, membersOf, nodeAt } from '../../base/syntax/tree';
import type { Gate, HookEntry, Manifest } from '../files/manifest';
import { hooksSwitchIn } from './layouts';
import { codexPathKey, type CodexSetup } from './sources';

const hooksSwitch = ({ root }: Manifest): boolean | undefined => booleanAt(hooksSwitchIn(root)?.value);

/** The key under which Codex records the user's review of a handler. */
function stateKey({ source, event, path }: HookEntry): string {
  return [source.file, event.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase(), path.at(-3), path.at(-1)].join(':');
}

/** What Codex's configuration says against a hook. Whether a review still holds, only Codex itself can tell. */
export function codexGate({ configs, untrusted }: CodexSetup): Gate {
  const switched = configs.findLast((config) => hooksSwitch(config) !== undefined);
  const managedOnly = configs.find(
    ({ source, root }) => source.scope === 'managed' && booleanAt(root, 'allow_managed_hooks_only'),
  );
  const states = membersOf(nodeAt(configs.find(({ source }) => source.scope === 'user')?.root, ['hooks', 'state']));
  const switchedOff = new Set(
    states.filter(({ value }) => booleanAt(value, 'enabled') === false).map(({ key }) => codexPathKey(key)),
  );

  return (hook) => {
    const { scope, plugin, file } = hook.source;
    if (switched && !hooksSwitch(switched)) {
      const inactivity = switched.source.scope === 'managed' ? 'policy' : 'disabled';
      return { inactivity, reason: `Codex's hooks feature is switched off in ${switched.source.file}.` };
    }
    if (scope === 'managed') return undefined;
    if (managedOnly)
      return { inactivity: 'policy', reason: `Policy sets allow_managed_hooks_only in ${managedOnly.source.file}.` };
    if (plugin) {
      const entry = configs.map(({ root }) => nodeAt(root, ['plugins', plugin.id])).findLast(Boolean);
      if (!entry || booleanAt(entry, 'enabled') === false) {
        return { inactivity: 'plugin-disabled', reason: `The plugin ${plugin.id} is not enabled in Codex.` };
      }
    }
    if (untrusted.has(file)) {
      return {
        inactivity: 'untrusted',
        reason:
          'Codex does not trust this project yet. Start Codex here, trust the folder, and review the hook in /hooks.',
      };
    }
    return switchedOff.has(codexPathKey(stateKey(hook)))
      ? { inactivity: 'disabled', reason: "It is switched off in Codex's /hooks." }
      : undefined;
  };
}
