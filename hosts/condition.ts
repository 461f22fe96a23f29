import type { Places } from '../contract/places';
import { matchesBashRule } from './claude/bash-rule';
import { matchesPathRule } from './claude/path-rule';
import { canonicalTool, eventOf, isToolEvent } from './hosts';
import { MAX_PATTERN_LENGTH, type MatchResult } from './matcher';

/** An `if` that names no tool. It pauses a Claude Code handler in place. */
export const PAUSED_CONDITION = 'HookwrightPaused';

/** A permission rule: `Tool` or `Tool(pattern)`. Claude Code takes any other text for a tool's name. */
export interface Condition {
  tool: string;
  pattern?: string;
}

export function parseCondition(text: string): Condition {
  const open = text.indexOf('(');
  if (open < 1 || !text.endsWith(')')) return { tool: canonicalTool('claude', text) };
  const pattern = text.slice(open + 1, -1).replace(/\\([()\\])/g, '$1');
  const tool = canonicalTool('claude', text.slice(0, open));
  return pattern === '' || pattern === '*' ? { tool } : { tool, pattern };
}

function matchesPattern(
  tool: string,
  pattern: string,
  payload: Record<string, unknown>,
  places: Places,
): boolean | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH) return undefined;
  const input = (payload.tool_input ?? {}) as Record<string, unknown>;
  if (tool === 'Bash') return typeof input.command === 'string' && matchesBashRule(pattern, input.command);
  const path = input.file_path ?? input.notebook_path;
  if (typeof path !== 'string') return undefined;
  return matchesPathRule(pattern, path, typeof payload.cwd === 'string' ? payload.cwd : places.project, places);
}

/** Whether a Claude Code handler's `if` lets it run for a payload, and why. Codex ignores `if`. */
export function matchCondition(
  event: string,
  condition: string,
  payload: Record<string, unknown>,
  places: Places,
): MatchResult {
  if (condition === '') return { matches: true, reason: 'Its condition is empty.' };
  if (!isToolEvent(eventOf('claude', event))) {
    return { matches: false, reason: `${event} is not a tool event, so a hook with "if" never runs.` };
  }
  const { tool, pattern } = parseCondition(condition);
  if (tool !== canonicalTool('claude', String(payload.tool_name))) {
    return { matches: false, reason: `The condition "${condition}" is not about ${String(payload.tool_name)}.` };
  }
  const matches = pattern === undefined || matchesPattern(tool, pattern, payload, places);
  if (matches === undefined) return { matches, reason: `Hookwright cannot evaluate "${condition}" for this call.` };
  return { matches, reason: `The condition "${condition}" ${matches ? 'matches' : 'does not match'} this call.` };
}
