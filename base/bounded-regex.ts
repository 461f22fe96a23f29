import { createContext, Script } from 'node:vm';

const TIMEOUT_MS = 100;
const MAX_TIMEOUTS = 2;
const SHORT_TEXT = 100;
const SHORT_SOURCE = 500;
const FEW_ATTEMPTS = 2_000_000;

const TOKEN = /\\.|\[(?:\\.|[^\\\]])*\]|\(\??|[*+?]\??|\{\d+,?\d*\}\??|./gs;
const QUANTIFIER = /^(?:[*+?]|\{\d)/;

const search = new Script('texts.filter((text) => regex.test(text))');
let sandbox: Record<string, unknown> | undefined;
let timeouts = 0;

/** The ways that the parts of an open group have to match. */
interface Group {
  earlierBranches: number;
  earlierTerms: number;
  lastTerm: number;
}

const newGroup = (): Group => ({ earlierBranches: 0, earlierTerms: 1, lastTerm: 1 });

/** At most how many ways a pattern has to match from one place in a text of that length. */
function waysToMatch(source: string, length: number): number {
  const outer: Group[] = [];
  let group = newGroup();
  const total = (): number => group.earlierBranches + group.earlierTerms * group.lastTerm;
  for (const token of source.match(TOKEN) ?? []) {
    if (token === '|') group = { ...newGroup(), earlierBranches: total() };
    else if (token.startsWith('(')) {
      outer.push(group);
      group = newGroup();
    } else if (token.startsWith('?')) group.lastTerm += 1;
    else if (QUANTIFIER.test(token)) group.lastTerm = group.lastTerm === 1 ? length + 1 : Infinity;
    else {
      const term = token === ')' ? total() : 1;
      if (token === ')') group = outer.pop() ?? group;
      group.earlierTerms *= group.lastTerm;
      group.lastTerm = term;
    }
  }
  return total();
}

function isTame({ source }: RegExp, texts: readonly string[]): boolean {
  const length = texts.reduce((longest, text) => Math.max(longest, text.length), 0);
  return length <= SHORT_TEXT && source.length < SHORT_SOURCE && waysToMatch(source, length) * length <= FEW_ATTEMPTS;
}

/**
 * The texts that a user's regex matches, or undefined when it takes too long to tell.
 * After a few timeouts the work in hand tries no more risky patterns, so that a file full of them costs no more than one.
 */
export function textsMatching(regex: RegExp, texts: readonly string[]): string[] | undefined {
  if (isTame(regex, texts)) return texts.filter((text) => regex.test(text));
  if (timeouts >= MAX_TIMEOUTS) return undefined;
  sandbox = Object.assign(sandbox ?? createContext(), { regex, texts });
  const start = process.cpuUsage();
  // The timeout goes by the clock, so on a busy machine it can pass before the pattern has had its turn.
  while (process.cpuUsage(start).user / 1000 < TIMEOUT_MS / 2) {
    try {
      return search.runInContext(sandbox, { timeout: TIMEOUT_MS }) as string[];
    } catch {
      continue;
    }
  }
  if (timeouts++ === 0) setImmediate(() => (timeouts = 0)).unref();
  return undefined;
}
