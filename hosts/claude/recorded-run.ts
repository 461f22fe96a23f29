// What Claude Code's transcripts and traces have in common.
import type { Answer } from '../answer/verdict';
import { runOutcome, type RunOutcome } from '../behaviour/records';
import { claudeAnswers } from './answers';

/** `PreToolUse:Bash` as its event and subject. */
export function splitHookName(name: string): { event: string; subject?: string } {
  const colon = name.indexOf(':');
  return colon < 0 ? { event: name } : { event: name.slice(0, colon), subject: name.slice(colon + 1) || undefined };
}

export function outcomeOf(hookName: string, answer: Answer): RunOutcome {
  const { event, subject } = splitHookName(hookName);
  return runOutcome(claudeAnswers, { event, tool: subject }, answer);
}
