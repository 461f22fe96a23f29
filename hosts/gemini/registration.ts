// Computed from the enabled features. Gemini waits for every hook, so none runs in the background.
import { join } from 'node:path';
import { MCP_TOOLS, TRACED_TOOLS } from '../../contract/config-names';
import type { Places } from '../../contract/places';
import { FAIL_OPEN } from '../../contract/registration';
import { isToolMoment, type Subscription } from '../event';
import { PROJECT_RUNTIME, systemShell, userLauncher } from '../wiring/launcher';
import type { Registration } from '../wire';
import { isPlainName, subscribedEvents, timeoutOf, toolNamesOf } from '../wiring/subscriptions';
import { EVENTS, MCP_PREFIX, TOOLS } from './names';

const ANY_MCP_TOOL = `${MCP_PREFIX}.*`;

/** GEMINI_CLI_HOME stands in for the home folder, not for the one in it. */
export const geminiHome = ({ home, homeVariables }: Places): string =>
  join(homeVariables.GEMINI_CLI_HOME ?? home, '.gemini');

/** Undefined for every tool. */
function patternsOf(subscriptions: Subscription[]): string[] | undefined {
  const names = toolNamesOf(TOOLS, subscriptions);
  if (!names) return undefined;
  const own = names.filter((name) => isPlainName(name) && !TRACED_TOOLS.includes(name));
  return [...own.sort(), ...(names.includes(MCP_TOOLS) ? [ANY_MCP_TOOL] : [])];
}

export const registration: Registration = {
  scopes: ['project', 'user'],
  file: (places, scope) =>
    join(scope === 'user' ? geminiHome(places) : join(places.project, '.gemini'), 'settings.json'),
  takesComments: true,
  // Hooks start in the folder whose settings were read, and bash and PowerShell read this path alike.
  launcher: (places, scope, interpreter) =>
    scope === 'project' ? `node ${PROJECT_RUNTIME}` : userLauncher(places, interpreter, systemShell()),
  entries: (subscriptions, command) =>
    subscribedEvents(EVENTS, subscriptions).flatMap(([event, own]) => {
      const patterns = isToolMoment(own[0]?.moment) ? patternsOf(own) : undefined;
      if (patterns?.length === 0) return [];
      const timeout = timeoutOf(own) * 1000;
      // Without Node the shell exits 127, which would refuse every call and send the agent back for ever.
      const handler = { type: 'command', name: 'hookwright', command: command + FAIL_OPEN, timeout };
      return { event, matcher: patterns && `^(${patterns.join('|')})$`, handler };
    }),
  selects(matcher, tool) {
    if (matcher === undefined || tool === undefined) return matcher === undefined;
    const patterns = matcher.slice('^('.length, -')$'.length).split('|');
    return patterns.includes(tool) || (tool.startsWith(MCP_PREFIX) && patterns.includes(ANY_MCP_TOOL));
  },
};
