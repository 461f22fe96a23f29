import type { Hook } from '../manifests/inventory';
import type { HookEntry } from '../manifests/manifest';
import { displayPath } from '../../base/paths';
import { hosts } from '../../hosts/hosts';

export function entryJson(hook: HookEntry, cwd: string): Record<string, unknown> {
  const { source, line, event, matcher = null, type = null, command = null, args } = hook;
  const file = displayPath(source.file, cwd);
  return { host: source.host, scope: source.scope, file, line, event, matcher, type, command, args };
}

/** A hook as `list` prints it, which other commands add to. */
export function hookJson(hook: Hook, cwd: string): Record<string, unknown> {
  const { fromDocs } = hosts[hook.source.host];
  return { ...entryJson(hook, cwd), active: hook.active, reason: hook.reason ?? null, fromDocs };
}
