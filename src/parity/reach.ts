// What a matcher selects, in terms that both hosts share.
import type { HostId } from '../../contract/places';
import { eventOf, hosts, isToolEvent, matcherValues } from '../../hosts/hosts';
import { parseMatcher, selectValues } from '../../hosts/matcher';
import type { HookEntry } from '../manifests/manifest';

export const otherHost = (host: HostId): HostId => (host === 'claude' ? 'codex' : 'claude');

/** Tools that do the same job, under a name for messages. */
const SHARED_TOOLS: readonly ({ name: string } & Record<HostId, readonly string[]>)[] = [
  { name: 'Bash', claude: ['Bash'], codex: ['Bash'] },
  { name: 'file edits', claude: ['Edit', 'Write'], codex: ['apply_patch'] },
  { name: 'subagent starts', claude: ['Agent'], codex: ['collaborationspawn_agent'] },
];

const ANY_MCP_TOOL = 'mcp__any__tool';

type Matched = Pick<HookEntry, 'event' | 'matcher'>;

/** Values that no host lists, such as MCP tools and agent types, as far as some matchers spell them out. */
export function namedValues(hooks: readonly Matched[]): string[] {
  const named = hooks.flatMap(({ event, matcher = '' }) => {
    if (isToolEvent(eventOf('claude', event))) {
      const tools = matcher.replace(/\.[*+]/g, 'any').match(/mcp__[\w-]+/g) ?? [];
      return [ANY_MCP_TOOL, ...tools.map((tool) => tool.replace(/__$/, '__any'))];
    }
    return eventOf('claude', event)?.matcher?.closed ? [] : (matcher.match(/[\w-]+/g) ?? []);
  });
  return [...new Set(named)];
}

/** What a matcher selects of the things that exist on both hosts. An event without matchers gives one empty name. */
export function reachOf(host: HostId, { event, matcher }: Matched, named: readonly string[]): string[] {
  const [here, there] = [eventOf(host, event), eventOf(otherHost(host), event)];
  if (!here?.matcher || !there?.matcher) return [''];
  const select = (values: readonly string[]): string[] => selectValues(host, event, matcher, values) ?? [];
  if (isToolEvent(here)) {
    return [...SHARED_TOOLS.filter((tool) => select(tool[host]).length > 0).map(({ name }) => name), ...select(named)];
  }
  if (!here.matcher.closed && !there.matcher.closed) return select([...named, 'any other value']);
  return select(here.matcher.values.filter((value) => there.matcher?.values.includes(value)));
}

/** The tools or values that a matcher picks out and the other host does not have. */
export function unsharedValues(host: HostId, { event, matcher }: Matched): string[] {
  const [here, there] = [eventOf(host, event), eventOf(otherHost(host), event)];
  if (!here || !there?.matcher) return [];
  const all = matcherValues(host, here);
  const selected = selectValues(host, event, matcher, all) ?? [];
  if (selected.length === all.length || !(isToolEvent(here) || here.matcher?.closed)) return [];
  const shared = isToolEvent(here) ? SHARED_TOOLS.flatMap((tool) => tool[host]) : there.matcher.values;
  return selected.filter((value) => !shared.includes(value));
}

/** A matcher that selects the same on the other host. Undefined selects everything. */
export function translateMatcher(host: HostId, hook: Matched): string | undefined {
  const to = otherHost(host);
  const { event, matcher = '' } = hook;
  const parsed = parseMatcher(host, event, matcher);
  if ((parsed.kind !== 'names' && parsed.kind !== 'regex') || !eventOf(to, event)?.matcher) return undefined;
  const named = namedValues([hook]);
  const reach = reachOf(host, hook, named);
  if (parsed.kind === 'regex' && String(reachOf(to, hook, named)) === String(reach)) return matcher;

  const isSpelledOut = (value: string): boolean => parsed.kind === 'names' || !value.startsWith('mcp__');
  const names = reach
    .filter(isSpelledOut)
    .flatMap((value) => SHARED_TOOLS.find(({ name }) => name === value)?.[to] ?? value);
  const patterns = reach.filter((value) => !isSpelledOut(value));
  const parts = [
    ...names,
    ...patterns.map((tool) => (tool === ANY_MCP_TOOL ? 'mcp__.*' : tool.replace(/(?<=__)any|any$/g, '.*'))),
  ];
  // Anything but plain names makes Codex read a regex, which is not anchored.
  return /^[\w|]+$/.test(parts.join('|')) ? parts.join('|') : `^(${parts.join('|')})$`;
}

export interface Obstacle {
  /** What the other host lacks. `dead`: the hook never runs on its own host, which the matcher rules report. */
  kind: 'event' | 'handler' | 'matcher' | 'dead';
  reason: string;
}

/** Why a hook can have no twin on the other host. */
export function obstacleTo(hook: HookEntry): Obstacle | undefined {
  const { source, event, type } = hook;
  const { name } = hosts[otherHost(source.host)];
  const there = eventOf(otherHost(source.host), event);
  if (!there) return { kind: 'event', reason: `${name} has no ${event} event.` };
  if (!there.handlerTypes.some((known) => known === type))
    return { kind: 'handler', reason: `${name} has no ${type} handlers.` };
  if (reachOf(source.host, hook, namedValues([hook])).length > 0) return undefined;
  const lacking = unsharedValues(source.host, hook).join(', ');
  if (!lacking) return { kind: 'dead', reason: `Its matcher "${hook.matcher}" selects nothing on either host.` };
  return { kind: 'matcher', reason: `${name} has no ${lacking} ${isToolEvent(there) ? 'tool' : `on ${event}`}.` };
}
