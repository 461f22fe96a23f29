import { groupBy } from '../../base/group-by';
import { DEFAULT_HOST } from '../../contract/places';
import { eventOf, hosts, hostTitle } from '../../hosts/hosts';
import type { Inventory } from '../manifests/inventory';
import { isEditable, MODULE_EVENT, type Scope } from '../manifests/manifest';
import { clip, isOurs } from '../manifests/hook-name';
import { inLifecycleOrder, matcherLabel, scopeLabel, sourcePath, withHostName } from '../manifests/labels';
import { describeEnd } from '../manifests/pause-marker';
import { switchesOff } from '../pause/pause-all';
import { entriesOf, tally, worstTone, type Entry } from './entries';
import { passesFilter } from './hook-row';
import type { Row, StatusOf } from './row';
import { runtimeRows } from './runtime-rows';

export interface Arrangement {
  groupBy: 'event' | 'source';
  filter: string;
}

/** Past this many hooks, groups start closed. */
const MOST_EXPANDED = 150;

const SCOPE_ICONS: Record<Scope, string> = {
  managed: 'law',
  user: 'account',
  project: 'repo',
  local: 'device-desktop',
  plugin: 'package',
  skill: 'book',
  agent: 'hubot',
};

function matcherRows(entries: readonly Entry[]): Row[] {
  return groupBy(entries, ({ hook }) => matcherLabel(hook)).flatMap(([matcher, group]): Row[] => {
    const [{ hook, row }] = group;
    const children = group.map((entry) => entry.row);
    if (matcher === undefined) return children;
    return [
      {
        key: matcher,
        project: row.project,
        label: clip(matcher, 80),
        details: [matcher],
        icon: 'filter',
        tone: worstTone(group),
        host: hook.source.host,
        event: hook.event,
        children,
      },
    ];
  });
}

function eventRows(entries: readonly Entry[]): Row[] {
  return groupBy(entries, ({ hook }) => hook.event).map(([event, group]) => {
    const [{ hook, row }] = group;
    const { host } = hook.source;
    const model = eventOf(host, event);
    const isModule = event === MODULE_EVENT;
    const otherwise = isModule
      ? `Plugin code that runs inside ${hosts[host].name}.`
      : `${hosts[host].name} has no such event.`;
    return {
      key: event,
      project: row.project,
      label: isModule ? 'In-process modules' : clip(event),
      description: model || isModule ? tally(group) : 'unknown event',
      details: [model?.when ?? otherwise],
      icon: 'symbol-event',
      tone: model || isModule ? worstTone(group) : 'inactive',
      context: model && ['event'],
      host,
      event,
      children: matcherRows(group),
    };
  });
}

/** The level of hosts is left out while all hooks are the default host's. */
function byEvent(entries: readonly Entry[], collapsed: boolean): Row[] {
  const events = (some: readonly Entry[]): Row[] => eventRows(some).map((row) => ({ ...row, collapsed }));
  if (entries.every(({ hook }) => hook.source.host === DEFAULT_HOST)) return events(entries);
  return groupBy(entries, ({ hook }) => hook.source.host).map(([host, group]) => ({
    key: host,
    project: group[0].row.project,
    label: hostTitle(host),
    description: tally(group),
    host,
    children: events(group),
  }));
}

function bySource(entries: readonly Entry[], { manifests, places }: Inventory, collapsed: boolean): Row[] {
  const byFile = new Map(groupBy(entries, ({ hook }) => `${hook.source.host} ${hook.source.file}`));
  return manifests.flatMap(({ source }): Row[] => {
    const key = `${source.host} ${source.file}`;
    const group = byFile.get(key);
    if (!group) return [];
    const scope = scopeLabel(source).replace(/^./, (initial) => initial.toUpperCase());
    return [
      {
        key,
        project: places.project,
        label: withHostName(scope, source.host),
        description: `${isEditable(source) ? '' : 'read-only · '}${sourcePath(source.file, places)}`,
        details: [source.file],
        icon: SCOPE_ICONS[source.scope],
        tone: worstTone(group),
        host: source.host,
        children: eventRows(group),
        collapsed,
      },
    ];
  });
}

/** What silences many hooks at once. A dropped file may have no hook that could still be read. */
function noticeRows(inventory: Inventory): Row[] {
  const { places, manifests } = inventory;
  const switches = switchesOff(inventory).map(({ source, setting, line, ours, until }): Row => ({
    key: `off ${source.file}`,
    project: places.project,
    label: ours ? `All hooks paused ${describeEnd(until)}` : `${setting} is set`,
    description: sourcePath(source.file, places),
    icon: 'debug-pause',
    tone: 'warning',
    attention: 'notice',
    context: ['switch'],
    open: { file: source.file, line },
  }));
  const dropped = manifests.flatMap(({ source, problems, lines }): Row[] => {
    const problem = problems.find(({ effect, harmless }) => effect === 'file-dropped' && !harmless);
    if (!problem) return [];
    return [
      {
        key: `dropped ${source.host} ${source.file}`,
        project: places.project,
        label: `${sourcePath(source.file, places)} is ignored${source.owner ? ` by ${hosts[source.host].name}` : ''}`,
        description: clip(problem.cause, 200),
        details: [`${problem.cause} ${problem.consequence} ${problem.remedy}`],
        icon: 'error',
        tone: 'error',
        attention: 'notice',
        open: { file: source.file, line: lines.positionAt(problem.range.start).line },
      },
    ];
  });
  return [...switches, ...dropped];
}

export function projectRows(
  inventory: Inventory,
  statusOf: StatusOf,
  { groupBy: grouping, filter }: Arrangement,
): Row[] {
  const { hooks, places } = inventory;
  const entries = entriesOf(inLifecycleOrder(hooks), statusOf, places).filter(
    ({ hook, row }) => !filter || passesFilter(hook, row, filter),
  );
  const [ours, others] = [entries.filter(({ hook }) => isOurs(hook)), entries.filter(({ hook }) => !isOurs(hook))];
  const collapsed = others.length > MOST_EXPANDED;
  return [
    ...(filter ? [] : noticeRows(inventory)),
    ...(grouping === 'source' ? bySource(others, inventory, collapsed) : byEvent(others, collapsed)),
    ...runtimeRows(ours, places, { alone: others.length === 0, filtered: filter !== '' }),
  ];
}
