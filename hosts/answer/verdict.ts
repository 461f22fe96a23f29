import type { HostEvent } from '../model';
import type { AnswerShape } from './fields';
import type { JsonObject } from './stdout';

/** How one run of a hook ended. */
export interface Answer {
  /** Null when the hook did not exit by itself. An http hook's 2xx response counts as 0. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  timedOut?: boolean;
  signal?: string;
  /** Why the program did not start, or the request failed. */
  startError?: string;
  /** The output went past what Hookwright keeps. */
  cut?: boolean;
  /** Whether a path that it names is there. Known only when the hook has just run. */
  exists?: (path: string) => boolean;
}

/** What decides how a host reads an answer. */
export interface Answerer {
  event: string;
  /** The tool of the call that it answers. */
  tool?: string;
  type?: string;
  async?: boolean;
  /** The handler as it is written. */
  fields?: JsonObject;
}

export const blocksOnFailure = ({ fields, async }: Answerer): boolean => fields?.onFailure === 'block' && !async;

/** How one host reads answers. `run`, the timeline and the script rules all go through it. */
export interface AnswerRules extends AnswerShape {
  /** For a hook that the host waits for. */
  interpret(event: HostEvent, hook: Answerer, answer: Answer): Verdict;
  /** The answer is stdout or, if that is empty, stderr, whatever the exit code. */
  takesEitherStream?: true;
  /** Any higher exit code refuses as 2 does. */
  refusesAboveTwo?: true;
  /** Whether a background hook's answer starts a turn. */
  wakes?(hook: Answerer, answer: Answer): boolean;
  /** What becomes of the reasons when several hooks refuse, where some are lost. */
  severalRefusals?: string;
  /** Whose input counts when several hooks replace it, where that is not the last one to finish. */
  severalInputs?: string;
}

/** A way in which an answer fails to do what it seems to mean. */
export interface Fault {
  kind:
    | 'unfinished'
    | 'exit-code'
    | 'invalid-json'
    | 'missing-field'
    | 'invalid-field'
    | 'unknown-field'
    | 'unread-stdout'
    | 'unread-stderr'
    | 'long-context'
    | 'cannot-block'
    | 'no-result'
    | 'async';
  /** The key of the answer that it concerns. */
  field?: string;
  note: string;
}

export const OUTCOMES = ['proceed', 'ask', 'blocked'] as const;

/** What becomes of the action that the event announces: the tool call, the prompt, the stop. */
export type Outcome = (typeof OUTCOMES)[number];

/** What a host does with one answer. */
export interface Verdict {
  outcome: Outcome;
  /** `failed`: the host counts an error. `ignored`: something was clearly meant, and has no effect. */
  health: 'ok' | 'ignored' | 'failed';
  /** One line, such as "Not blocked: exit 1 is only a warning". */
  summary: string;
  notes: string[];
  /** Their notes are among `notes`. */
  faults: Fault[];
  toModel: string[];
  toUser: string[];
  updatedInput?: JsonObject;
  /** It answers the permission prompt in the user's place. */
  approves?: boolean;
  /** It objects to what has already happened, and the model hears why. */
  feedback?: boolean;
  endsTurn?: boolean;
  /** It lets the agent stop, whatever other hooks say. */
  forcesStop?: boolean;
  /** Its decision takes the place of those of the hooks before it. */
  overrulesEarlier?: boolean;
}

export function emptyVerdict(): Verdict {
  return { outcome: 'proceed', health: 'ok', summary: '', notes: [], faults: [], toModel: [], toUser: [] };
}

/** Records a fault that leaves the hook in good health. */
export function remark(verdict: Verdict, found: Fault): void {
  verdict.faults.push(found);
  verdict.notes.push(found.note);
}

/** Records a fault. The first one names the verdict, unless a decision does later. */
export function fault(verdict: Verdict, health: 'ignored' | 'failed', summary: string, found: Fault): void {
  if (verdict.health !== 'failed') verdict.health = health;
  verdict.summary ||= summary;
  remark(verdict, found);
}

/** Records that the host throws the whole output away. */
export function reject(verdict: Verdict, event: HostEvent, found: Fault): void {
  fault(verdict, 'failed', `${event.canBlock ? 'Not blocked' : 'Ignored'}: the output is rejected`, found);
}

export const unreadStdout = ({ name }: HostEvent): Fault => ({
  kind: 'unread-stdout',
  note: `Plain stdout does not reach the model on ${name}.`,
});

const clause = (sentence: string): string => `${sentence.charAt(0).toLowerCase()}${sentence.slice(1, -1)}`;

/** Records a refusal, by exit 2 or in JSON. What it achieves is up to the event. */
export function refuse(verdict: Verdict, event: HostEvent, how: string, reason: string): void {
  const { blocks, stderrTo, effect } = event.exit2;
  if (stderrTo.includes('model')) verdict.toModel.push(reason);
  if (stderrTo.includes('user')) verdict.toUser.push(reason);
  if (blocks) {
    verdict.outcome = 'blocked';
    verdict.summary = `Blocked by ${how}: ${clause(effect)}`;
  } else if (stderrTo.includes('model')) {
    verdict.feedback = true;
    verdict.summary = `Feedback to the model by ${how}: ${clause(effect)}`;
  } else {
    const note = event.canBlock
      ? `To refuse a ${event.name}, exit 0 and print hookSpecificOutput.decision with "behavior": "deny".`
      : `No hook can block ${event.name}.`;
    fault(verdict, 'ignored', `Not blocked: ${how} does not block ${event.name}`, { kind: 'cannot-block', note });
  }
}

/** Records the `decision` of a PermissionRequest answer. */
export function settlePermission(verdict: Verdict, { behavior, message }: JsonObject): void {
  if (behavior === 'allow') Object.assign(verdict, { approves: true, summary: 'Allowed: the user is not asked' });
  if (behavior !== 'deny') return;
  verdict.outcome = 'blocked';
  verdict.summary = 'Blocked by a deny decision: the permission is refused';
  if (typeof message === 'string') verdict.toModel.push(message);
}

/** Records an `updatedInput` that lacks fields which the tool needs. */
export function failCall(verdict: Verdict, tool: string, lacking: string[], field = 'updatedInput'): void {
  const note = `${field} replaces the whole input, and ${tool} needs "${lacking.join('", "')}" as text. Copy tool_input, and change what you mean to.`;
  Object.assign(verdict, { outcome: 'blocked', approves: false, summary: '' });
  fault(verdict, 'failed', `The call fails: ${field} is incomplete`, {
    kind: 'missing-field',
    field,
    note,
  });
}

/** Records an ending that is neither success nor a refusal. */
export function failToFinish(verdict: Verdict, event: HostEvent, answer: Answer): void {
  const lead = event.canBlock ? 'Not blocked' : 'Failed';
  if (answer.timedOut) {
    const note = 'The host cancels a hook at its timeout and discards its output. Make it faster, or raise "timeout".';
    fault(verdict, 'failed', `${lead}: the hook timed out`, { kind: 'unfinished', note });
  } else if (answer.exitCode === null) {
    const cause = answer.startError ?? `It was ended by ${answer.signal ?? 'a signal'}.`;
    fault(verdict, 'failed', `${lead}: the hook gave no answer`, { kind: 'unfinished', note: cause });
  } else {
    const advice = event.exit2.blocks ? ' To block, exit 2 with the reason on stderr.' : '';
    const note = `The host reports exit ${answer.exitCode} as a hook error.${advice}`;
    fault(verdict, 'failed', `${lead}: exit ${answer.exitCode} is only a warning`, { kind: 'exit-code', note });
  }
}

const LAST_TO_FINISH = 'Only the last one to finish counts, so the result can change from run to run.';

/** How the answers to one event add up, given in the order in which the host lists the hooks. */
export function combineVerdicts(
  rules: AnswerRules,
  all: readonly Verdict[],
  inTurn = false,
): { outcome: Outcome; notes: string[] } {
  const last = all.findLastIndex(({ overrulesEarlier }) => overrulesEarlier);
  const verdicts = all.filter(({ endsTurn }, index) => index >= last || endsTurn);
  const count = (outcome: Outcome): number => verdicts.filter((verdict) => verdict.outcome === outcome).length;
  if (count('blocked') > 0 && verdicts.some(({ forcesStop }) => forcesStop)) {
    return { outcome: 'proceed', notes: ['One hook blocks, but "continue": false from another overrides it.'] };
  }
  const outcome = OUTCOMES.findLast((candidate) => count(candidate) > 0) ?? 'proceed';
  const endsTurn = verdicts.some((verdict) => verdict.endsTurn && verdict.outcome === 'proceed');
  const notes = [
    outcome !== 'proceed' &&
      count(outcome) < verdicts.length &&
      `Hooks run ${inTurn ? 'one after another' : 'in parallel'}, and the strictest answer wins.`,
    outcome === 'proceed' &&
      all.some((verdict) => verdict.outcome !== outcome) &&
      'One hook blocks, but the answer of a later one replaces its decision.',
    count('blocked') > 1 && rules.severalRefusals,
    verdicts.filter(({ updatedInput }) => updatedInput).length > 1 &&
      `Several hooks replace the input. ${rules.severalInputs ?? LAST_TO_FINISH}`,
    endsTurn && 'A hook ends the turn with "continue": false.',
  ];
  return { outcome, notes: notes.filter((note) => typeof note === 'string') };
}
