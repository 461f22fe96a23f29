import type { HostId } from '../contract/places';
import { errorMessage } from '../base/errors';
import { textsMatching } from './bounded-regex';
import { compileRustRegex } from './codex/rust-regex';
import { canonicalTool, eventOf, hosts, isToolEvent } from './hosts';

/** How a host reads a matcher. `ignored`: the event has nothing to match on, so the hook always runs. */
export type Matcher =
  | { kind: 'all' | 'ignored' }
  | { kind: 'names'; names: string[] }
  | { kind: 'regex'; regex: RegExp }
  | { kind: 'invalid'; error: string };

export interface MatchResult {
  /** Undefined when we cannot tell, as for a regex that takes too long. */
  matches: boolean | undefined;
  reason: string;
}

/** Longer matchers and conditions are not searched for faults. */
export const MAX_PATTERN_LENGTH = 4000;

const PLAIN_NAMES = /^[\w|]+$/;
const LOOSE_NAMES = /^[\w|, -]+$/;
const PLAIN_NAME_EVENTS = ['FileChanged', 'StopFailure'];

export function parseMatcher(host: HostId, event: string, matcher: string | undefined): Matcher {
  if (!matcher || matcher === '*') return { kind: 'all' };
  const model = eventOf(host, event);
  if (model && !model.matcher) return { kind: 'ignored' };
  const exactForm = host === 'claude' && !PLAIN_NAME_EVENTS.includes(event) ? LOOSE_NAMES : PLAIN_NAMES;
  if (exactForm.test(matcher)) {
    const names = matcher.split(/[|,]/).map((name) => name.trim());
    return { kind: 'names', names: names.filter(Boolean) };
  }
  try {
    return { kind: 'regex', regex: host === 'codex' ? compileRustRegex(matcher) : new RegExp(matcher) };
  } catch (error) {
    return { kind: 'invalid', error: errorMessage(error).split(': ').at(-1) ?? '' };
  }
}

/** Which of the values (tool names, sources…) a matcher selects. Undefined when its regex takes too long. */
export function selectValues(
  host: HostId,
  event: string,
  matcher: string | undefined,
  values: readonly string[],
): string[] | undefined {
  const parsed = parseMatcher(host, event, matcher);
  if (parsed.kind === 'invalid') return [];
  if (parsed.kind !== 'names' && parsed.kind !== 'regex') return [...values];
  const aliases = isToolEvent(eventOf(host, event)) ? Object.keys(hosts[host].toolAliases) : [];
  const spellings = [...values, ...aliases.filter((alias) => values.includes(canonicalTool(host, alias)))];
  const hits = parsed.kind === 'names' ? parsed.names : textsMatching(parsed.regex, spellings);
  const selected = new Set(hits?.flatMap((hit) => (aliases.includes(hit) ? [hit, canonicalTool(host, hit)] : [hit])));
  return hits && values.filter((value) => selected.has(value));
}

/** The value in a payload that the event's matchers are compared with. */
export function matchedValue(host: HostId, event: string, payload: Record<string, unknown>): string | undefined {
  const field = eventOf(host, event)?.matcher?.field;
  const value = field && payload[field];
  if (typeof value !== 'string') return undefined;
  return event === 'FileChanged' ? value.split(/[\\/]/).at(-1) : value;
}

/** Whether a group's matcher lets its hooks run for a payload, and why. */
export function matchPayload(
  host: HostId,
  event: string,
  matcher: string | undefined,
  payload: Record<string, unknown>,
): MatchResult {
  const parsed = parseMatcher(host, event, matcher);
  if (parsed.kind === 'all') return { matches: true, reason: `It runs on every ${event} event.` };
  if (parsed.kind === 'ignored') return { matches: true, reason: `${event} ignores matchers.` };
  if (parsed.kind === 'invalid')
    return { matches: false, reason: `The matcher is not a valid regex: ${parsed.error}.` };
  const value = matchedValue(host, event, payload);
  if (!value) return { matches: true, reason: 'The payload has no value to compare the matcher with.' };
  const selected = selectValues(host, event, matcher, [value]);
  if (!selected) return { matches: undefined, reason: `The matcher "${matcher}" takes too long to evaluate.` };
  const matches = selected.length > 0;
  const form = parsed.kind === 'names' ? 'matcher' : 'regex';
  return { matches, reason: `The ${form} "${matcher}" ${matches ? 'matches' : 'does not match'} "${value}".` };
}
