import { asText } from '../../base/json';
import type { HostId } from '../../contract/places';
import { textsMatching } from '../../base/bounded-regex';
import { aliasesOn, canonicalTool, eventOf, hosts } from '../hosts';
import type { Matcher } from '../behaviour/matching';
import { isFixedName } from '../model';

export interface MatchResult {
  /** Undefined when we cannot tell, as for a regex that takes too long. */
  matches: boolean | undefined;
  reason: string;
}

/** Longer matchers and conditions are not searched for faults. */
export const MAX_PATTERN_LENGTH = 4000;

export function parseMatcher(host: HostId, event: string, written: string | undefined): Matcher {
  const matcher = hosts[host].matching.trims ? written?.trim() : written;
  const parsed: Matcher = matcher ? hosts[host].matching.parse(event, matcher) : { kind: 'all' };
  const model = eventOf(host, event);
  return parsed.kind !== 'all' && model && !model.matcher ? { kind: 'ignored' } : parsed;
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
  const skipsAliases = parsed.kind === 'regex' && hosts[host].matching.aliasesOnlyInLists;
  const aliases = skipsAliases ? [] : aliasesOn(host, eventOf(host, event));
  const spellings = [...values, ...aliases.filter((alias) => values.includes(canonicalTool(host, alias)))];
  const hits = parsed.kind === 'names' ? parsed.names : textsMatching(parsed.regex, spellings);
  const selected = new Set(hits?.flatMap((hit) => (aliases.includes(hit) ? [hit, canonicalTool(host, hit)] : [hit])));
  return hits && values.filter((value) => selected.has(value));
}

/** The value in a payload that the event's matchers are compared with. */
export function matchedValue(host: HostId, event: string, payload: Record<string, unknown>): string | undefined {
  const { matcher } = eventOf(host, event) ?? {};
  if (!matcher || isFixedName(matcher)) return matcher?.values[0];
  return hosts[host].matching.valueIn?.(event, payload) ?? asText(payload[matcher.field]);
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
