import type { HostId, Places } from '../../contract/places';
import { canonicalTool, eventOf, hosts, isToolEvent } from '../hosts';
import { MAX_PATTERN_LENGTH, type MatchResult } from './matcher';

/** A permission rule: `Tool` or `Tool(pattern)`. Any other text is taken for a tool's name. */
interface Condition {
  tool: string;
  pattern?: string;
}

export function parseCondition(host: HostId, text: string): Condition {
  const open = text.indexOf('(');
  if (open < 1 || !text.endsWith(')')) return { tool: canonicalTool(host, text) };
  const pattern = text.slice(open + 1, -1).replace(/\\([()\\])/g, '$1');
  const tool = canonicalTool(host, text.slice(0, open));
  return pattern === '' || pattern === '*' ? { tool } : { tool, pattern };
}

/** Whether a handler's `if` lets it run for a payload, and why. */
export function matchCondition(
  host: HostId,
  event: string,
  condition: string,
  payload: Record<string, unknown>,
  places: Places,
): MatchResult {
  if (condition === '') return { matches: true, reason: 'Its condition is empty.' };
  if (!isToolEvent(eventOf(host, event))) {
    return { matches: false, reason: `${event} is not a tool event, so a hook with "if" never runs.` };
  }
  const { tool, pattern } = parseCondition(host, condition);
  if (tool !== canonicalTool(host, String(payload.tool_name))) {
    return { matches: false, reason: `The condition "${condition}" is not about ${String(payload.tool_name)}.` };
  }
  const matches =
    pattern === undefined ||
    (pattern.length > MAX_PATTERN_LENGTH
      ? undefined
      : hosts[host].matching.conditions?.matches(tool, pattern, payload, places));
  if (matches === undefined) return { matches, reason: `Hookwright cannot evaluate "${condition}" for this call.` };
  return { matches, reason: `The condition "${condition}" ${matches ? 'matches' : 'does not match'} this call.` };
}
