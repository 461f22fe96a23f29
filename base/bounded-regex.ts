import { createContext, Script } from 'node:vm';

const TIMEOUT_MS = 100;
const MAX_TIMEOUTS = 2;
const COOL_DOWN_MS = 5000;
const SHORT_TEXT = 100;

const search = new Script('texts.filter((text) => regex.test(text))');
let sandbox: Record<string, unknown> | undefined;
let recentTimeouts: number[] = [];

/** Few choice points and no repeated group: backtracking over a short text is then trivial. */
function isTame({ source }: RegExp): boolean {
  const count = (pattern: RegExp): number => source.match(pattern)?.length ?? 0;
  return source.length < 500 && !/\)[*+{]/.test(source) && count(/[*+{]/g) <= 2 && count(/[(?]/g) <= 4;
}

/**
 * The texts that a user's regex matches, or undefined when it takes too long to tell.
 * After a few timeouts risky patterns are not tried for a while, so that a file full of them costs no more than one.
 */
export function textsMatching(regex: RegExp, texts: readonly string[]): string[] | undefined {
  if (isTame(regex) && texts.every((text) => text.length <= SHORT_TEXT))
    return texts.filter((text) => regex.test(text));
  recentTimeouts = recentTimeouts.filter((time) => Date.now() - time < COOL_DOWN_MS);
  if (recentTimeouts.length >= MAX_TIMEOUTS) return undefined;
  sandbox = Object.assign(sandbox ?? createContext(), { regex, texts });
  try {
    return search.runInContext(sandbox, { timeout: TIMEOUT_MS }) as string[];
  } catch {
    recentTimeouts.push(Date.now());
    return undefined;
  }
}
