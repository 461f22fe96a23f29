import { asText, isRecord } from '../../../base/json';
import { displayPath } from '../../../base/paths';
import { maskSecrets } from '../../../base/secrets';
import type { Verdict } from '../../../hosts/answer/verdict';
import { clip, hookName } from '../../manifests/hook-name';
import { counted } from '../../wording';
import type { Occurrence } from '../occurrence';
import { runHooks } from '../run/run';
import type { FoundCalls } from './find-calls';

const [INPUT_LENGTH, TOLD_LENGTH] = [120, 500];

/** What a hook's answer to one call comes to. Of several, the first counts. */
export const CALL_RESULTS = [
  'blocked',
  'failed',
  'asked',
  'ignored',
  'objected',
  'rewrote',
  'approved',
  'context',
  'passed',
] as const;
export type CallResult = (typeof CALL_RESULTS)[number];

/** Payloads and outputs may be large, so only excerpts are kept. */
export interface PlayedCall extends Pick<Verdict, 'outcome' | 'health' | 'summary'> {
  at: number | undefined;
  tool: string;
  input: string;
  subagent: boolean;
  result: CallResult;
  exitCode: number | null;
  ms: number;
  /** What the model or the user would have been told. */
  told: string;
}

export interface Replay {
  found: FoundCalls;
  /** Fewer than were found, if it was cancelled. */
  played: PlayedCall[];
}

interface PlayOptions {
  env: NodeJS.ProcessEnv;
  cancel: AbortSignal;
  onProgress: (done: number, total: number) => void;
}

/** What to tell the user before anything runs. */
export const replayWarning = ({ hook, calls }: FoundCalls): string =>
  `This really runs ${hookName(hook)} on ${counted(calls.length, 'recorded call')}, with whatever it writes or sends. The calls themselves are not run again.`;

function resultOf({ outcome, health, feedback, updatedInput, approves, toModel }: Verdict): CallResult {
  const holds: Record<CallResult, unknown> = {
    blocked: outcome === 'blocked' && health !== 'failed',
    failed: health === 'failed',
    asked: outcome === 'ask',
    ignored: health === 'ignored',
    objected: feedback,
    rewrote: updatedInput,
    approved: approves,
    context: toModel.length > 0,
    passed: true,
  };
  return CALL_RESULTS.find((result) => holds[result]) ?? 'passed';
}

function inputOf({ payload: { tool_input: input }, startedIn }: Occurrence): string {
  const { command, file_path: file, url, pattern, description } = isRecord(input) ? input : {};
  if (typeof file === 'string') return displayPath(file, startedIn);
  return asText(command ?? url ?? pattern ?? description) ?? JSON.stringify(input);
}

/** Runs the hook on one call at a time, as a session would. Cancelling gives what is known so far. */
export async function playCalls(found: FoundCalls, { env, cancel, onProgress }: PlayOptions): Promise<Replay> {
  const played: PlayedCall[] = [];
  const excerpt = (text: string, length: number): string => clip(maskSecrets(text.slice(0, length * 8), env), length);
  for (const { at, explanation } of found.calls) {
    if (cancel.aborted) break;
    onProgress(played.length, found.calls.length);
    const run = await runHooks(explanation, { env, cancel, select: () => true }).catch((error: unknown) => {
      if (!cancel.aborted) throw error;
    });
    const result = run?.hooks[0]?.result;
    if (!result) continue;
    const { answer, ms, verdict } = result;
    const { outcome, health, summary, toModel, toUser, faults } = verdict;
    const { payload } = explanation.occurrence;
    const told = [...toModel, ...toUser].join(' ') || (health === 'ok' ? '' : answer.stderr || (faults[0]?.note ?? ''));
    played.push({
      at,
      tool: String(payload.tool_name),
      input: excerpt(inputOf(explanation.occurrence), INPUT_LENGTH),
      subagent: payload.agent_id !== undefined,
      result: resultOf(verdict),
      outcome,
      health,
      summary,
      exitCode: answer.exitCode,
      ms,
      told: excerpt(told, TOLD_LENGTH),
    });
  }
  return { found, played };
}
