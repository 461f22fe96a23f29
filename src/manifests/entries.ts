import type { Lines } from '../../base/syntax/lines';
import {
  booleanAt,
  itemsOf,
  listed,
  memberOf,
  membersOf,
  nodeAt,
  stringAt,
  valueOf,
  type Located,
  type Member,
  type ObjectNode,
  type TreeNode,
} from '../../base/syntax/tree';
import { eventNamed } from '../../hosts/files/judge';
import type { Layout } from '../../hosts/files/layout';
import { hooksIn } from '../../hosts/files/plugins';
import { hasHandlerField, hosts, layoutOf } from '../../hosts/hosts';
import { MODULE_EVENT, type HookEntry, type Source } from './manifest';

/** The values that stand where the host expects a map from events to their entries. */
export function eventMapsOf(source: Source, root: TreeNode | undefined): Located[] {
  return root ? (layoutOf(source).eventMaps?.(root) ?? hooksIn({ node: root, path: [] })) : [];
}

export const eventMembersOf = ({ reservedKeys }: Layout, map: TreeNode): Member[] =>
  membersOf(map).filter(({ key }) => !reservedKeys?.includes(key));

export const looksLikeHandler = ({ handler }: Layout, node: TreeNode): boolean =>
  ['type', 'url', 'prompt', ...handler.command].some((key) => memberOf(node, key));

/** Whether the host takes an item of an event's list for a handler, and not for a group. */
export const standsAlone = ({ entries }: Layout, node: TreeNode): boolean =>
  entries.includes('handlers') && !(entries.includes('groups') && nodeAt(node, ['hooks'])?.type === 'array');

export const handlerTypeOf = ({ handler }: Layout, node: TreeNode): string | undefined =>
  memberOf(node, 'type') ? stringAt(node, 'type') : handler.impliedType;

export const unitsPerSecond = ({ handler }: Layout): number => (handler.timeoutUnit === 'milliseconds' ? 1000 : 1);

/** A handler as an item of an event's list. `beside` is its matcher, and what else a group would hold. */
export function entryOf({ entries }: Layout, handler: object, beside: object = {}): object {
  return entries[0] === 'groups' ? { ...beside, hooks: [handler] } : { ...handler, ...beside };
}

export function readEntries(
  source: Source,
  root: TreeNode | undefined,
  lines: Lines,
  hostVersion?: string,
): HookEntry[] {
  const layout = layoutOf(source);
  const spelling = layout.handler;
  const eventAt = (key: string): string | undefined => eventNamed(hosts[source.host], layout, key)?.name;
  const takesConditions = hasHandlerField(source.host, 'if', hostVersion);
  const entry = (event: Member, { node, path }: Located, matcherOwner?: Located, group?: ObjectNode): HookEntry => {
    const fieldOf = (names: readonly [string, ...string[]]): string =>
      names.find((name) => memberOf(node, name)) ?? names[0];
    const [commandField, timeoutField] = [fieldOf(spelling.command), fieldOf(spelling.timeout)];
    const timeout = nodeAt(node, [timeoutField]);
    const list = spelling.args ? nodeAt(node, [spelling.args]) : undefined;
    const isProgram = spelling.program ? commandField === spelling.program : list?.type === 'array';
    const hasOwnMatcher = layout.matchersInGroups && memberOf(node, 'matcher');
    const matcher = stringAt(hasOwnMatcher ? node : (group ?? node), 'matcher');
    return {
      id: `${source.host}:${source.file}#${path.join('/')}`,
      source,
      event: event.key,
      matcher: matcher && (layout.readMatcher?.(matcher) ?? matcher),
      type: handlerTypeOf(layout, node),
      command: stringAt(node, commandField),
      commandField,
      args: isProgram ? itemsOf(list).map((item) => stringAt(item) ?? '') : undefined,
      condition: takesConditions ? stringAt(node, 'if') : undefined,
      timeout: timeout?.type === 'number' ? timeout.value / unitsPerSecond(layout) : undefined,
      timeoutField,
      async: spelling.async?.some((name) => booleanAt(node, name)) ?? false,
      fields: node.type === 'object' ? (valueOf(node) as Record<string, unknown>) : {},
      path,
      node,
      group,
      matcherOwner: hasOwnMatcher ? { node, path } : matcherOwner,
      eventRange: event.keyRange,
      range: node.range,
      line: lines.positionAt(node.range.start).line,
    };
  };
  const entriesOf = (member: Member, mapPath: Located['path']): HookEntry[] => {
    const event = { ...member, key: eventAt(member.key) ?? member.key };
    return listed(member.value, [...mapPath, member.key]).flatMap((item) => {
      const { node: group, path } = item;
      const handlers = nodeAt(group, ['hooks']);
      if (!handlers || group.type !== 'object' || standsAlone(layout, group))
        return looksLikeHandler(layout, group)
          ? [entry(event, item, standsAlone(layout, group) ? item : undefined)]
          : [];
      return listed(handlers, [...path, 'hooks'])
        .filter(({ node }) => node.type === 'object')
        .map((handler) => entry(event, handler, item, group));
    });
  };
  const modules = layout.modules && memberOf(root, layout.modules);
  return [
    ...eventMapsOf(source, root).flatMap((map) =>
      eventMembersOf(layout, map.node).flatMap((event) => entriesOf(event, map.path)),
    ),
    ...membersOf(root).flatMap((stray) => (eventAt(stray.key) ? entriesOf(stray, []) : [])),
    ...(modules
      ? itemsOf(modules.value).map((node, index) => ({
          ...entry({ ...modules, key: MODULE_EVENT }, { node, path: [modules.key, index] }),
          type: 'module',
          command: stringAt(node),
        }))
      : []),
  ];
}
