// Computed from the enabled features, so that an event which none of them acts on starts no process.
import { join } from 'node:path';
import { MCP_TOOLS } from '../../contract/config-names';
import { INSTALL_SCOPES } from '../../contract/places';
import { FAIL_OPEN_FOR_GUESTS, MCP_MATCHER, ourMatcherSelects } from '../../contract/registration';
import { isToolMoment, type Subscription } from '../event';
import { PROJECT_RUNTIME, userLauncher } from '../wiring/launcher';
import { momentOf, type Entry, type Registration } from '../wire';
import { DEFAULT_TIMEOUT, isPlainName, subscribedEvents, timeoutOf, toolNamesOf } from '../wiring/subscriptions';
import { EVENTS, presentName, TOOLS } from './names';

/** Claude Code waits this long at exit for a hook that hangs. */
const SESSION_END_TIMEOUT = 3;

/** The tools that some subscriptions name, or undefined for every tool. */
function toolsOf(subscriptions: Subscription[]): string[] | undefined {
  const names = toolNamesOf(TOOLS, subscriptions)?.map(presentName);
  const isMatchable = (name: string): boolean => name === MCP_TOOLS || (isPlainName(name) && name !== 'apply_patch');
  return names && [...new Set(names)].filter(isMatchable).sort();
}

function matchersOf(tools: string[] | undefined): (string | undefined)[] {
  if (!tools) return [undefined];
  const everyMcpTool = tools.includes(MCP_TOOLS);
  const exact = tools.filter((tool) => !(everyMcpTool && tool.startsWith('mcp__')));
  return [...(exact.length > 0 ? [exact.join('|')] : []), ...(everyMcpTool ? [MCP_MATCHER] : [])];
}

function entriesFor(event: string, subscriptions: Subscription[], command: string): Entry[] {
  // Another host that reads this file refuses a call when a hook before it fails, as ours would without Node.
  const ending = event === EVENTS['before-tool'] || event === EVENTS['permission-request'] ? FAIL_OPEN_FOR_GUESTS : '';
  const timeout = timeoutOf(subscriptions, event === 'SessionEnd' ? SESSION_END_TIMEOUT : DEFAULT_TIMEOUT);
  const handler = { type: 'command', command: command + ending, timeout } as const;
  // The host merges identical commands and the last wins, so a background one must differ.
  const background = { ...handler, command: `${command} --async${ending}` };
  const answering = subscriptions.filter(({ mode = 'answer' }) => mode === 'answer');
  if (!isToolMoment(momentOf(EVENTS, event))) {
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

export const registration: Registration = {
  scopes: INSTALL_SCOPES,
  file: (places, scope) =>
    scope === 'user'
      ? join(places.claudeHome, 'settings.json')
      : join(places.project, '.claude', scope === 'local' ? 'settings.local.json' : 'settings.json'),
  takesCompanions: true,
  launcher: (places, scope, interpreter) =>
    scope === 'project' ? `node "\${CLAUDE_PROJECT_DIR}/${PROJECT_RUNTIME}"` : userLauncher(places, interpreter, 'sh'),
  entries: (subscriptions, command) =>
    subscribedEvents(EVENTS, subscriptions).flatMap(([event, own]) => entriesFor(event, own, command)),
  selects: ourMatcherSelects,
};
