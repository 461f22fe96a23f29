import { asList, asText, isRecord } from '../base/json';
import { HOST_IDS } from './places';
import { MEGABYTE } from '../base/text-file';

export const MAX_SETTINGS_BYTES = 4 * MEGABYTE;

/** Ends a command for a host that takes a missing runtime or Node for a refusal. Bash and PowerShell read it alike. */
export const FAIL_OPEN = '; exit 0';

/** The same for other hosts that run Claude Code's registration. Claude Code itself still gets the exit code, and shows it. */
export const FAIL_OPEN_FOR_GUESTS = '; exit "0${CLAUDECODE:+$?}"';

const OUR_COMMAND = /hookwright[\\/]hookwright\.cjs\b.* --host (\w+) --scope (local|project|user)( --async)?$/;

/** A command up to the last of the runtime's arguments. */
export function withoutEnding(command: string): string {
  const ending = [FAIL_OPEN, FAIL_OPEN_FOR_GUESTS].find((text) => command.endsWith(text));
  return ending ? command.slice(0, -ending.length) : command;
}

export const isAsyncCommand = (command: string): boolean => withoutEnding(command).endsWith(' --async');

/** One of our commands without what a single entry adds to it. */
export const baseCommand = (command: string): string => withoutEnding(command).replace(/ --async$/, '');

/** Whether a handler's command starts Hookwright's runtime, as this or any earlier release registers it. */
export function isOurCommand(command: unknown): command is string {
  const host = typeof command === 'string' ? OUR_COMMAND.exec(withoutEnding(command))?.[1] : undefined;
  return HOST_IDS.some((id) => id === host);
}

export interface RegisteredHandler {
  event: string;
  matcher: string | undefined;
  /** The position, in the event's list, of its group or of the handler itself. */
  entryIndex: number;
  /** The position in its group. Undefined when it stands in none. */
  handlerIndex: number | undefined;
  command: string;
  handler: Record<string, unknown>;
}

/** Our handlers in a parsed hook file, in groups or not, whatever the host calls the command's field. */
export function ourHandlers(settings: unknown): RegisteredHandler[] {
  const events = isRecord(settings) && isRecord(settings.hooks) ? Object.entries(settings.hooks) : [];
  return events.flatMap(([event, entries]) =>
    asList(entries).flatMap((entry, entryIndex) => {
      if (!isRecord(entry)) return [];
      const isGroup = 'hooks' in entry;
      return (isGroup ? asList(entry.hooks) : [entry]).flatMap((handler, index) => {
        if (!isRecord(handler)) return [];
        const command = Object.values(handler).find(isOurCommand);
        const handlerIndex = isGroup ? index : undefined;
        return command ? { event, matcher: asText(entry.matcher), entryIndex, handlerIndex, command, handler } : [];
      });
    }),
  );
}

export const MCP_MATCHER = '^mcp__';

/** Whether one of the matchers that we write selects a tool. It never compiles a pattern from a file. */
export function ourMatcherSelects(matcher: string | undefined, tool: string | undefined): boolean {
  if (matcher === undefined) return true;
  if (tool === undefined) return false;
  return matcher === MCP_MATCHER ? tool.startsWith('mcp__') : matcher.split('|').includes(tool);
}
