// A group's field on a handler, or a handler's field on its group.
import { groupBy } from '../../../base/group-by';
import {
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
} from '../../../base/syntax/tree';
import type { Judge } from '../../../hosts/files/judge';
import type { HandlerPlace } from '../../../hosts/files/layout';
import type { Correction, Wording } from '../manifest';

/** On a group, these can only have been meant for each of its handlers. */
const SURE_ON_ALL = ['if', 'timeout', 'statusMessage'];

const without = (node: TreeNode, left: string): object =>
  Object.fromEntries(membersOf(node).flatMap(({ key, value }) => (key === left ? [] : [[key, valueOf(value)]])));

function moveIntoHandlers(group: ObjectNode, path: JsonPath, { key, value }: Member): Correction | undefined {
  const handlers = itemsOf(nodeAt(group, ['hooks']));
  const lacking = handlers.filter((node) => node.type === 'object' && !memberOf(node, key));
  const writes = lacking.map((node) => ({ node, key, value: valueOf(value) }));
  if (writes.length === 0) return undefined;
  const title = `Move "${key}" into ${handlers.length > 1 ? 'each' : 'the'} handler`;
  return {
    title,
    safe: lacking.length === handlers.length && SURE_ON_ALL.includes(key),
    remove: [...path, key],
    writes,
  };
}

/** Gives each matcher that stands on a handler a group. Those beside it that have none keep the one that they had. */
function moveToGroup({ group, handler, path }: HandlerPlace, matcher: string): Correction | undefined {
  if (!group) return undefined;
  const handlers = itemsOf(nodeAt(group, ['hooks']));
  const own = stringAt(group, 'matcher');
  const remove = [...path, 'matcher'];
  if (own === matcher) return { title: 'Remove "matcher"', safe: true, remove };
  const title = 'Move "matcher" to the group';
  if (handlers.length === 1 && !memberOf(group, 'matcher'))
    return { title, safe: true, remove, writes: [{ node: group, key: 'matcher', value: matcher }] };
  // The first such handler's fix serves them all.
  if (handlers.find((node) => stringAt(node, 'matcher') !== undefined) !== handler) return undefined;
  const values = groupBy(handlers, (node) => stringAt(node, 'matcher') ?? own).map(([shared, nodes]) => ({
    ...(shared !== undefined && { matcher: shared }),
    ...without(group, 'matcher'),
    hooks: nodes.map((node) => without(node, 'matcher')),
  }));
  return { title, safe: !own || own === '*', writes: [{ node: group, values }] };
}

export function misplacedWording({ host }: Judge, group: ObjectNode, path: JsonPath, member: Member): Wording {
  const correction = moveIntoHandlers(group, path, member);
  const cause = `${host.name} ignores "${member.key}" on a matcher group.`;
  return correction ? { cause, remedy: 'Move it into each handler.', correction } : { cause, remedy: 'Remove it.' };
}

export function matcherOnHandlerWording({ host }: Judge, place: HandlerPlace, { value }: Member): Wording {
  const matcher = stringAt(value);
  return {
    cause: `${host.name} ignores "matcher" on a handler.`,
    remedy: 'Move it to the group, beside "hooks".',
    correction: matcher === undefined ? undefined : moveToGroup(place, matcher),
  };
}
