// A file of our own, computed from the enabled features. Copilot waits for every hook, so none runs in the background.
import { join, resolve } from 'node:path';
import { MCP_TOOLS } from '../../contract/config-names';
import type { Places } from '../../contract/places';
import { FAIL_OPEN, ourMatcherSelects } from '../../contract/registration';
import { isToolMoment, type Subscription } from '../event';
import { PROJECT_RUNTIME, systemShell, userLauncher } from '../wiring/launcher';
import type { Registration } from '../wire';
import { isPlainName, subscribedEvents, timeoutOf, toolNamesOf } from '../wiring/subscriptions';
import { EVENTS, TOOLS } from './names';

export const copilotHome = ({ home, homeVariables }: Places): string =>
  homeVariables.COPILOT_HOME ?? resolve(home, '.copilot');

/** Undefined for every tool. Those of MCP servers have no prefix by which a matcher could find them. */
function matcherOf(subscriptions: Subscription[]): string | undefined {
  const names = toolNamesOf(TOOLS, subscriptions);
  return !names || names.includes(MCP_TOOLS) ? undefined : names.filter(isPlainName).sort().join('|');
}

export const registration: Registration = {
  scopes: ['project', 'user'],
  // The editor would take a file named hookwright.json for our config.
  file: (places, scope) =>
    join(scope === 'user' ? copilotHome(places) : join(places.project, '.github'), 'hooks', 'hookwright-hooks.json'),
  // Hooks start at the top of the repository, and bash and PowerShell read this path alike.
  launcher: (places, scope, interpreter) =>
    scope === 'project' ? `node ${PROJECT_RUNTIME}` : userLauncher(places, interpreter, systemShell()),
  entries: (subscriptions, command) =>
    subscribedEvents(EVENTS, subscriptions).flatMap(([event, own]) => {
      const matcher = isToolMoment(own[0]?.moment) ? matcherOf(own) : undefined;
      if (matcher === '') return [];
      // Copilot refuses a tool when its hook fails, as ours would without Node or the runtime.
      return { event, matcher, handler: { type: 'command', command: command + FAIL_OPEN, timeout: timeoutOf(own) } };
    }),
  selects: ourMatcherSelects,
};
