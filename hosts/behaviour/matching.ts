// How a host decides which hooks an event reaches.
import { errorMessage } from '../../base/errors';
import type { Places } from '../../contract/places';
import type { JsonObject } from '../answer/stdout';

/** How a host reads a matcher. `ignored`: the event has nothing to match on, so the hook always runs. */
export type Matcher =
  | { kind: 'all' | 'ignored' }
  | { kind: 'names'; names: string[] }
  | { kind: 'regex'; regex: RegExp; isAnchored?: boolean }
  | { kind: 'invalid'; error: string };

/** The permission rules, `Tool(pattern)`, that a handler's `if` takes. */
interface Conditions {
  /** Undefined when we cannot tell. */
  matches(tool: string, pattern: string, payload: JsonObject, places: Places): boolean | undefined;
  /** A pattern to offer, by tool. */
  examples: Readonly<Record<string, string>>;
}

export interface Matching {
  /** How a matcher is read, in Markdown, for the reference. */
  summary: string;
  /** Reads a matcher that is not empty. */
  parse(event: string, matcher: string): Matcher;
  /** Blanks around a matcher do not count. */
  trims?: true;
  /** A regex is not tried on a tool's aliases. */
  aliasesOnlyInLists?: true;
  /** The value to compare with, where that is not the payload's field as it stands. */
  valueIn?(event: string, payload: JsonObject): string | undefined;
  conditions?: Conditions;
}

export function regexMatcher(compile: () => RegExp, isAnchored?: boolean): Matcher {
  try {
    return { kind: 'regex', regex: compile(), ...(isAnchored && { isAnchored }) };
  } catch (error) {
    return { kind: 'invalid', error: errorMessage(error).split(': ').at(-1) ?? '' };
  }
}

/** `*` for everything, a list of exact names if it has the form of one, and otherwise a regex. */
export function namesOrRegex(matcher: string, listForm: RegExp, compile: (source: string) => RegExp): Matcher {
  if (matcher === '*') return { kind: 'all' };
  if (!listForm.test(matcher)) return regexMatcher(() => compile(matcher));
  const names = matcher.split(/[|,]/).map((name) => name.trim());
  return { kind: 'names', names: names.filter(Boolean) };
}

/** An `if` that names no tool. It pauses a handler in place. */
export const PAUSED_CONDITION = 'HookwrightPaused';
