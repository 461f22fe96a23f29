import { stringify } from 'yaml';
import type { Layout } from '../../hosts/files/layout';
import { eventOf, handlerOf, hosts, layoutOf, matcherValues } from '../../hosts/hosts';
import type { HandlerModel, HostEvent, Shape } from '../../hosts/model';
import { inlineToml } from '../manifests/edit/toml-edit';
import { entryOf, unitsPerSecond } from '../manifests/entries';
import type { HookEntry, Manifest } from '../manifests/manifest';
import { membersOf, nodeAt, type Range } from '../../base/syntax/tree';
import { cursorAt, type Cursor } from './cursor';
import { describeEvent, describeField, describeMatcher } from './descriptions';
import { variableCompletions } from './variables';

export interface Completion {
  label: string;
  kind: 'event' | 'field' | 'value' | 'variable' | 'item';
  /** Markdown. */
  documentation?: string;
  range: Range;
  /** In the editor's snippet syntax. */
  snippet: string;
  /** Where the value before it needs a comma. */
  commaAt?: number;
}

interface Place extends Cursor {
  manifest: Manifest;
  offset: number;
  layout: Layout;
  format: Layout['format'];
}

type Pair = [key: string, value: string];

const textAfter = ({ manifest: { text }, token }: Place): string => text.slice(token.end, token.end + 200);
const hasValue = (place: Place): boolean => /^[ \t]*[:=]/.test(textAfter(place));

/** A handler with its required fields to fill in, from the second tab stop on. */
function blankHandler({ manifest, layout }: Place, type: string): object {
  const required = handlerOf(manifest.source.host, type)?.fields.filter((field) => field.required) ?? [];
  const names = type === 'command' ? [layout.handler.command[0]] : required.map(({ name }) => name);
  return { type, ...Object.fromEntries(names.map((name, index) => [name, `$${index + 2}`])) };
}

const blankEntry = (place: Place, type: string, event: HostEvent | undefined): object =>
  entryOf(place.layout, blankHandler(place, type), event?.matcher ? { matcher: '$1' } : {});

/** The lines of a YAML list with one item. The editor indents them like the line that they start in. */
const yamlItem = (item: object): string => stringify([item]).trimEnd();

/** An event's list, with one entry to fill in. */
function eventBody(place: Place, event: HostEvent): string {
  const entry = blankEntry(place, 'command', event);
  return place.format === 'yaml'
    ? `\n${yamlItem(entry)}`.replaceAll('\n', '\n\t')
    : JSON.stringify([entry], null, '\t');
}

/** Whole groups or handlers, for a list. */
function items(place: Place): Completion[] {
  const { manifest, format, token, level, item } = place;
  const { host } = manifest.source;
  const event = eventOf(host, place.event);
  const written = (value: object): string => {
    if (item === 'block') return yamlItem(value);
    if (format !== 'json') return format === 'toml' ? inlineToml(value) : JSON.stringify(value);
    return JSON.stringify(value, null, '\t') + (/^\s*\{/.test(textAfter(place)) ? ',' : '');
  };
  return usableHandlers(place).map(({ type, description }) => ({
    label: level === 'group' ? `${type} handler in a new group` : `${type} handler`,
    kind: 'item',
    documentation: description,
    range: token,
    snippet: written(level === 'handler' ? blankHandler(place, type) : blankEntry(place, type, event)),
  }));
}

function usableHandlers({ manifest: { source }, event }: Place): HandlerModel[] {
  const types = eventOf(source.host, event)?.handlerTypes;
  return hosts[source.host].handlers.filter(({ type }) => types?.includes(type) ?? true);
}

/** All that the file lacks is one offer, since the host needs all of it. */
function topLevel(place: Place): Completion[] {
  const { manifest, layout, format, token } = place;
  const written = membersOf(manifest.root).flatMap(({ key, keyRange }) => (keyRange.start === token.start ? [] : key));
  const values: Record<string, unknown> = { ...layout.skeleton, hooks: {} };
  const lacking = Object.keys(values).filter((key) => !written.includes(key));
  const bodyOf = (key: string): string =>
    key !== 'hooks' ? JSON.stringify(values[key]) : format === 'yaml' ? '\n\t$1' : '{\n\t$1\n}';
  const offers = hasValue(place) || lacking.length < 2 ? lacking.map((key) => [key]) : [lacking];
  const { name } = hosts[manifest.source.host];
  return offers.map((keys) => ({
    label: keys.join(' and '),
    kind: 'field',
    documentation: keys.includes('hooks')
      ? `The hooks of ${name}, by event.`
      : `${name} expects this beside the hooks.`,
    range: token,
    snippet: keysSnippet(place, ...keys.map((key): Pair => [key, bodyOf(key)])),
  }));
}

/** Keys, each with its value unless one is already there. */
function keysSnippet(place: Place, ...pairs: Pair[]): string {
  const { format } = place;
  const written = pairs.map(([name, value]) => {
    const key = format === 'json' ? `"${name}"` : name;
    if (hasValue(place)) return key;
    return `${key}${format === 'toml' ? ' =' : ':'}${value.startsWith('\n') ? '' : ' '}${value}`;
  });
  if (format !== 'json') return written.join('\n');
  return written.join(',\n') + (/^\s*"/.test(textAfter(place)) ? ',' : '');
}

function valueSnippet({ type }: Shape, { format, layout }: Place): string {
  const snippets: Partial<Record<Shape['type'], string>> = {
    boolean: '${1|true,false|}',
    number: `\${1:${30 * unitsPerSecond(layout)}}`,
    array: '[$1]',
    object: '{$1}',
  };
  return snippets[type] ?? (format === 'yaml' ? '$1' : '"$1"');
}

function events(place: Place): Completion[] {
  const { manifest, format, token } = place;
  const { host } = manifest.source;
  const others = membersOf(nodeAt(manifest.root, ['hooks'])).filter(({ keyRange }) => keyRange.start !== token.start);
  // In TOML each group repeats its event's name.
  const open = hosts[host].events.filter(({ name }) => format === 'toml' || !others.some(({ key }) => key === name));
  return open.map((event) => ({
    label: event.name,
    kind: 'event',
    documentation: describeEvent(host, event),
    range: token,
    snippet: format === 'toml' ? event.name : keysSnippet(place, [event.name, eventBody(place, event)]),
  }));
}

function handlerAt({ manifest, offset, format, event }: Place): HookEntry | undefined {
  return manifest.hooks.findLast(
    (hook) => hook.event === event && hook.range.start <= offset && (format !== 'json' || offset <= hook.range.end),
  );
}

function fields(place: Place): Completion[] {
  const { manifest, token, level, event } = place;
  const { host } = manifest.source;
  const model = eventOf(host, event);
  const field = (name: string, shape: Shape, documentation: string): Completion => ({
    label: name,
    kind: 'field',
    documentation,
    range: token,
    snippet: keysSnippet(place, [name, valueSnippet(shape, place)]),
  });
  const matcher = model?.matcher ? [field('matcher', { type: 'string' }, `It is ${describeMatcher(model)}`)] : [];
  if (level === 'group') {
    const list = field(
      'hooks',
      { type: 'array', items: { type: 'any' } },
      `The handlers of this group.${hosts[host].running.sequence ? '' : ' They run in parallel.'}`,
    );
    const others = (place.layout.groupFields ?? []).map(({ name, shape, description }) =>
      field(name, shape, description),
    );
    return [...matcher, ...(place.format === 'toml' ? [] : [list]), ...others];
  }
  const hook = handlerAt(place);
  const written = membersOf(hook?.node).flatMap(({ key, keyRange }) => (keyRange.start === token.start ? [] : [key]));
  const own = (handlerOf(host, hook?.type ?? 'command')?.fields ?? []).filter(
    ({ name }) => name !== 'if' || model?.matcher?.field === 'tool_name',
  );
  return [
    field('type', { type: 'string' }, 'What kind of handler this is.'),
    ...(level === 'lone-handler' ? matcher : []),
    ...own.map((each) => field(each.name, each.shape, describeField(each, manifest.source, event, hook?.type))),
  ].filter(({ label }) => !written.includes(label));
}

function values(place: Place, name: string): Completion[] {
  const { manifest, token, offset, format, event } = place;
  const { host } = manifest.source;
  const model = eventOf(host, event);
  const whole = (label: string, documentation?: string, snippet = label): Completion => ({
    label,
    kind: 'value',
    documentation,
    range: token,
    snippet: format === 'yaml' ? snippet : `"${snippet}"`,
  });
  if (place.level === 'group' || (place.level === 'lone-handler' && name === 'matcher')) {
    const typed = manifest.text.slice(token.start, offset);
    const start = offset - (/\w*$/.exec(typed.slice(-80))?.[0].length ?? 0);
    const listed = typed.split(/\W/).slice(0, -1);
    const names =
      name === 'matcher' && model ? matcherValues(host, model).filter((value) => !listed.includes(value)) : [];
    // Within a string, only the name after the last | is replaced.
    const isWithin = format === 'yaml' || /^["']/.test(typed);
    return names.map((label) =>
      isWithin ? { label, kind: 'value', range: { start, end: offset }, snippet: label } : whole(label),
    );
  }
  const isWithinValue = offset > token.start;
  if (name === 'args') return isWithinValue ? variableCompletions(place, true) : [];
  if (place.layout.handler.command.includes(name))
    return isWithinValue || token.start === token.end ? variableCompletions(place, !!handlerAt(place)?.args) : [];
  if (name === 'type') return usableHandlers(place).map(({ type, description }) => whole(type, description));
  if (name === 'if') {
    return Object.entries(hosts[host].matching.conditions?.examples ?? {}).map(([tool, pattern]) =>
      whole(`${tool}(${pattern})`, undefined, `${tool}(\${1:${pattern}})`),
    );
  }
  const shape = handlerOf(host, handlerAt(place)?.type)?.fields.find((field) => field.name === name)?.shape;
  if (shape?.type === 'boolean') return ['true', 'false'].map((label) => ({ ...whole(label), snippet: label }));
  return shape?.type === 'string' ? (shape.values ?? []).map((label) => whole(label)) : [];
}

function offeredAt(place: Place): Completion[] {
  const { level, field, item } = place;
  if (level === 'file' || level === 'events')
    return field !== undefined || item ? [] : level === 'file' ? topLevel(place) : events(place);
  if (item) return items(place);
  return field === undefined ? fields(place) : values(place, field);
}

export function completionsAt(manifest: Manifest, offset: number): Completion[] {
  const cursor = cursorAt(manifest, offset);
  if (!cursor) return [];
  const layout = layoutOf(manifest.source);
  const { commaAt, token } = cursor;
  return offeredAt({ ...cursor, manifest, offset, layout, format: layout.format }).map((offer) =>
    commaAt === token.start ? { ...offer, snippet: `, ${offer.snippet}` } : { ...offer, commaAt },
  );
}
