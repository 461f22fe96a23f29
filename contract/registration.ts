import { join } from 'node:path';
import { MCP_TOOLS } from './event';
import { asList, asText, isRecord } from '../base/json';
import { INSTALL_SCOPES, type HostId, type InstallScope, type Places } from './places';
import { MEGABYTE, readText } from '../base/text-file';

export const MAX_SETTINGS_BYTES = 4 * MEGABYTE;

export function scopesOf(host: HostId): readonly InstallScope[] {
  return host === 'claude' ? INSTALL_SCOPES : ['project', 'user'];
}

export function registrationFile(places: Places, host: HostId, scope: InstallScope): string {
  if (host === 'codex') return join(scope === 'user' ? places.codexHome : join(places.project, '.codex'), 'hooks.json');
  if (scope === 'user') return join(places.claudeHome, 'settings.json');
  return join(places.project, '.claude', scope === 'local' ? 'settings.local.json' : 'settings.json');
}

/** Whether a handler's command starts Hookwright's runtime, as this or any earlier release registers it. */
export function isOurCommand(command: unknown): command is string {
  return (
    typeof command === 'string' &&
    /hookwright[\\/]hookwright\.cjs\b.* --host (claude|codex) --scope (local|project|user)( --async)?$/.test(command)
  );
}

export interface RegisteredHandler {
  event: string;
  matcher: string | undefined;
  groupIndex: number;
  handlerIndex: number;
  command: string;
  handler: Record<string, unknown>;
}

/** Our handlers in a parsed settings file. */
export function ourHandlers(settings: unknown): RegisteredHandler[] {
  const events = isRecord(settings) && isRecord(settings.hooks) ? Object.entries(settings.hooks) : [];
  return events.flatMap(([event, groups]) =>
    asList(groups).flatMap((group, groupIndex) => {
      if (!isRecord(group)) return [];
      return asList(group.hooks).flatMap((handler, handlerIndex) =>
        isRecord(handler) && isOurCommand(handler.command)
          ? [{ event, matcher: asText(group.matcher), groupIndex, handlerIndex, command: handler.command, handler }]
          : [],
      );
    }),
  );
}

/** Our handlers in one scope's file; none if it cannot be read. */
export function readOurHandlers(places: Places, host: HostId, scope: InstallScope): RegisteredHandler[] {
  try {
    const handlers = ourHandlers(
      JSON.parse(readText(registrationFile(places, host, scope), MAX_SETTINGS_BYTES) ?? '{}'),
    );
    // In the home folder, the project's file is the user's.
    return handlers.filter(({ command }) => command.includes(` --scope ${scope}`));
  } catch {
    return [];
  }
}

export const MCP_MATCHER = '^mcp__';

/** Whether one of the matchers that we write selects a tool. It never compiles a pattern from a file. */
export function ourMatcherSelects(matcher: string | undefined, tool: string | undefined): boolean {
  if (matcher === undefined) return true;
  if (tool === undefined) return false;
  return matcher === MCP_MATCHER ? tool.startsWith('mcp__') : matcher.split('|').includes(tool);
}

/** Whether a subscription's tools include a call's tool. */
export function includesTool(tools: readonly string[] | undefined, tool: string | undefined): boolean {
  if (!tools || tool === undefined || tools.includes(tool)) return true;
  if (tool === 'apply_patch') return tools.includes('Edit') || tools.includes('Write');
  return tool.startsWith('mcp__') && tools.includes(MCP_TOOLS);
}
