import { asText, isRecord } from '../../../base/json';
import type { HostId } from '../../../contract/places';
import { parseObject } from '../../../hosts/answer/stdout';

/** Who saw it: Hookwright's runtime, the host's transcript, or the debug file of a traced session. */
export type Witness = 'log' | 'transcript' | 'trace';

export type RunOutcome = 'ok' | 'context' | 'asked' | 'blocked' | 'failed' | 'timed-out' | 'background';

/** One run of one hook, as one witness saw it. */
export interface RecordedRun {
  witness: Witness;
  /** The host's name for the hook (command or status message), or the runtime's own arguments. Empty when unnamed. */
  label: string;
  /** Epoch milliseconds. */
  start: number;
  /** Absent when nobody timed it. */
  ms?: number;
  async?: boolean;
  outcome: RunOutcome;
  exitCode?: number;
  stdout?: string;
  stderr?: string;
  /** Of the runtime: what each feature decided. */
  decisions?: string;
}

/** Evidence that an event fired. */
export interface Sighting {
  session: string;
  host: HostId;
  event: string;
  /** What matchers are compared with: a tool's name, a session's source… */
  subject?: string;
  at: number;
  /** Where `at` is rough: the span in which the event fired. */
  between?: readonly [number, number];
  /** Shared by the sightings of one firing: on tool events, the call's id. */
  callId?: string;
  agentId?: string;
  /** A prompt that no person typed: the same turn goes on. */
  continues?: boolean;
  summary?: string;
  transcript?: string;
  payload?: Record<string, unknown>;
  run?: RecordedRun;
}

/** Reads one file's lines in order, and may remember earlier ones. It passes over what it doesn't understand. */
export type LineReader = (line: string) => Sighting[];

export const MAX_OUTPUT = 4000;
const LAST_DATE = 8.64e15;

/** A time or duration that dates and sums can be made of. */
export const asMs = (value: unknown): number | undefined =>
  typeof value === 'number' && value >= 0 && value <= LAST_DATE ? value : undefined;

/** `PreToolUse:Bash` as its event and subject. */
export function splitHookName(name: string): { event: string; subject?: string } {
  const colon = name.indexOf(':');
  return colon < 0 ? { event: name } : { event: name.slice(0, colon), subject: name.slice(colon + 1) || undefined };
}

/** What a hook that exited 0 asked for. */
export function outcomeOfAnswer(stdout: string): RunOutcome {
  const answer = parseObject(stdout) ?? {};
  const specific = isRecord(answer.hookSpecificOutput) ? answer.hookSpecificOutput : {};
  const permission = isRecord(specific.decision) ? specific.decision.behavior : specific.permissionDecision;
  if (permission === 'deny' || answer.decision === 'block' || answer.continue === false) return 'blocked';
  if (permission === 'ask') return 'asked';
  return asText(specific.additionalContext) ? 'context' : 'ok';
}
