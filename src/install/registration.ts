// Which handlers the enabled features need.
import type { EnabledFeature } from '../../contract/config';
import { MCP_TOOLS, TOOL_EVENTS } from '../../contract/event';
import type { Subscription } from '../../contract/feature';
import type { HostId } from '../../contract/places';
import { MCP_MATCHER } from '../../contract/registration';
import { canonicalTool, hosts } from '../../hosts/hosts';

const DEFAULT_TIMEOUT = 60;
/** Claude Code waits this long at exit for a hook that hangs. */
const SESSION_END_TIMEOUT = 3;

/** One matcher group with our one handler. */
export interface Entry {
  event: string;
  matcher: string | undefined;
  handler: { type: 'command'; command: string; timeout: number; async?: true; asyncRewake?: true };
}

/** Fixed, whatever features are on: any change would cost the user their trust of these hooks. */
const CODEX_TIMEOUTS = {
  SessionStart: 60,
  UserPromptSubmit: 60,
  PreToolUse: 900,
  PermissionRequest: 60,
  PostToolUse: 900,
  SubagentStart: 60,
  SubagentStop: 60,
  Stop: 900,
  SessionEnd: SESSION_END_TIMEOUT,
};

const timeoutOf = (event: string, subscriptions: Subscription[]): number =>
  Math.ceil(
    Math.max(
      event === 'SessionEnd' ? SESSION_END_TIMEOUT : DEFAULT_TIMEOUT,
      ...subscriptions.map(({ timeout }) => timeout ?? 0),
    ),
  );

/** The tools that some subscriptions name, or undefined for every tool. */
function toolsOf(subscriptions: Subscription[]): string[] | undefined {
  if (subscriptions.some(({ tools }) => !tools)) return undefined;
  const names = subscriptions.flatMap(({ tools = [] }) => tools).map((tool) => canonicalTool('claude', tool));
  // Any other character would turn the whole matcher into a regular expression.
  return [...new Set(names)]
    .filter((name) => name === MCP_TOOLS || (/^[\w-]+$/.test(name) && name !== 'apply_patch'))
    .sort();
}

function matchersOf(tools: string[] | undefined): (string | undefined)[] {
  if (!tools) return [undefined];
  const everyMcpTool = tools.includes(MCP_TOOLS);
  const exact = tools.filter((tool) => !(everyMcpTool && tool.startsWith('mcp__')));
  return [...(exact.length > 0 ? [exact.join('|')] : []), ...(everyMcpTool ? [MCP_MATCHER] : [])];
}

function entriesFor(event: string, subscriptions: Subscription[], command: string): Entry[] {
  const handler = { type: 'command', command, timeout: timeoutOf(event, subscriptions) } as const;
  // The host merges identical commands and the last wins, so a background one must differ.
  const background = { ...handler, command: `${command} --async` };
  const answering = subscriptions.filter(({ mode = 'answer' }) => mode === 'answer');
  if (!TOOL_EVENTS.includes(event)) {
    const wakes = answering.length === 0 && subscriptions.some(({ mode }) => mode === 'wake');
    return [{ event, matcher: undefined, handler: wakes ? { ...background, asyncRewake: true } : handler }];
  }

  let awaited = toolsOf(answering);
  const all = toolsOf(subscriptions);
  // No exact matcher says "all but these", so where the two sets would overlap, the agent waits for both.
  if (awaited?.length && !all) awaited = undefined;
  if (awaited?.some((tool) => tool.startsWith('mcp__')) && all?.includes(MCP_TOOLS)) awaited.push(MCP_TOOLS);
  const observed = awaited
    ? all?.filter((tool) => !awaited.includes(tool) && !(awaited.includes(MCP_TOOLS) && tool.startsWith('mcp__')))
    : [];
  return [
    ...matchersOf(awaited).map((matcher) => ({ event, matcher, handler })),
    ...matchersOf(observed).map((matcher): Entry => ({
      event,
      matcher,
      handler: { ...background, timeout: DEFAULT_TIMEOUT, async: true },
    })),
  ];
}

export function subscriptionsOf({ feature, options }: EnabledFeature, host: HostId): Subscription[] {
  return feature.hosts?.[host] === false
    ? []
    : feature.subscriptions(options).filter(({ unregistered }) => !unregistered);
}

/** In lifecycle order. No event and tool is selected by two entries. */
export function registrationFor(host: HostId, enabled: EnabledFeature[], command: string): Entry[] {
  if (host === 'codex') {
    return Object.entries(CODEX_TIMEOUTS).map(([event, timeout]) => ({
      event,
      matcher: undefined,
      handler: { type: 'command', command, timeout },
    }));
  }
  const subscriptions = enabled.flatMap((feature) => subscriptionsOf(feature, host));
  return hosts.claude.events.flatMap(({ name }) => {
    const own = subscriptions.filter(({ event }) => event === name);
    return own.length > 0 ? entriesFor(name, own, command) : [];
  });
}
