import {
  itemsOf,
  memberOf,
  membersOf,
  stringAt,
  valueOf,
  type Located,
  type ObjectNode,
  type TreeNode,
} from '../../../base/syntax/tree';
import { markOf, type Judge } from '../../../hosts/files/judge';
import type { Flaw } from '../../../hosts/files/layout';
import { isToolEvent, toolsOfKind } from '../../../hosts/hosts';
import { parseMatcher } from '../../../hosts/matchers/matcher';
import type { HostEvent } from '../../../hosts/model';
import { nearMiss } from '../../../base/near-miss';
import { entryOf, eventMembersOf, looksLikeHandler, standsAlone } from '../entries';
import type { Wording } from '../manifest';
import { eventMeantBy, judgeEventName } from './event-names';
import { judgeHandler } from './handlers';
import { judgeGroupFields } from './ignored-fields';
import { judgeMatcherCommas } from './older-releases';

function reportStructure(judge: Judge, flaw: Omit<Flaw, 'kind'>, wording: Wording): void {
  judge.reportFlaw({ ...flaw, kind: 'invalid-structure' }, wording);
}

/** A handler, or a bare command, as the entry of an event's list that it should have been. */
function asEntry({ layout }: Judge, node: TreeNode): object {
  if (node.type === 'string') return entryOf(layout, { type: 'command', [layout.handler.command[0]]: node.value });
  const { matcher, ...handler } = valueOf(node) as Record<string, unknown>;
  return entryOf(layout, handler, matcher === undefined ? {} : { matcher });
}

/** Where a group's handlers go. */
const handlerListAdvice = (judge: Judge, { name }: HostEvent): string =>
  judge.inFormat({
    json: 'Handlers go in a group\'s list, as in { "hooks": [ … ] }.',
    yaml: "Handlers go under a group's hooks:, each after a dash.",
    toml: `Start each handler with [[hooks.${name}.hooks]].`,
  });

function judgeMissingHandlers(judge: Judge, event: HostEvent, { node, path }: Located): void {
  const slip = membersOf(node).find(({ key }) => key === 'handlers' || nearMiss(key, ['hooks']));
  const isHandler = looksLikeHandler(judge.layout, node);
  const type = memberOf(node, 'type');
  reportStructure(
    judge,
    { piece: 'group-without-handlers', node, path, event },
    {
      range:
        slip?.keyRange ??
        (type && isHandler
          ? { start: type.keyRange.start, end: Math.max(type.keyRange.end, type.value.range.end) }
          : markOf(node)),
      cause: isHandler ? 'This is a handler where a matcher group belongs.' : 'This matcher group has no "hooks" list.',
      remedy: (isHandler ? 'Wrap it in one. ' : '') + handlerListAdvice(judge, event),
      correction: isHandler
        ? judge.rewrite(node, asEntry(judge, node), 'Wrap the handler in a group')
        : slip && judge.rename(slip.keyRange, 'hooks', true),
    },
  );
}

function judgeMatcherType(judge: Judge, event: HostEvent, { node: owner, path }: Located): void {
  const node = memberOf(owner, 'matcher')?.value;
  if (!node || node.type === 'string') return;
  const names = itemsOf(node).map((item) => stringAt(item));
  const joined = names.length > 0 && names.every(Boolean) ? names.join('|') : undefined;
  // Some events take one exact value only.
  const parsed = parseMatcher(judge.host.id, event.name, joined);
  const list = parsed.kind === 'names' && parsed.names.length < names.length ? undefined : joined;
  const example = isToolEvent(event)
    ? toolsOfKind(judge.host.id, 'edit').slice(0, 2).join('|')
    : event.matcher?.values[0];
  const removal =
    node.type === 'null' ? { title: 'Remove the matcher', safe: true, remove: [...path, 'matcher'] } : undefined;
  reportStructure(
    judge,
    { piece: 'matcher', node, path, event },
    {
      cause: '"matcher" must be a string.',
      remedy: `Write it like "${list ?? (example || '*')}", or leave it out.`,
      correction: list ? judge.rewrite(node, list, `Change to "${list}"`) : removal,
    },
  );
}

function judgeGroup(judge: Judge, event: HostEvent, group: ObjectNode, path: Located['path']): void {
  const handlers = memberOf(group, 'hooks')?.value;
  if (!handlers) return judgeMissingHandlers(judge, event, { node: group, path });
  if (handlers.type !== 'array') {
    const correction = looksLikeHandler(judge.layout, handlers)
      ? judge.rewrite(handlers, [valueOf(handlers)], 'Wrap it in a list')
      : undefined;
    const remedy = handlerListAdvice(judge, event);
    const wording = { cause: '"hooks" must be a list of handlers.', remedy, correction };
    return reportStructure(judge, { piece: 'handler-list', node: handlers, path, event }, wording);
  }
  judgeGroupFields(judge, group, path);
  handlers.items.forEach((node, index) => judgeHandler(judge, event, { node, path: [...path, 'hooks', index] }, group));
}

function judgeEntry(judge: Judge, event: HostEvent, entry: Located): void {
  const { node, path } = entry;
  if (judge.layout.loading.judgeEntry?.(judge, entry, event) === false) return;
  judgeMatcherType(judge, event, entry);
  judgeMatcherCommas(judge, event, entry);
  if (standsAlone(judge.layout, node)) return judgeHandler(judge, event, entry);
  if (node.type === 'object') return judgeGroup(judge, event, node, path);
  const correction =
    node.type === 'string' ? judge.rewrite(node, asEntry(judge, node), 'Make it a command hook', false) : undefined;
  const wording = { cause: 'A matcher group must be an object.', remedy: handlerListAdvice(judge, event), correction };
  reportStructure(judge, { piece: 'group', ...entry, event }, wording);
}

function judgeEvent(judge: Judge, event: HostEvent, { node, path }: Located): void {
  if (node.type === 'array')
    return node.items.forEach((item, index) => judgeEntry(judge, event, { node: item, path: [...path, index] }));
  const { layout } = judge;
  const isBare = node.type === 'string' || looksLikeHandler(layout, node);
  const entry = memberOf(node, 'hooks') ? valueOf(node) : isBare ? asEntry(judge, node) : undefined;
  const [items, example] =
    layout.entries[0] === 'groups'
      ? ['matcher groups', '"hooks": [ … ]']
      : ['handlers', `"${layout.handler.command[0]}": "…"`];
  reportStructure(
    judge,
    { piece: 'event-list', node, path, event },
    {
      cause: `${event.name} must be a list of ${items}.`,
      remedy: judge.inFormat({
        json: `Write [ { ${example} } ].`,
        yaml: 'Start each with a dash.',
        toml: `Start each group with [[hooks.${event.name}]], and each handler with [[hooks.${event.name}.hooks]].`,
      }),
      correction: entry ? judge.rewrite(node, [entry], `Wrap it in a list of ${layout.entries[0]}`) : undefined,
    },
  );
  if (layout.takesLoneGroup && memberOf(node, 'hooks')) judgeEntry(judge, event, { node, path });
}

export function judgeEventMap(judge: Judge, map: Located): void {
  const { node, path } = map;
  if (node.type !== 'object' || judge.layout.loading.isEventMap?.(node, judge) === false) {
    const example = eventMeantBy(judge, 'PostToolUse').meant ?? '…';
    const remedy = judge.inFormat({
      json: `Write "hooks": { "${example}": [ … ] }, with a list for each event.`,
      yaml: `Under hooks:, write each event as a key, such as ${example}:, with its list below it.`,
      toml: `Start each group with its event, as in [[hooks.${example}]].`,
    });
    const cause = '"hooks" must be an object whose keys are events.';
    return reportStructure(judge, { piece: 'event-map', ...map }, { cause, remedy });
  }
  for (const member of eventMembersOf(judge.layout, node)) {
    const event = judge.eventOf(member.key);
    if (event && !judge.predates(event.since))
      judgeEvent(judge, event, { node: member.value, path: [...path, member.key] });
    else judgeEventName(judge, node, member, [...path, member.key]);
  }
}
