import type { Part } from './matcher-parts';

export type MatcherFaultKind =
  | 'invalid-regex'
  | 'rule-as-matcher'
  | 'dead-matcher'
  | 'unknown-matcher-name'
  | 'ignored-matcher'
  | 'empty-alternative'
  | 'unchecked-matcher';

/** Something in a matcher or an `if` that does not do what it seems to. */
export interface TextFault<Kind> {
  kind: Kind;
  part: Part;
  /** `never-runs`: the hook is dead. `misses`: it runs, but not when its author thinks. */
  cost: 'never-runs' | 'misses' | 'nothing';
  cause: string;
  remedy: string;
  /** Text to put in the part's place. */
  replacement?: { text: string; safe: boolean };
}

export type MatcherFault = TextFault<MatcherFaultKind>;

export function dead(part: Part, cause: string, remedy: string, text?: string, safe = true): MatcherFault {
  return {
    kind: 'dead-matcher',
    part,
    cost: 'misses',
    cause,
    remedy,
    replacement: text === undefined ? undefined : { text, safe },
  };
}

/** The hook never runs when every one of a matcher's parts is surely dead. */
export function settle(faults: MatcherFault[], parts: number): MatcherFault[] {
  const isDead = faults.filter(({ kind }) => kind !== 'unknown-matcher-name').length === parts;
  return isDead ? faults.map((fault) => ({ ...fault, cost: 'never-runs' })) : faults;
}
