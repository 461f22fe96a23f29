// How hooks and their files are described, the same in the tree and on the command line.
import { basename, dirname, relative, sep } from 'node:path';
import { isInside } from '../../base/paths';
import { DEFAULT_HOST, HOST_IDS, type HostId, type Places } from '../../contract/places';
import { eventOf, hosts, isToolEvent } from '../../hosts/hosts';
import { isFixedName, type HostEvent } from '../../hosts/model';
import type { Hook } from './inventory';
import type { HookEntry, Inactivity, Source } from './manifest';
import { describeEnd, endOf, PAUSE_FIELD } from './pause-marker';

const INACTIVITY: Record<Inactivity, string> = {
  'file-dropped': 'file dropped',
  'entry-dropped': 'entry dropped',
  unread: 'file not read',
  disabled: 'all hooks off',
  policy: 'blocked by policy',
  'plugin-disabled': 'plugin disabled',
  untrusted: 'not trusted',
  paused: 'paused',
  unsupported: 'not supported',
  'never-matches': 'never matches',
};

/** A path from the project or from `~`, whichever holds it. */
export function sourcePath(file: string, { project, home }: Places): string {
  const from = (folder: string): string => relative(folder, file).split(sep).join('/');
  if (isInside(project, file)) return from(project);
  return isInside(home, file) ? `~/${from(home)}` : file;
}

/** The scope, with the name of the plugin, skill or agent. */
export function scopeLabel({ scope, plugin, file }: Source): string {
  if (scope === 'skill' || scope === 'agent') {
    return `${scope} ${basename(file) === 'SKILL.md' ? basename(dirname(file)) : basename(file, '.md')}`;
  }
  return plugin ? `plugin ${plugin.id.split('@')[0]}` : scope;
}

export const typeLabel = ({ type, async }: HookEntry): string =>
  type === 'module' ? 'in-process module' : `${async ? 'async ' : ''}${type ?? 'no type'}`;

/** Why a hook will not run, in two or three words. */
export function inactivityLabel(hook: Hook): string | undefined {
  if (hook.inactivity === 'paused') return `paused ${describeEnd(endOf(hook.fields[PAUSE_FIELD]))}`;
  return hook.inactivity && INACTIVITY[hook.inactivity];
}

export const anyValueLabel = (event: HostEvent): string =>
  isToolEvent(event) ? 'Any tool' : `Any ${event.matcher?.field.replaceAll('_', ' ')}`;

/** Undefined for a hook without a matcher on an event that takes none. */
export function matcherLabel({ source, event, matcher }: HookEntry): string | undefined {
  if (matcher && matcher !== '*') return matcher;
  const model = eventOf(source.host, event);
  return model?.matcher && !isFixedName(model.matcher) ? anyValueLabel(model) : undefined;
}

/** By host, then by event in lifecycle order. Unknown events come last. */
export function inLifecycleOrder<Entry extends HookEntry>(hooks: readonly Entry[]): Entry[] {
  const rank = ({ source, event }: HookEntry): number => {
    const { events } = hosts[source.host];
    const index = events.findIndex(({ name }) => name === event);
    return index === -1 ? events.length : index;
  };
  return hooks.toSorted(
    (a, b) => HOST_IDS.indexOf(a.source.host) - HOST_IDS.indexOf(b.source.host) || rank(a) - rank(b),
  );
}

/** A label with its host's name after it. The default host goes unnamed. */
export function withHostName(label: string, host: HostId): string {
  const { name, fromDocs } = hosts[host];
  return host === DEFAULT_HOST ? label : `${label} (${name}${fromDocs ? ', from its docs' : ''})`;
}
