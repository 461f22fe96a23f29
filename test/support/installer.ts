import { dirname } from 'node:path';
import type { HostId, InstallScope } from '../../contract/places';
import type { Switches } from '../../src/install/config-edit';
import { removeEmptiedFolders } from '../../src/install/emptied-folders';
import { planInstall, type Installer } from '../../src/install/plan';
import { planUninstall } from '../../src/install/plan-uninstall';
import type { RuntimeForm } from '../../src/install/runtime-form';
import { planAndApply } from '../../src/manifests/edit/file-change';
import { built } from './built';
import type { Scratch } from './scratch';

interface Where {
  scope?: InstallScope;
  host?: HostId;
}

export function installerOf(scratch: Scratch): Installer {
  return { places: scratch.places, env: scratch.env, runtimeSource: dirname(built('runtime/hookwright.cjs')) };
}

/** As `hookwright install` does it, without the cost of a process. */
export function install(
  scratch: Scratch,
  { scope = 'project', host = 'claude', switches, form }: Where & { switches?: Switches; form?: RuntimeForm } = {},
) {
  return planAndApply(() => planInstall(installerOf(scratch), scope, [host], switches, form));
}

export async function uninstall(scratch: Scratch, { scope = 'project', host = 'claude' }: Where = {}) {
  const plan = await planAndApply(() => planUninstall(scratch.places, scope, [host]));
  removeEmptiedFolders(plan, scratch.places);
  return plan;
}

/** Parsed settings with Hookwright's groups, and any list that this empties, taken out. */
export function othersIn(text: string) {
  const { hooks, ...rest } = JSON.parse(text.replace(/^\uFEFF/, '').trim() || '{}');
  const events = Object.entries(hooks ?? {})
    .map(([event, groups]) => [
      event,
      Array.isArray(groups) ? groups.filter((group) => !JSON.stringify(group).includes('hookwright.cjs')) : groups,
    ])
    .filter(([, groups]) => groups !== null && !(Array.isArray(groups) && groups.length === 0));
  return { rest, events: Object.fromEntries(events) };
}
