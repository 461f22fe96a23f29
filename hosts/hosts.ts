import { existsSync } from 'node:fs';
import { programsOnPath } from '../base/programs';
import { predates } from '../base/versions';
import type { HostId, Places } from '../contract/places';
import type { Moment, ToolKind } from './event';
import type { Layout } from './files/layout';
import type { Source } from './files/manifest';
import { hosts } from './host-list';
import type { Host } from './host';
import { isToolEvent, type HandlerField, type HandlerModel, type HostEvent, type HostVariable } from './model';
import { momentOf } from './wire';
import { wires } from './wire-list';

export { hosts };

export const allHosts: readonly Host[] = Object.values(hosts);

export function isInUse(host: HostId, places: Places): boolean {
  if (host === places.askedHost) return true;
  const { files, program } = hosts[host];
  const hasFiles = files.signs(places).some((path) => existsSync(path));
  return hasFiles || (program !== undefined && programsOnPath(program.name, { PATH: places.searchPath }).length > 0);
}

/** A host's name, for a heading. */
export function hostTitle(host: HostId): string {
  const { name, fromDocs } = hosts[host];
  return fromDocs ? `${name} (from its docs)` : name;
}

export function layoutOf({ host, kind }: Pick<Source, 'host' | 'kind'>): Layout {
  const layout = hosts[host].files.layouts[kind];
  if (!layout) throw new Error(`${hosts[host].name} has no layout named "${kind}"`);
  return layout;
}

/** How the other hosts that are in use here read a host's file. */
export function otherReadersOf(source: Source, places: Places): Source[] {
  if (source.owner || source.foreign || source.belongsIn) return [];
  return allHosts
    .flatMap(({ id, files }) => (id !== source.host && files.alsoReads?.(source, places)) || [])
    .filter(({ host }) => isInUse(host, places));
}

export function eventOf(host: HostId, name: string): HostEvent | undefined {
  return hosts[host].events.find((event) => event.name === name);
}

/** An event's name as the host itself spells it. */
export const ownSpelling = (host: HostId, name: string): string => eventOf(host, name)?.spellingOf ?? name;

export const isSameEvent = (host: HostId, one: string, other: string): boolean =>
  one === other || ownSpelling(host, one) === ownSpelling(host, other);

/** The moment that an event marks, under any of its spellings. */
export function momentOfEvent(host: HostId, name: string): Moment | undefined {
  const { events } = wires[host];
  return momentOf(events, Object.values(events).find((event) => isSameEvent(host, event, name)) ?? name);
}

export function handlerOf(host: HostId, type: string | undefined): HandlerModel | undefined {
  return hosts[host].handlers.find((handler) => handler.type === type);
}

/** A handler field by its name, whichever types have it. */
export function handlerFieldOf(host: HostId, name: string): HandlerField | undefined {
  return hosts[host].handlers.flatMap(({ fields }) => fields).find((field) => field.name === name);
}

export function hasHandlerField(host: HostId, name: string, version: string | undefined): boolean {
  const field = handlerFieldOf(host, name);
  return field !== undefined && !predates(version, field.since);
}

/** The hosts whose older releases are known, and can be judged as. */
export const versionedHosts: readonly Host[] = allHosts.filter(({ history }) => history);

export { isToolEvent };

/** The values to offer for an event's matcher. */
export function matcherValues(host: HostId, event: HostEvent): readonly string[] {
  return takesHostTools(event) ? hosts[host].tools : (event.matcher?.values ?? []);
}

const takesHostTools = (event: HostEvent | undefined): boolean => event?.matcher?.field === 'tool_name';

/** The other names under which an event's matcher finds a tool. */
export const aliasesOn = (host: HostId, event: HostEvent | undefined): string[] =>
  takesHostTools(event) ? Object.keys(hosts[host].toolAliases) : [];

/** What an event's matcher calls a tool, which may be several names under another spelling of the event. */
export function toolNamesOn(host: HostId, event: HostEvent | undefined, tool: string): string[] {
  const canonical = canonicalTool(host, tool);
  const own = takesHostTools(event) ? [] : (event?.matcher?.values ?? []);
  const renamed = own.filter((name) => canonicalTool(host, name) === canonical);
  return renamed.length > 0 ? renamed : [canonical];
}

/** The tools that a matcher names to catch all calls of one kind. */
export function toolsOfKind(host: HostId, wanted: ToolKind): string[] {
  const { tools, porting } = hosts[host];
  const names = [...wires[host].tools, ...(porting?.tools ?? [])]
    .filter(({ kind, niche }) => kind === wanted && !niche)
    .map(({ name }) => name);
  const present = names.map((name) => canonicalTool(host, name));
  return names.filter(
    (name, index) =>
      tools.includes(name) || (tools.includes(present[index] ?? '') && !names.includes(present[index] ?? '')),
  );
}

/** What a host calls a tool of an MCP server. */
export function mcpToolName(host: HostId, server = 'server', tool = 'tool'): string {
  const { prefix, separator } = hosts[host].porting?.mcp ?? { prefix: 'mcp__', separator: '__' };
  // With no prefix, only the separator marks such a name.
  const last = tool || (server && !prefix ? '.*' : '');
  return separator ? prefix + server + (last && separator + last) : prefix + tool;
}

/** The tool that a name stands for: itself, unless it is an alias. */
export function canonicalTool(host: HostId, name: string): string {
  const { toolAliases } = hosts[host];
  return (Object.hasOwn(toolAliases, name) && toolAliases[name]) || name;
}

/** Seconds that a handler without a `timeout` may take. Infinity when that is not known. */
export function defaultTimeout(host: HostId, event: string, type: string | undefined): number {
  const handler = handlerOf(host, type);
  const ofType = handler ? (handler.defaultTimeout ?? Infinity) : 600;
  return Math.min(ofType, eventOf(host, event)?.defaultTimeout ?? ofType);
}

/** The variables that the host sets for a hook in this place. */
export function variablesAt(host: HostId, place: { event: string; inPlugin: boolean }): HostVariable[] {
  return hosts[host].variables.filter(
    ({ pluginOnly, events }) => (!pluginOnly || place.inPlugin) && (events?.includes(place.event) ?? true),
  );
}
