import type { HostId } from '../../../contract/places';
import type { HostEvent } from '../../../hosts/model';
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
}

/** What decides how a host reads an answer. */
export interface Answerer {
  host: HostId;
  event: string;
  type?: string;
  async?: boolean;
  rewakes?: boolean;
  blocksOnFailure?: boolean;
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
  toModel: string[];
  toUser: string[];
  updatedInput?: JsonObject;
  endsTurn?: boolean;
  /** It lets the agent stop, whatever other hooks say. */
  forcesStop?: boolean;
}

export function emptyVerdict(): Verdict {
  return { outcome: 'proceed', health: 'ok', summary: '', notes: [], toModel: [], toUser: [] };
}

/** Records a fault. The first one names the verdict, unless a decision does later. */
export function fault(verdict: Verdict, health: 'ignored' | 'failed', summary: string, note: string): void {
  if (verdict.health !== 'failed') verdict.health = health;
  verdict.summary ||= summary;
  verdict.notes.push(note);
}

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
    verdict.summary = `Feedback to the model by ${how}: ${clause(effect)}`;
  } else {
    const note = event.canBlock
      ? `To refuse a ${event.name}, exit 0 and print hookSpecificOutput.decision with "behavior": "deny".`
      : `No hook can block ${event.name}.`;
    fault(verdict, 'ignored', `Not blocked: ${how} does not block ${event.name}`, note);
  }
}

/** Records the `decision` of a PermissionRequest answer. */
export function settlePermission(verdict: Verdict, { behavior, message }: JsonObject): void {
  if (behavior === 'allow') verdict.summary = 'Allowed: the user is not asked';
  if (behavior !== 'deny') return;
  verdict.outcome = 'blocked';
  verdict.summary = 'Blocked by a deny decision: the permission is refused';
  if (typeof message === 'string') verdict.toModel.push(message);
}

/** Records an ending that is neither success nor a refusal. */
export function failToFinish(verdict: Verdict, event: HostEvent, answer: Answer): void {
  const lead = event.canBlock ? 'Not blocked' : 'Failed';
  if (answer.timedOut) {
    const note = 'The host cancels a hook at its timeout and discards its output. Make it faster, or raise "timeout".';
    fault(verdict, 'failed', `${lead}: the hook timed out`, note);
  } else if (answer.exitCode === null) {
    const cause = answer.startError ?? `It was ended by ${answer.signal ?? 'a signal'}.`;
    fault(verdict, 'failed', `${lead}: the hook gave no answer`, cause);
  } else {
    const advice = event.exit2.blocks ? ' To block, exit 2 with the reason on stderr.' : '';
    const note = `The host reports exit ${answer.exitCode} as a hook error.${advice}`;
    fault(verdict, 'failed', `${lead}: exit ${answer.exitCode} is only a warning`, note);
  }
}

/** How the answers of hooks that ran in parallel add up. */
export function combineVerdicts(host: HostId, verdicts: readonly Verdict[]): { outcome: Outcome; notes: string[] } {
  const count = (outcome: Outcome): number => verdicts.filter((verdict) => verdict.outcome === outcome).length;
  if (count('blocked') > 0 && verdicts.some(({ forcesStop }) => forcesStop)) {
    return { outcome: 'proceed', notes: ['One hook blocks, but "continue": false from another overrides it.'] };
  }
  const outcome = OUTCOMES.findLast((candidate) => count(candidate) > 0) ?? 'proceed';
  const endsTurn = verdicts.some((verdict) => verdict.endsTurn && verdict.outcome === 'proceed');
  const notes = [
    outcome !== 'proceed' &&
      count(outcome) < verdicts.length &&
      'Hooks run in parallel, and the strictest answer wins.',
    host === 'claude' && count('blocked') > 1 && 'Several hooks refuse. The reason of the last one to finish counts.',
    verdicts.filter(({ updatedInput }) => updatedInput).length > 1 &&
      'Several hooks replace the input. Only the last one to finish counts, so the result can change from run to run.',
    endsTurn && 'A hook ends the turn with "continue": false.',
  ];
  return { outcome, notes: notes.filter((note) => note !== false) };
}
