import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asText } from '../../../base/json';
import { variablesAt } from '../../../hosts/hosts';
import type { Inventory } from '../../manifests/inventory';
import type { HookEntry, Scope } from '../../manifests/manifest';
import { membersOf, nodeAt, valueOf } from '../../manifests/syntax/tree';
import type { Occurrence } from '../occurrence';
import { codexHome } from '../../../hosts/codex/registration';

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

function settingsEnv({ manifests }: Inventory): NodeJS.ProcessEnv {
  const settings = manifests.filter(
    ({ source, dropped }) => source.kind === 'settings' && !source.belongsIn && !dropped,
  );
  const members = WEAKEST_FIRST.flatMap((scope) =>
    settings.filter(({ source }) => source.scope === scope).flatMap(({ root }) => membersOf(nodeAt(root, ['env']))),
  );
  return Object.fromEntries(members.map(({ key, value }) => [key, String(valueOf(value))]));
}

/** The variables that the host adds for a hook. */
export function hostVariables(
  { source }: HookEntry,
  { occurrence, inventory, scratch }: Stage,
): Record<string, string> {
  const root = source.plugin?.root ?? (source.scope === 'skill' ? dirname(source.file) : undefined);
  const home = source.host === 'claude' ? inventory.places.claudeHome : codexHome(inventory.places);
  const realData = source.plugin && join(home, 'plugins', 'data', source.plugin.id.replace(/[^\w-]/g, '-'));
  const data = realData && existsSync(realData) ? realData : scratch;
  const values: Record<string, string | undefined> = {
    CLAUDE_PROJECT_DIR: occurrence.startedIn,
    CLAUDE_PLUGIN_ROOT: root,
    PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_DATA: data,
    PLUGIN_DATA: data,
    CLAUDE_ENV_FILE: join(scratch, 'env.sh'),
    CLAUDE_EFFORT: 'medium',
    CLAUDE_CODE_SESSION_ID: asText(occurrence.payload.session_id),
    CLAUDE_CODE_ENTRYPOINT: 'cli',
    CLAUDE_PID: String(process.pid),
    CLAUDE_CODE_CHILD_SESSION: '1',
    CLAUDECODE: '1',
  };
  const variables = variablesAt(source.host, { event: occurrence.event, inPlugin: root !== undefined });
  return Object.fromEntries(variables.map(({ name }) => [name, values[name] ?? '']));
}

export function hookEnvironment(hook: HookEntry, stage: Stage): NodeJS.ProcessEnv {
  const fromSettings = hook.source.host === 'claude' ? settingsEnv(stage.inventory) : {};
  return { ...stage.env, ...fromSettings, ...hostVariables(hook, stage) };
}
