export const BUILT_IN_RULES = [
  'secret-file',
  'git-folder',
  'hook-config',
  'recursive-delete',
  'system-damage',
  'discard-changes',
  'force-push',
  'skip-git-hooks',
  'download-to-shell',
  'unreadable-command',
] as const;

export type BuiltInRule = (typeof BUILT_IN_RULES)[number];

export interface GuardDecision {
  decision: 'deny' | 'ask';
  rule: BuiltInRule | 'user-rule';
  /** What the call would do, as a sentence. */
  problem: string;
  /** The safe alternative, as a sentence. */
  instead: string;
}

export function deny(rule: GuardDecision['rule'], problem: string, instead: string): GuardDecision {
  return { decision: 'deny', rule, problem, instead };
}

export function ask(rule: GuardDecision['rule'], problem: string, instead: string): GuardDecision {
  return { decision: 'ask', rule, problem, instead };
}
