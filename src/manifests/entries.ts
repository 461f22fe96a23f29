import { eventOf } from '../hosts/hosts';
import { MODULE_EVENT, type HookEntry, type Source } from './manifest';
import type { Lines } from './syntax/lines';
import {
  booleanAt,
  itemsOf,
  memberOf,
  membersOf,
  nodeAt,
  stringAt,
  valueOf,
  type JsonPath,
  type Member,
  type ObjectNode,
  type TreeNode,
} from './syntax/tree';

/** An object that maps events to matcher groups. */
export interface EventMap {
  node: TreeNode;
  path: JsonPath;
}

/** A plugin.json may list several maps, between paths of hook files. */
export function eventMapsOf(source: Source, root: TreeNode | undefined): EventMap[] {
  const node = nodeAt(root, ['hooks']);
  if (!node) return [];
  if (source.kind !== 'plugin-manifest') return [{ node, path: ['hooks'] }];
  const maps =
    node.type === 'array'
      ? node.items.map((item, index) => ({ node: item, path: ['hooks', index] }))
      : [{ node, path: ['hooks'] }];
  return maps.filter((map) => map.node.type !== 'string');
}

/** Codex keeps its review records in config.toml, beside the events. */
export function eventMembersOf(source: Source, map: TreeNode): Member[] {
  return membersOf(map).filter(
    ({ key }) => source.kind !== 'codex-config' || !['state', 'managed_dir', 'windows_managed_dir'].includes(key),
  );
}

export const looksLikeHandler = (node: TreeNode): boolean =>
  ['type', 'command', 'url', 'prompt'].some((key) => memberOf(node, key));

/** A list's items with their paths. A lone value where a list belongs is read too, so that its hooks can be shown. */
function listed(node: TreeNode, path: JsonPath): { node: TreeNode; path: JsonPath }[] {
  return node.type === 'array'
    ? node.items.map((item, index) => ({ node: item, path: [...path, index] }))
    : [{ node, path }];
}

export function readEntries(source: Source, root: TreeNode | undefined, lines: Lines): HookEntry[] {
  const entry = (event: Member, node: TreeNode, path: JsonPath, group?: ObjectNode): HookEntry => {
    const timeout = nodeAt(node, ['timeout']);
    const args = nodeAt(node, ['args']);
    const isClaude = source.host === 'claude';
    return {
      id: `${source.host}:${source.file}#${path.join('/')}`,
      source,
      event: event.key,
      matcher: stringAt(group ?? node, 'matcher'),
      type: stringAt(node, 'type'),
      command: stringAt(node, 'command'),
      args: isClaude && args?.type === 'array' ? args.items.map((item) => stringAt(item) ?? '') : undefined,
      condition: isClaude ? stringAt(node, 'if') : undefined,
      timeout: timeout?.type === 'number' ? timeout.value : undefined,
      async: booleanAt(node, 'async') === true || (isClaude && booleanAt(node, 'asyncRewake') === true),
      fields: node.type === 'object' ? (valueOf(node) as Record<string, unknown>) : {},
      path,
      node,
      group,
      eventRange: event.keyRange,
      range: node.range,
      line: lines.positionAt(node.range.start).line,
    };
  };
  const entriesOf = (event: Member, mapPath: JsonPath): HookEntry[] =>
    listed(event.value, [...mapPath, event.key]).flatMap(({ node: group, path }) => {
      const handlers = nodeAt(group, ['hooks']);
      if (!handlers || group.type !== 'object') return looksLikeHandler(group) ? [entry(event, group, path)] : [];
      return listed(handlers, [...path, 'hooks'])
        .filter(({ node }) => node.type === 'object')
        .map((handler) => entry(event, handler.node, handler.path, group));
    });
  const modules = source.kind === 'plugin-hooks' && source.host === 'claude' ? memberOf(root, 'modules') : undefined;
  return [
    ...eventMapsOf(source, root).flatMap((map) =>
      eventMembersOf(source, map.node).flatMap((event) => entriesOf(event, map.path)),
    ),
    ...membersOf(root).flatMap((stray) => (eventOf(source.host, stray.key) ? entriesOf(stray, []) : [])),
    ...(modules
      ? itemsOf(modules.value).map((node, index) => ({
          ...entry({ ...modules, key: MODULE_EVENT }, node, ['modules', index]),
          type: 'module',
          command: stringAt(node),
        }))
      : []),
  ];
}
