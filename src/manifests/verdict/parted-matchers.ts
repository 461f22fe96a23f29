// A matcher and the handlers that it was meant for, which a slip has put in two entries.
import { groupBy } from '../../../base/group-by';
import {
  itemsOf,
  listed,
  memberOf,
  membersOf,
  nodeAt,
  stringAt,
  type Located,
  type Member,
  type Range,
} from '../../../base/syntax/tree';
import { markOf, type Judge } from '../../../hosts/files/judge';
import { eventMembersOf, looksLikeHandler, standsAlone } from '../entries';
import { pathKey, type RootCause } from './root-causes';

interface Entry extends Located {
  event: Member;
}

/** In the order of the text, where TOML may mix the events. */
const entriesIn = ({ layout }: Judge, map: Located): Entry[] =>
  eventMembersOf(layout, map.node)
    .flatMap((event) => listed(event.value, [...map.path, event.key]).map((entry) => ({ ...entry, event })))
    .sort((a, b) => a.node.range.start - b.node.range.start);

const isNarrowGroup = (judge: Judge, { node, event }: Entry): boolean =>
  !['', '*'].includes(stringAt(node, 'matcher') ?? '') &&
  !looksLikeHandler(judge.layout, node) &&
  judge.eventOf(event.key)?.matcher !== undefined;

/** It holds nothing that could be a handler, under whatever key. */
const isEmptyGroup = (judge: Judge, entry: Entry | undefined): boolean =>
  entry !== undefined &&
  isNarrowGroup(judge, entry) &&
  !membersOf(entry.node).some(({ value }) => value.type === 'object' || itemsOf(value).length > 0);

/** TOML makes up a group for a handler's header that has none above it. */
const isMadeUp = ({ node }: Entry): boolean => nodeAt(node, ['hooks'])?.range.start === node.range.start;

/** The entries without a matcher that may belong to a neighbour's. */
function entriesInDoubt(judge: Judge, entries: readonly Entry[]): Entry[] {
  let above: Entry | undefined;
  return entries.filter((entry, index) => {
    const { node, event } = entry;
    const isHandler = node.type === 'string' || looksLikeHandler(judge.layout, node);
    const isLoose = isMadeUp(entry) || (isHandler && !standsAlone(judge.layout, node) && above?.event === event);
    const lacksMatcher = !memberOf(node, 'matcher');
    const goesOn = lacksMatcher && isLoose && above !== undefined;
    if (!goesOn) above = isNarrowGroup(judge, entry) ? entry : undefined;
    return goesOn || (lacksMatcher && [-1, 1].some((step) => isEmptyGroup(judge, entries[index + step])));
  });
}

/** A fix that only makes such an entry load would have it run on everything. */
export function doubtFixesNearMatchers(judge: Judge, map: Located): void {
  const inDoubt = new Set(entriesInDoubt(judge, entriesIn(judge, map)).map(({ path }) => pathKey(path)));
  for (const problem of inDoubt.size > 0 ? judge.problems : []) {
    const { path, correction, effect } = problem;
    if (correction && effect !== 'ignored' && path.some((_, end) => inDoubt.has(pathKey(path.slice(0, end + 1)))))
      problem.correction = { ...correction, safe: false };
  }
}

/** The event's name in a handler's header. */
interface Header {
  key: string;
  range: Range;
}

/** Each TOML group with the handlers' headers that stand between it and the next. */
function headersUnderGroups(judge: Judge, map: Located): [Entry | undefined, Header[]][] {
  const groups = entriesIn(judge, map).filter((entry) => !isMadeUp(entry));
  const headers = eventMembersOf(judge.layout, map.node)
    .flatMap(({ key, keyRange }) => judge.placesOf(keyRange).map((range) => ({ key, range })))
    .filter(({ range }) => judge.text.startsWith('.hooks]', range.end))
    .sort((a, b) => a.range.start - b.range.start);
  let passed = 0;
  return groupBy(headers, ({ range }) => {
    while ((groups[passed]?.node.range.start ?? Infinity) < range.start) passed++;
    return groups[passed - 1];
  });
}

/** A TOML group without handlers, above handlers whose headers name another event. */
export function mismatchedHeadersIn(judge: Judge, map: Located): RootCause[] {
  if (judge.layout.format !== 'toml') return [];
  return headersUnderGroups(judge, map).flatMap(([group, headers]): RootCause[] => {
    const [first] = headers;
    if (!group || !first) return [];
    const { node, path, event } = group;
    if (memberOf(node, 'hooks') || looksLikeHandler(judge.layout, node) || !judge.eventOf(event.key)) return [];
    const edits = headers.flatMap(({ key, range }) => (key === first.key ? { range, text: event.key } : []));
    return [
      {
        kind: 'invalid-structure',
        paths: [path, [...map.path, first.key]],
        range: markOf(node),
        cause: `This group is for ${event.key}, but the header of the handler below it names ${first.key}.`,
        remedy: 'Name the same event in both.',
        // Either of the two may be the one that was meant.
        correction: { title: `Change to "${event.key}"`, safe: false, edits },
      },
    ];
  });
}
