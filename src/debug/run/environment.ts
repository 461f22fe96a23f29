import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hosts, variablesAt } from '../../../hosts/hosts';
import { wires } from '../../../hosts/wires';
import type { Inventory } from '../../manifests/inventory';
import type { HookEntry, Scope } from '../../manifests/manifest';
import { membersOf, nodeAt, valueOf, type Member } from '../../../base/syntax/tree';
import type { Occurrence } from '../occurrence';

const WEAKEST_FIRST: readonly Scope[] = ['user', 'project', 'local', 'managed'];

/** Everything about a run but the hook. */
export interface Stage {
  occurrence: Occurrence;
  inventory: Inventory;
  /** What the host itself would have been started with. */
  env: NodeJS.ProcessEnv;
  /** A folder for files that only a live session has. */
  scratch: string;
}

const variablesIn = (members: readonly Member[]): NodeJS.ProcessEnv =>
  Object.fromEntries(members.map(({ key, value }) => [key, String(valueOf(value))]));

function settingsEnv({ manifests }: Inventory): NodeJS.ProcessEnv {
  const settings = manifests.filter(
    ({ source, dropped }) => source.kind === 'settings' && !source.belongsIn && !dropped,
  );
  const members = WEAKEST_FIRST.flatMap((scope) =>
    settings.filter(({ source }) => source.scope === scope).flatMap(({ root }) => membersOf(nodeAt(root, ['env']))),
  );
  return variablesIn(members);
}

/** The variables that the host adds for a hook. */
export function hostVariables(
  { source }: HookEntry,
  { occurrence, inventory, scratch }: Stage,
): Record<string, string> {
  const root = source.plugin?.root ?? (source.scope === 'skill' ? dirname(source.file) : undefined);
  const home = wires[source.host].home(inventory.places);
  const realData = source.plugin && join(home, 'plugins', 'data', source.plugin.id.replace(/[^\w-]/g, '-'));
  const dataFolder = realData && existsSync(realData) ? realData : scratch;
  const { startedIn, payload } = occurrence;
  const values = hosts[source.host].running.variables({
    startedIn,
    payload,
    root,
    dataFolder,
    folder: dirname(source.file),
    scratch,
  });
  const variables = variablesAt(source.host, { event: occurrence.event, inPlugin: root !== undefined });
  return Object.fromEntries(variables.map(({ name }) => [name, values[name] ?? '']));
}

export function hookEnvironment(hook: HookEntry, stage: Stage): NodeJS.ProcessEnv {
  const { takesSettingsEnv, envField } = hosts[hook.source.host].running;
  const fromSettings = takesSettingsEnv ? settingsEnv(stage.inventory) : {};
  const own = envField ? variablesIn(membersOf(nodeAt(hook.node, [envField]))) : {};
  return { ...stage.env, ...fromSettings, ...hostVariables(hook, stage), ...own };
}
