import type { Layout } from '../../hosts/files/layout';
import { eventOf, handlerOf, hosts, layoutOf, matcherValues } from '../../hosts/hosts';
import type { Shape } from '../../hosts/model';
import { entryOf, unitsPerSecond } from '../manifests/entries';
import type { HookEntry, Manifest } from '../manifests/manifest';
import { membersOf, nodeAt, type Range } from '../../base/syntax/tree';
import { hostVariablesOf, REPOSITORY_ROOT } from '../rules/reading/hook-command';
import { cursorAt, type Cursor } from './cursor';
import { describeEvent, describeField, describeMatcher } from './descriptions';

export interface Completion {
  label: string;
  kind: 'event' | 'field' | 'value' | 'variable';
  /** Markdown. */
  documentation?: string;
  range: Range;
  /** In the editor's snippet syntax. */
  snippet: string;
}

interface Place extends Cursor {
  manifest: Manifest;
  offset: number;
  layout: Layout;
  format: Layout['format'];
}

/** An event's list, with one entry to fill in. */
function eventBody({ layout }: Place, takesMatcher: boolean): string {
  const [command] = layout.handler.command;
  if (layout.format === 'yaml')
    return `\n\t- ${takesMatcher ? 'matcher: $1\n\t  ' : ''}hooks:\n\t  \t- type: command\n\t  \t  ${command}: $2`;
  const entry = entryOf(layout, { type: 'command', [command]: '$2' }, takesMatcher ? { matcher: '$1' } : {});
  return JSON.stringify([entry], null, '\t');
}

/** A key, with its value too unless one is already there. */
function keySnippet({ format, manifest: { text }, token }: Place, name: string, value: string): string {
  const key = format === 'json' ? `"${name}"` : name;
  const rest = text.slice(token.end, token.end + 200);
  if (/^[ \t]*[:=]/.test(rest)) return key;
  const comma = format === 'json' && /^\s*"/.test(rest) ? ',' : '';
  return `${key}${format === 'toml' ? ' =' : ':'}${value.startsWith('\n') ? '' : ' '}${value}${comma}`;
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
    snippet:
      format === 'toml' ? event.name : keySnippet(place, event.name, eventBody(place, event.matcher !== undefined)),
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
    snippet: keySnippet(place, name, valueSnippet(shape, place)),
  });
  const matcher = model?.matcher ? [field('matcher', { type: 'string' }, `It is ${describeMatcher(model)}`)] : [];
  if (level === 'group') {
    const list = field(
      'hooks',
      { type: 'array', items: { type: 'any' } },
      `The handlers of this group.${hosts[host].running.sequence ? '' : ' They run in parallel.'}`,
    );
    return place.format === 'toml' ? matcher : [...matcher, list];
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

function variables({ manifest: { source, text }, event, offset, token }: Place): Completion[] {
  const typed = /\$[{(]?\w*$/.exec(text.slice(Math.max(token.start, offset - 60), offset))?.[0] ?? '';
  const range = { start: offset - typed.length, end: offset + (typed.includes('{') && text[offset] === '}' ? 1 : 0) };
  const described = hostVariablesOf({ source, event }).map((name) => ({
    label: `\${${name}}`,
    documentation: hosts[source.host].variables.find((variable) => variable.name === name)?.description,
  }));
  const host = hosts[source.host];
  const root = { label: REPOSITORY_ROOT, documentation: `The repository's root. ${host.name} has no variable for it.` };
  return [...described, ...(host.variables.some(({ isProject }) => isProject) ? [] : [root])].map((item) => ({
    ...item,
    kind: 'variable',
    range,
    snippet: item.label.replace(/[$}]/g, '\\$&'),
  }));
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
  if (name === 'args' || place.layout.handler.command.includes(name))
    return offset > token.start ? variables(place) : [];
  if (name === 'type') {
    const usable = hosts[host].handlers.filter(({ type }) => model?.handlerTypes.includes(type) ?? true);
    return usable.map(({ type, description }) => whole(type, description));
  }
  if (name === 'if') {
    return Object.entries(hosts[host].matching.conditions?.examples ?? {}).map(([tool, pattern]) =>
      whole(`${tool}(${pattern})`, undefined, `${tool}(\${1:${pattern}})`),
    );
  }
  const shape = handlerOf(host, handlerAt(place)?.type)?.fields.find((field) => field.name === name)?.shape;
  if (shape?.type === 'boolean') return ['true', 'false'].map((label) => ({ ...whole(label), snippet: label }));
  return shape?.type === 'string' ? (shape.values ?? []).map((label) => whole(label)) : [];
}

export function completionsAt(manifest: Manifest, offset: number): Completion[] {
  const cursor = cursorAt(manifest, offset);
  if (!cursor) return [];
  const layout = layoutOf(manifest.source);
  const place = { ...cursor, manifest, offset, layout, format: layout.format };
  if (cursor.level === 'events') return cursor.field === undefined ? events(place) : [];
  return cursor.field === undefined ? fields(place) : values(place, cursor.field);
}
