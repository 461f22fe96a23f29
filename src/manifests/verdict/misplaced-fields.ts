// A group's field on a handler, or a handler's field on its group.
import { isDeepStrictEqual } from 'node:util';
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

/** A handler has room for one value, so one that has another of its own cannot take the group's. */
function moveIntoHandlers(group: ObjectNode, path: JsonPath, member: Member): Omit<Wording, 'cause'> {
  const [key, value] = [member.key, valueOf(member.value)];
  const handlers = itemsOf(nodeAt(group, ['hooks']));
  const lacking = handlers.filter((node) => node.type === 'object' && !memberOf(node, key));
  const losers = handlers.filter(
    (node) => !lacking.includes(node) && !isDeepStrictEqual(valueOf(nodeAt(node, [key])), value),
  ).length;
  const move = { remove: [...path, key], writes: lacking.map((node) => ({ node, key, value })) };
  if (losers > 0) {
    const title = `Move "${key}" where there is none, and drop it for the ${losers > 1 ? `${losers} handlers with their` : 'handler with its'} own`;
    return {
      remedy: `Each handler takes one "${key}", and ${losers > 1 ? `${losers} have` : 'one has'} another already. Decide which each needs.`,
      ...(lacking.length > 0 && { correction: { title, safe: false, ...move } }),
    };
  }
  if (lacking.length === 0) return { remedy: 'Remove it.' };
  const title = `Move "${key}" into ${handlers.length > 1 ? 'each' : 'the'} handler`;
  return { remedy: 'Move it into each handler.', correction: { title, safe: SURE_ON_ALL.includes(key), ...move } };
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
  const safe = !own || own === '*';
  return { title: safe ? title : `${title}, in place of "${own}"`, safe, writes: [{ node: group, values }] };
}

export function misplacedWording({ host }: Judge, group: ObjectNode, path: JsonPath, member: Member): Wording {
  const cause = `${host.name} ignores "${member.key}" on a matcher group.`;
  return { cause, ...moveIntoHandlers(group, path, member) };
}

export function matcherOnHandlerWording({ host }: Judge, place: HandlerPlace, { value }: Member): Wording {
  const matcher = stringAt(value);
  return {
    cause: `${host.name} ignores "matcher" on a handler.`,
    remedy: 'Move it to the group, beside "hooks".',
    correction: matcher === undefined ? undefined : moveToGroup(place, matcher),
  };
}
