// YAML events that start in the column of "hooks" stand beside it, and leave it empty.
import { membersOf, type ObjectNode } from '../../../base/syntax/tree';
import type { Judge } from '../../../hosts/files/judge';
import { cut, lineEnd, lineStart } from '../edit/spans';
import { eventMeantBy } from './event-names';
import type { RootCause } from './root-causes';

export function unindentedEventsIn(judge: Judge, root: ObjectNode): RootCause[] {
  const { text, layout } = judge;
  const members = membersOf(root);
  const [hooks, ...below] = members.slice(members.findIndex(({ key }) => key === 'hooks'));
  // A null that is written out has a range of its own.
  const isEmpty = hooks?.key === 'hooks' && hooks.value.type === 'null' && hooks.value.range.end === hooks.keyRange.end;
  if (layout.format !== 'yaml' || !isEmpty) return [];
  const count = below.findIndex(({ key, value }) => {
    const isEvent = judge.eventOf(key) ?? (value.type === 'array' && eventMeantBy(judge, key).meant);
    return !isEvent;
  });
  const events = count < 0 ? below : below.slice(0, count);
  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last) return [];
  const start = lineStart(text, first.keyRange.start);
  const end = lineEnd(text, Math.max(last.keyRange.end, last.value.range.end));
  const them = events.length > 1 ? 'the events' : first.key;
  // Claude Code takes tabs for indentation only at the start of a line.
  const edits = [cut(start, end, text.slice(start, end).replace(/^\t*(?=.)/gm, '$&  '))];
  return [
    {
      kind: 'misplaced-hooks',
      paths: [hooks, ...events].map(({ key }) => [key]),
      range: first.keyRange,
      cause: `${first.key} is not indented, so it stands outside "hooks".`,
      remedy: `Indent ${them}, with all that belongs to ${events.length > 1 ? 'them' : 'it'}.`,
      correction: { title: `Indent ${them}`, safe: true, edits },
    },
  ];
}
