// What a matcher selects, in terms that two hosts share: kinds of tools, MCP tools, and values such as a session's source.
import type { HostId } from '../../contract/places';
import type { ToolKind } from '../../hosts/event';
import {
  canonicalTool,
  eventOf,
  hosts,
  isToolEvent,
  matcherValues,
  mcpToolName,
  toolNamesOn,
  toolsOfKind,
} from '../../hosts/hosts';
import { parseMatcher, selectValues } from '../../hosts/matchers/matcher';
import { eventOn, type NeutralHook } from './neutral';

/** The kinds of tools that do the same job on every host that has them, each with its name in messages. */
const KINDS = {
  shell: 'shell commands',
  edit: 'file edits',
  read: 'file reads',
  find: 'file listings',
  search: 'text searches',
  'web-fetch': 'web fetches',
  'web-search': 'web searches',
  agent: 'subagent starts',
} satisfies Partial<Record<ToolKind, string>>;

export const FILE_EDITS = KINDS.edit;

/** Stands for whatever a wildcard would match. No real name holds it. */
const ANY = '∗';
const MCP = 'mcp__';
const ANY_MCP_TOOL = `${MCP}${ANY}__${ANY}`;
const ANY_OTHER_VALUE = 'any other value';
/** The one value of an event that has nothing to match on. */
const ALWAYS = '';
/** Past this many regexes, only as many values are tried on them all, so that the cost stays linear. */
const MOST_TRIED = 64;

const toolsByLabel = new Map<HostId, Map<string, string[]>>();

function kindsOf(host: HostId): Map<string, string[]> {
  const known = toolsByLabel.get(host);
  if (known) return known;
  const kinds = Object.entries(KINDS).map(([kind, label]) => [label, toolsOfKind(host, kind as ToolKind)] as const);
  const found = new Map(kinds.filter(([, tools]) => tools.length > 0));
  toolsByLabel.set(host, found);
  return found;
}

const namesServers = (host: HostId): boolean => hosts[host].porting?.mcp?.separator !== undefined;

/** A shared value under a host's own names. */
function namesOn(host: HostId, value: string): string[] {
  if (hosts[host].porting?.mcp && value.startsWith(MCP)) {
    const [server, ...tool] = value.slice(MCP.length).split('__');
    return [mcpToolName(host, server, tool.join('__') || (namesServers(host) ? '' : ANY)).replace('.*', ANY)];
  }
  return kindsOf(host).get(value) ?? [value];
}

/** The MCP tools that a matcher spells out. */
function mcpToolsIn({ host, hook: { matcher = '' } }: NeutralHook): string[] {
  const { mcp } = hosts[host].porting ?? {};
  if (!mcp) return [];
  const { prefix, separator } = mcp;
  const words = matcher.replace(/\.[*+]/g, ANY).match(new RegExp(`(?<![\\w${ANY}-])${prefix}[\\w${ANY}-]*`, 'g')) ?? [];
  // A server's own name often has hyphens, and a tool's seldom.
  const atServersEnd = separator === '-' ? /-(?!.*-)/ : (separator ?? '');
  return words
    .filter((word) => prefix || word.includes(separator ?? ''))
    .map((word) => word.slice(prefix.length))
    .map((name) => MCP + (separator ? name.replace(atServersEnd, '__') : `${ANY}__${name}`))
    .map((tool) => (tool === MCP || tool === MCP + ANY ? ANY_MCP_TOOL : tool.replace(/__$/, `__${ANY}`)));
}

function selected({ host, hook }: Pick<NeutralHook, 'host' | 'hook'>, values: readonly string[]): string[] {
  // A wildcard's stand-in has to pass for a name.
  const probes = (value: string): string[] =>
    namesOn(host, value).flatMap((name) => toolNamesOn(host, eventOf(host, hook.event), name.replaceAll(ANY, 'any')));
  const hits = new Set(selectValues(host, hook.event, hook.matcher, values.flatMap(probes)));
  return values.filter((value) => probes(value).some((name) => hits.has(name)));
}

/** The values that both hosts have at a hook's moment, as far as its own matcher tells them apart. */
function sharedValues(neutral: NeutralHook, other: HostId): string[] | undefined {
  const { host, hook, onlyTool } = neutral;
  const [here, there] = [host, other].map((id) => eventOf(id, eventOn(id, neutral) ?? hook.event));
  if (!here?.matcher || !there?.matcher) return undefined;
  if (onlyTool || isToolEvent(here)) {
    const kinds = [...kindsOf(host).keys()].filter((label) => kindsOf(other).has(label));
    const sharesMcp = hosts[host].porting?.mcp && hosts[other].porting?.mcp;
    return [...new Set([...kinds, ...(sharesMcp ? [ANY_MCP_TOOL, ...mcpToolsIn(neutral)] : [])])];
  }
  if (!here.matcher.closed && !there.matcher.closed)
    return [...new Set(hook.matcher?.match(/[\w-]+/g)), ANY_OTHER_VALUE];
  return here.matcher.values.filter((value) => there.matcher?.values.includes(value));
}

/** What a hook runs for, of the things that another host has too. */
export function reachOf(neutral: NeutralHook, other: HostId): string[] {
  const values = sharedValues(neutral, other);
  if (!values) return [ALWAYS];
  const { onlyTool } = neutral;
  const label = Object.entries(KINDS).find(([kind]) => kind === onlyTool)?.[1];
  if (!onlyTool) return selected(neutral, values);
  return values.filter((value) => (onlyTool === 'mcp' ? value === ANY_MCP_TOOL : value === label));
}

/** What some hooks run for and their twins on another host do not, for a message. */
export function reachBeyond(ours: readonly NeutralHook[], theirs: readonly NeutralHook[]): string[] {
  const [host, other] = [ours[0]?.host, theirs[0]?.host];
  if (!host || !other) return [];
  const spelledOut = new Set(theirs.flatMap((twin) => reachOf(twin, host)));
  const left = [...new Set(ours.flatMap((hook) => reachOf(hook, other)))].filter((value) => !spelledOut.has(value));
  if (left.length === 0) return [];
  // A list of names selects none but its own, while a pattern may select what only the other side names.
  const patterns = theirs.filter(
    ({ hook, onlyTool }) => !onlyTool && parseMatcher(other, hook.event, hook.matcher).kind !== 'names',
  );
  const tried = patterns.length > MOST_TRIED ? left.slice(0, MOST_TRIED) : left;
  const covered = new Set(patterns.flatMap((twin) => selected(twin, tried)));
  return tried
    .filter((value) => !covered.has(value))
    .map((value) => (value === ANY_MCP_TOOL ? 'other MCP tools' : value.replaceAll(ANY, '*')));
}

/** The tools or values that a matcher picks out and the other host does not have. */
export function unsharedValues(neutral: NeutralHook, other: HostId): string[] {
  const { host, hook, onlyTool } = neutral;
  const [here, shared] = [eventOf(host, hook.event), sharedValues(neutral, other)];
  if (onlyTool) return reachOf(neutral, other).length > 0 ? [] : [onlyTool];
  if (!here || !shared || !(isToolEvent(here) || here.matcher?.closed)) return [];
  const all = matcherValues(host, here);
  const picked = selectValues(host, hook.event, hook.matcher, all) ?? [];
  if (picked.length === all.length) return [];
  const names = new Set(shared.flatMap((value) => namesOn(host, value)).map((name) => canonicalTool(host, name)));
  return picked.filter((value) => !names.has(canonicalTool(host, value)));
}

/** The MCP tools that a matcher names, where the other host's names for them are not known. */
export const untranslatedTools = (neutral: NeutralHook, other: HostId): string[] =>
  hosts[other].porting?.mcp ? [] : mcpToolsIn(neutral).map((tool) => tool.replaceAll(ANY, '*'));

/** Whether a matcher picks out MCP servers, which another host's names for their tools do not show. */
export const losesServers = (neutral: NeutralHook, other: HostId): boolean =>
  hosts[other].porting?.mcp !== undefined &&
  !namesServers(other) &&
  mcpToolsIn(neutral).some((tool) => !tool.startsWith(`${MCP}${ANY}__`));

/** Matchers that together select the same on another host. Undefined selects everything. */
export function translateMatcher(neutral: NeutralHook, to: HostId, event: string): (string | undefined)[] {
  const { host, hook, onlyTool } = neutral;
  const { kind } = parseMatcher(host, hook.event, hook.matcher);
  const values = sharedValues(neutral, to);
  if (!values || (!onlyTool && kind !== 'names' && kind !== 'regex')) return [undefined];
  const reach = reachOf(neutral, to);
  const selectsSame = (matcher: string | undefined): boolean =>
    String(selected({ host: to, hook: { ...hook, event, matcher } }, values)) === String(reach);
  if (!onlyTool && kind === 'regex' && selectsSame(hook.matcher)) return [hook.matcher];

  const parts = reach
    .flatMap((value) => namesOn(to, value === ANY_MCP_TOOL ? MCP + ANY : value))
    .map((name) => name.replaceAll(ANY, '.*'));
  const list = parts.join('|');
  const there = parseMatcher(to, event, list);
  // An unanchored regex would select longer names too.
  const isExact = there.kind !== 'regex' || there.isAnchored;
  const joined = isExact && /^[\w|]+$/.test(list) ? list : `^(${list})$`;
  // Some events take one exact value only.
  return selectsSame(joined) || !parts.every((part) => /^[\w-]+$/.test(part)) ? [joined] : parts;
}
