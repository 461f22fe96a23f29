import { isDeepStrictEqual } from 'node:util';
import { eventOf, handlerOf } from '../../../hosts/hosts';
import { isRecord } from '../../../base/json';
import type { Correction } from '../manifest';
import {
  hasRepeatedKey,
  membersOf,
  stringAt,
  valueOf,
  type JsonPath,
  type Member,
  type ObjectNode,
  type TreeNode,
} from '../syntax/tree';
import type { Verdict } from './verdict';

function merged(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later];
  if (!isRecord(earlier) || !isRecord(later)) return later;
  return {
    ...earlier,
    ...Object.fromEntries(Object.entries(later).map(([key, value]) => [key, merged(earlier[key], value)])),
  };
}

/** Codex refuses a repeat of a key that it knows, and does not look at the others. */
function codexReads(parent: ObjectNode, path: JsonPath, key: string): boolean {
  const [top, event, , list] = path;
  if (path.length === 0) return true;
  if (top !== 'hooks' || !eventOf('codex', String(event ?? key))) return false;
  if (path.length === 1) return true;
  if (path.length === 3) return key === 'matcher' || key === 'hooks';
  const fields = handlerOf('codex', stringAt(parent, 'type'))?.fields ?? [];
  return path.length === 5 && list === 'hooks' && (key === 'type' || fields.some(({ name }) => name === key));
}

function reportDuplicate(verdict: Verdict, parent: ObjectNode, path: JsonPath, index: number, winner: Member): void {
  const [lost, next] = parent.members.slice(index, index + 2);
  if (!lost || !next) return;
  const [earlier, later] = [valueOf(lost.value), valueOf(winner.value)];
  const isRefused = verdict.source.host === 'codex' && codexReads(parent, path, lost.key);
  const isSame = isDeepStrictEqual(earlier, later);
  const canMerge = !isSame && typeof earlier === 'object' && lost.value.type === winner.value.type;
  const removal = { range: { start: lost.keyRange.start, end: next.keyRange.start }, text: '' };
  const merge = canMerge ? verdict.rewrite(winner.value, merged(earlier, later), 'Merge the two') : undefined;
  const correction: Correction =
    merge && 'edits' in merge
      ? { ...merge, edits: [removal, ...merge.edits] }
      : { title: 'Remove the earlier one', safe: isSame, edits: [removal] };
  const losesHooks = canMerge && (path[0] ?? lost.key) === 'hooks';
  verdict.report({
    kind: 'duplicate-key',
    effect: isRefused ? 'file-dropped' : losesHooks ? 'entry-dropped' : 'ignored',
    // The lost value is not among the file's entries, so this path leads to none.
    path: [...path, index],
    range: lost.keyRange,
    harmless: isSame && !isRefused,
    cause: `"${lost.key}" appears again further down.`,
    consequence: isRefused
      ? undefined
      : `${verdict.host.name} keeps only the last one${losesHooks ? ', so the hooks here never run' : ''}.`,
    remedy: canMerge ? 'Merge the two.' : 'Keep one.',
    correction,
  });
}

/** Keys such as "//" and "_comment" are how people write comments in JSON. */
const COMMENT_KEY = /^(?:\/\/|[_$#]*comment)/i;

function reportDuplicatesIn(verdict: Verdict, node: ObjectNode, path: JsonPath): void {
  const winners = new Map(node.members.map((member) => [member.key, member]));
  // Of a key that appears many times only the last loser is reported: its fix rewrites the winner.
  const losers = new Map(
    node.members.flatMap((member, index) => (winners.get(member.key) === member ? [] : [[member.key, index]])),
  );
  for (const [key, index] of losers) {
    const winner = winners.get(key);
    if (winner && !COMMENT_KEY.test(key)) reportDuplicate(verdict, node, path, index, winner);
  }
}

export function judgeDuplicates(verdict: Verdict, node: TreeNode, path: JsonPath = []): void {
  if (node.type === 'array') node.items.forEach((item, index) => judgeDuplicates(verdict, item, [...path, index]));
  if (node.type !== 'object') return;
  if (hasRepeatedKey(node)) reportDuplicatesIn(verdict, node, path);
  for (const { key, value } of membersOf(node)) {
    if (value.type === 'object' || value.type === 'array') judgeDuplicates(verdict, value, [...path, key]);
  }
}
