// What is on record about past sessions, and how a host's own records are found and read.
import type { HostId, Places } from '../../contract/places';
import { interpretAnswer } from '../answer/interpret';
import type { Answer, Answerer, AnswerRules } from '../answer/verdict';
import type { HookEvent } from '../event';

/** Hookwright's log, the host's transcript, or the debug file of a traced session. */
export type RecordSource = 'log' | 'transcript' | 'trace';

/** `blocked` includes an objection after the fact. `stopped`: the hook ended the turn, and prevented nothing else. */
export type RunOutcome = 'ok' | 'context' | 'asked' | 'blocked' | 'stopped' | 'failed' | 'timed-out' | 'background';

/** One run of one hook, as one source recorded it. */
export interface RecordedRun {
  recordedIn: RecordSource;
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
export interface RecordedEvent {
  session: string;
  host: HostId;
  event: string;
  /** What matchers are compared with: a tool's name, a session's source… */
  subject?: string;
  at: number;
  /** Where `at` is rough: the span in which the event fired. */
  between?: readonly [number, number];
  /** Shared by the records of one firing: on tool events, the call's id. */
  callId?: string;
  agentId?: string;
  /** A prompt that no person typed: the same turn goes on. */
  continues?: boolean;
  summary?: string;
  transcript?: string;
  payload?: Record<string, unknown>;
  run?: RecordedRun;
  /** Set afterwards, when a later line shows that it did not fire, or that it belongs to another session. */
  withdrawn?: true;
}

/** The `session` of what a trace holds since it moved on to a session that it has not named yet. */
export const UNNAMED_SESSION = '';

/** Gives a call its `summary`. */
export type Summariser = (call: Pick<HookEvent, 'tool' | 'cwd'>) => string | undefined;

/** Reads one file's lines in order, and may remember earlier ones. It passes over what it doesn't understand. */
export type LineReader = (line: string) => RecordedEvent[];

export interface Records {
  /** Why a hook that ran may be missing from them, as a sentence. */
  gaps: string;
  /** Holds a project's transcripts, each as `<session>.jsonl`. Those of other projects lie in folders beside it. */
  transcriptFolder: (places: Places) => string;
  subagentFolder: (transcript: string) => string;
  transcriptReader: (session: string, summarise: Summariser) => LineReader;
  /** Debug files, which the host writes on request. */
  traces?: {
    folder(places: Places): string;
    /** What follows the session's id in a file's name, oldest first. */
    endings: readonly string[];
    /** The host's arguments for a traced session. */
    start(folder: string, session: string): string[];
    /** `session` is the one that the file begins in. */
    reader: (session: string) => LineReader;
  };
}

export const MAX_OUTPUT = 4000;
const LAST_DATE = 8.64e15;

/** A time or duration that dates and sums can be made of. */
export const asMs = (value: unknown): number | undefined =>
  typeof value === 'number' && value >= 0 && value <= LAST_DATE ? value : undefined;

/** In one word, what the host made of a recorded answer. */
export function runOutcome(rules: AnswerRules, hook: Answerer, answer: Answer): RunOutcome {
  const { outcome, feedback, endsTurn, health, toModel } = interpretAnswer(rules, hook, answer);
  if (outcome === 'blocked' || feedback) return 'blocked';
  if (outcome === 'ask') return 'asked';
  if (endsTurn) return 'stopped';
  if (health === 'failed' || answer.exitCode !== 0) return 'failed';
  return toModel.length > 0 ? 'context' : 'ok';
}
