import { eventOf, hasHandlerField } from '../../hosts/hosts';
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

export interface Located {
  node: TreeNode;
  path: JsonPath;
}

/** A list's items with their paths. A lone value where a list belongs is read too, so that its hooks can be shown. */
export function listed(node: TreeNode, path: JsonPath): Located[] {
  return node.type === 'array'
    ? node.items.map((item, index) => ({ node: item, path: [...path, index] }))
    : [{ node, path }];
}

/** What a plugin.json has under "hooks": paths of hook files, and hooks written inline. */
export function declaredHooks(root: TreeNode | undefined): Located[] {
  const node = nodeAt(root, ['hooks']);
  return node ? listed(node, ['hooks']) : [];
}

/** The values that stand where the host expects a map from events to matcher groups. */
export function eventMapsOf(source: Source, root: TreeNode | undefined): Located[] {
  const inner = ({ node, path }: Located): Located[] => {
    const map = nodeAt(node, ['hooks']);
    return map ? [{ node: map, path: [...path, 'hooks'] }] : [];
  };
  if (source.kind !== 'plugin-manifest') return root ? inner({ node: root, path: [] }) : [];
  const inline = declaredHooks(root).filter(({ node }) => node.type !== 'string');
  // Codex takes the whole of a hooks.json there, and Claude Code the map alone.
  return source.host === 'codex' ? inline.flatMap(inner) : inline;
}

/** Codex keeps its review records in config.toml, beside the events. */
export function eventMembersOf(source: Source, map: TreeNode): Member[] {
  return membersOf(map).filter(
    ({ key }) => source.kind !== 'codex-config' || !['state', 'managed_dir', 'windows_managed_dir'].includes(key),
  );
}

export const looksLikeHandler = (node: TreeNode): boolean =>
  ['type', 'command', 'url', 'prompt'].some((key) => memberOf(node, key));

export function readEntries(
  source: Source,
  root: TreeNode | undefined,
  lines: Lines,
  hostVersion?: string,
): HookEntry[] {
  const takesConditions = hasHandlerField(source.host, 'if', hostVersion);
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
      condition: takesConditions ? stringAt(node, 'if') : undefined,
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
