// Claude Code fails closed: it drops a file in which a hook that may guard permissions stands where it cannot load.
import { itemsOf, memberOf, membersOf, nodeAt, stringAt, type Member, type TreeNode } from '../../base/syntax/tree';
import { claudeEvents } from './events';

const SEARCH_DEPTH = 3;

const EVENTS = new Map(claudeEvents.map((event) => [event.name, event]));

const isEvent = (key: string): boolean => EVENTS.has(key);

/** A guarding event's key, with something under it. */
export function isGuardMember({ key, value }: Member): boolean {
  const isEmpty = value.type === 'null' || (value.type === 'array' && value.items.length === 0);
  return !isEmpty && EVENTS.get(key)?.strictLoading === true;
}

export function isMatcherGroup(node: TreeNode): boolean {
  const hasMatcher = memberOf(node, 'matcher') !== undefined;
  const handlers = nodeAt(node, ['hooks']);
  if (!handlers || (!hasMatcher && membersOf(node).some(({ key }) => isEvent(key)))) return false;
  if (handlers.type === 'array') return handlers.items.length > 0;
  return handlers.type === 'object' && (hasMatcher || stringAt(handlers, 'type') !== undefined);
}

interface Search {
  /** A matcher group that names no event may be a guard too. */
  anyGroup: boolean;
  /** Keys under which users choose the names. */
  skip?: readonly string[];
  depth?: number;
  inHandlerList?: boolean;
}

export function holdsGuard(node: TreeNode, search: Search): boolean {
  const { anyGroup, skip, depth = SEARCH_DEPTH, inHandlerList } = search;
  const members = membersOf(node);
  if (members.some(isGuardMember) || (anyGroup && isMatcherGroup(node))) return true;
  if (depth === 0 || (inHandlerList && stringAt(node, 'type') !== undefined)) return false;
  return (
    itemsOf(node).some((item) => holdsGuard(item, { ...search, depth: depth - 1 })) ||
    members.some(
      ({ key, value }) =>
        !skip?.includes(key) &&
        holdsGuard(value, {
          skip,
          depth: depth - 1,
          anyGroup: anyGroup && !isEvent(key),
          inHandlerList: key === 'hooks' && value.type === 'array',
        }),
    )
  );
}
