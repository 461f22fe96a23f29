import { eventNamed } from '../../hosts/files/judge';
import { eventOf, handlerOf, hosts, layoutOf, matcherValues } from '../../hosts/hosts';
import { parseMatcher, selectValues } from '../../hosts/matchers/matcher';
import { eventMapsOf } from '../manifests/entries';
import type { HookEntry, Manifest } from '../manifests/manifest';
import { memberOf, membersOf, type Range } from '../../base/syntax/tree';
import { codeList, describeEvent, describeField, describeMatcher } from './descriptions';

const MAX_LISTED = 12;

interface Hover {
  range: Range;
  markdown: string;
}

const isAt = (range: Range, offset: number): boolean => range.start <= offset && offset < range.end;

function onMatcher(
  { source: { host }, event: name, matcherOwner, matcher }: HookEntry,
  offset: number,
): Hover | undefined {
  const member = memberOf(matcherOwner?.node, 'matcher');
  const event = eventOf(host, name);
  const range = member && { start: member.keyRange.start, end: member.value.range.end };
  if (!event || !range || !isAt(range, offset)) return undefined;
  const parsed = parseMatcher(host, name, matcher);
  const { kind } = parsed;
  const selected =
    kind === 'names' || kind === 'regex' ? (selectValues(host, name, matcher, matcherValues(host, event)) ?? []) : [];
  const forms = {
    all: 'It selects everything.',
    ignored: '',
    names: 'It is read as a list of exact names.',
    regex: `It is read as ${kind === 'regex' && parsed.isAnchored ? 'a regex for the whole value' : 'an unanchored regex'}.`,
    invalid: 'It is not a valid regex.',
  };
  const more = selected.length > MAX_LISTED ? ` and ${selected.length - MAX_LISTED} more` : '';
  const selects =
    selected.length > 0 ? ` Of the known values it selects ${codeList(selected.slice(0, MAX_LISTED))}${more}.` : '';
  return { range, markdown: `**matcher**: ${describeMatcher(event)}\n\n${forms[kind]}${selects}` };
}

function inHandler({ source, event, node, type }: HookEntry, text: string, offset: number): Hover | undefined {
  const { host } = source;
  const handler = handlerOf(host, type);
  const member = membersOf(node).find(({ keyRange, value }) =>
    isAt({ start: keyRange.start, end: value.range.end }, offset),
  );
  if (!member || !handler) return undefined;
  if (member.key === 'type') {
    return {
      range: { start: member.keyRange.start, end: member.value.range.end },
      markdown: `**${handler.type}** handler\n\n${handler.description}`,
    };
  }
  const field = handler.fields.find(({ name }) => name === member.key);
  if (isAt(member.keyRange, offset))
    return field && { range: member.keyRange, markdown: describeField(field, source, event, type) };
  const { start, end } = member.value.range;
  for (const { 0: written, 1: name, index } of text.slice(start, end).matchAll(/\$\{?(\w+)\}?/g)) {
    const range = { start: start + index, end: start + index + written.length };
    const variable = isAt(range, offset) ? hosts[host].variables.find((known) => known.name === name) : undefined;
    if (variable) return { range, markdown: `\`${variable.name}\`\n\n${variable.description}` };
  }
  return undefined;
}

function onGroupField({ source, group, event, type }: HookEntry, offset: number): Hover | undefined {
  const member = membersOf(group).find(({ keyRange }) => isAt(keyRange, offset));
  const field = layoutOf(source).groupFields?.find(({ name }) => name === member?.key);
  return member && field && { range: member.keyRange, markdown: describeField(field, source, event, type) };
}

export function hoverAt({ source, root, hooks, text }: Manifest, offset: number): Hover | undefined {
  const key = eventMapsOf(source, root)
    .flatMap(({ node }) => membersOf(node))
    .find(({ keyRange }) => isAt(keyRange, offset));
  const event = key && eventNamed(hosts[source.host], layoutOf(source), key.key);
  if (key && event) return { range: key.keyRange, markdown: describeEvent(source.host, event) };
  return hooks
    .filter(({ group, range }) => isAt(group?.range ?? range, offset) || isAt(range, offset))
    .map((hook) => inHandler(hook, text, offset) ?? onMatcher(hook, offset) ?? onGroupField(hook, offset))
    .find(Boolean);
}
