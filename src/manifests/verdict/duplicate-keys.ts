import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../../base/json';
import type { Correction } from '../manifest';
import {
  hasRepeatedKey,
  membersOf,
  valueOf,
  type JsonPath,
  type Member,
  type ObjectNode,
  type TreeNode,
} from '../../../base/syntax/tree';
import type { Judge } from '../../../hosts/files/judge';

function merged(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later];
  if (!isRecord(earlier) || !isRecord(later)) return later;
  return {
    ...earlier,
    ...Object.fromEntries(Object.entries(later).map(([key, value]) => [key, merged(earlier[key], value)])),
  };
}

function reportDuplicate(judge: Judge, parent: ObjectNode, path: JsonPath, index: number, winner: Member): void {
  const [lost, next] = parent.members.slice(index, index + 2);
  if (!lost || !next) return;
  const [earlier, later] = [valueOf(lost.value), valueOf(winner.value)];
  const isRefused = judge.layout.loading.refusesRepeat?.(judge, parent, path, lost.key);
  const isSame = isDeepStrictEqual(earlier, later);
  const canMerge = !isSame && typeof earlier === 'object' && lost.value.type === winner.value.type;
  const removal = { range: { start: lost.keyRange.start, end: next.keyRange.start }, text: '' };
  const correction: Correction = {
    ...(canMerge
      ? judge.rewrite(winner.value, merged(earlier, later), 'Merge the two')
      : { title: 'Remove the earlier one', safe: isSame }),
    edits: [removal],
  };
  const losesHooks = canMerge && (path[0] ?? lost.key) === 'hooks';
  judge.report({
    kind: 'duplicate-key',
    effect: isRefused ? 'file-dropped' : losesHooks ? 'entry-dropped' : 'ignored',
    // The lost value is not among the file's entries, so this path leads to none.
    path: [...path, index],
    range: lost.keyRange,
    harmless: isSame && !isRefused,
    cause: `"${lost.key}" appears again further down.`,
    consequence: isRefused
      ? undefined
      : `${judge.host.name} keeps only the last one${losesHooks ? ', so the hooks here never run' : ''}.`,
    remedy: canMerge ? 'Merge the two.' : 'Keep one.',
    correction,
  });
}

/** Keys such as "//" and "_comment" are how people write comments in JSON. */
const COMMENT_KEY = /^(?:\/\/|[_$#]*comment)/i;

function reportDuplicatesIn(judge: Judge, node: ObjectNode, path: JsonPath): void {
  const winners = new Map(node.members.map((member) => [member.key, member]));
  // Of a key that appears many times only the last loser is reported: its fix rewrites the winner.
  const losers = new Map(
    node.members.flatMap((member, index) => (winners.get(member.key) === member ? [] : [[member.key, index]])),
  );
  for (const [key, index] of losers) {
    const winner = winners.get(key);
    if (winner && !COMMENT_KEY.test(key)) reportDuplicate(judge, node, path, index, winner);
  }
}

export function judgeDuplicates(judge: Judge, node: TreeNode, path: JsonPath = []): void {
  if (node.type === 'array') node.items.forEach((item, index) => judgeDuplicates(judge, item, [...path, index]));
  if (node.type !== 'object') return;
  if (hasRepeatedKey(node)) reportDuplicatesIn(judge, node, path);
  for (const { key, value } of membersOf(node)) {
    if (value.type === 'object' || value.type === 'array') judgeDuplicates(judge, value, [...path, key]);
  }
}
