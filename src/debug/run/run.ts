import { toolIn } from '../../../hosts/behaviour/samples';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { isRecord } from '../../../base/json';
import { MEGABYTE } from '../../../base/text-file';
import { eventOf, hosts, isSameEvent } from '../../../hosts/hosts';
import { hookTarget } from '../../manifests/hook-name';
import type { HookEntry } from '../../manifests/manifest';
import { valueOf } from '../../../base/syntax/tree';
import type { JsonObject } from '../../../hosts/answer/stdout';
import { refuseToRun, type Sequence } from '../../../hosts/behaviour/running';
import { interpretAnswer } from '../../../hosts/answer/interpret';
import { combineVerdicts, type Answer, type Outcome, type Verdict } from '../../../hosts/answer/verdict';
import type { Explanation, HookExplanation } from '../explain';
import { payloadFor, type Occurrence } from '../occurrence';
import { hookEnvironment, type Stage } from './environment';
import { postPayload } from './http';
import { launchOf, timeoutSeconds } from './launch';
import { MAX_OUTPUT_BYTES, runProcess } from './process';

export interface HookRun extends HookExplanation {
  /** Absent when the hook was not run. */
  result?: { answer: Answer; ms: number; verdict: Verdict };
  /** In place of a result, for a handler that only a host can run. */
  description?: string;
}

export interface Run extends Explanation {
  hooks: HookRun[];
  outcome: Outcome;
}

export interface RunOptions {
  env: NodeJS.ProcessEnv;
  /** The hooks to run, whether or not the host would. By default, those that are due. */
  select?: (explained: HookExplanation) => boolean;
  cancel?: AbortSignal;
}

/** A hook is tested before it is trusted, and CI trusts none, so a host's trust holds no run back. */
export const isDue = ({ fires, awaitsTrust }: HookExplanation): boolean => fires || awaitsTrust === true;

function describeUnrunnable(hook: HookEntry): string {
  const refusal = eventOf(hook.source.host, hook.event)?.exit2.effect ?? '';
  const limit = `It has ${timeoutSeconds(hook)} s.`;
  if (hook.type === 'mcp_tool') {
    return `Not run: the host calls the MCP tool ${hookTarget(hook)} and reads its text like a command's stdout. ${limit}`;
  }
  if (hook.type !== 'prompt' && hook.type !== 'agent') return 'Not run: only command and http handlers can be.';
  const judge = hook.type === 'prompt' ? 'a model' : 'a subagent that can use tools';
  return `Not run: the host gives this prompt, with the payload as $ARGUMENTS, to ${judge}, which answers yes or no. ${limit} After a no: ${refusal}`;
}

async function runHook(explained: HookExplanation, stage: Stage, cancel?: AbortSignal): Promise<HookRun> {
  const { hook } = explained;
  if (hook.type !== 'command' && hook.type !== 'http') return { ...explained, description: describeUnrunnable(hook) };
  const payload = payloadFor(stage.occurrence, hook);
  const input = JSON.stringify(payload);
  const started = performance.now();
  const answer = await (hook.type === 'http'
    ? postPayload(hook, input, hookEnvironment(hook, stage), cancel)
    : runProcess(launchOf(hook, stage), `${input}\n`, cancel));
  const ms = Math.round(performance.now() - started);
  const { host } = stage.occurrence;
  const event = isSameEvent(host, hook.event, stage.occurrence.event) ? hook.event : stage.occurrence.event;
  const { type, fields } = hook;
  const answerer = { event, tool: toolIn(payload), type, fields, async: hook.async && type === 'command' };
  const exists = (path: string): boolean => existsSync(resolve(stage.occurrence.startedIn, path));
  const verdict = interpretAnswer(hosts[host].answers, answerer, { ...answer, exists });
  if (answer.cut) verdict.notes.push(`Only the first ${MAX_OUTPUT_BYTES / MEGABYTE} MB of the output were read.`);
  return { ...explained, result: { answer, ms, verdict } };
}

/** A sample has no session, and a hook may well open its transcript, so it gets an empty one. */
function withTranscript(occurrence: Occurrence, scratch: string): Occurrence {
  const field = ['transcript_path', 'transcriptPath'].find((name) => occurrence.payload[name] === '');
  if (!field) return occurrence;
  const transcript = join(scratch, 'transcript.jsonl');
  writeFileSync(transcript, '');
  return { ...occurrence, payload: { ...occurrence.payload, [field]: transcript } };
}

/** Each gets the payload as the hooks before it have left it. */
async function runInTurn(
  due: HookExplanation[],
  sequence: Sequence,
  stage: Stage,
  cancel?: AbortSignal,
): Promise<HookRun[]> {
  const runs: HookRun[] = [];
  let payload: JsonObject | undefined = stage.occurrence.payload;
  for (const explained of due) {
    if (!payload) {
      runs.push({
        ...explained,
        fires: false,
        reason: 'An earlier hook has settled the event, so this one is not started.',
      });
      continue;
    }
    const run = await runHook(explained, { ...stage, occurrence: { ...stage.occurrence, payload } }, cancel);
    runs.push(run);
    if (run.result) payload = sequence.next(payload, run.result.verdict);
  }
  return runs;
}

function sequenceOf(due: HookExplanation[], { occurrence }: Stage): Sequence | undefined {
  const { sequence } = hosts[occurrence.host].running;
  const groups = due.map(({ hook }) => hook.group && valueOf(hook.group));
  return groups.some((group) => sequence?.applies(isRecord(group) ? group : {})) ? sequence : undefined;
}

/** Really runs hooks, in parallel or in turn as the host does, and says what the host would make of their answers. */
export async function runHooks(explanation: Explanation, options: RunOptions): Promise<Run> {
  const { occurrence, inventory } = explanation;
  const { env, cancel, select = isDue } = options;
  if (hosts[occurrence.host].fromDocs) refuseToRun(hosts[occurrence.host].name);
  const scratch = mkdtempSync(join(tmpdir(), 'hookwright-run-'));
  const stage = { occurrence: withTranscript(occurrence, scratch), inventory, env, scratch };
  const due = explanation.hooks.filter(select);
  const sequence = sequenceOf(due, stage);
  const running = sequence
    ? runInTurn(due, sequence, stage, cancel)
    : Promise.all(due.map((explained) => runHook(explained, stage, cancel)));
  const runs = await running.finally(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  const byHook = new Map(runs.map((run) => [run.hook, run]));
  const hooks = explanation.hooks.map((explained): HookRun => byHook.get(explained.hook) ?? explained);

  const verdicts = hooks.flatMap(({ result }) => result?.verdict ?? []);
  const { outcome, notes } = combineVerdicts(hosts[occurrence.host].answers, verdicts, sequence !== undefined);
  if (hooks.some(({ description }) => description))
    notes.push('The outcome leaves out the handlers that were not run.');
  if (hooks.some(({ result, awaitsTrust }) => result && awaitsTrust)) {
    notes.push(`${hosts[occurrence.host].trust?.step} This is the outcome after that.`);
  }
  return { ...explanation, hooks, outcome, notes: [...explanation.notes, ...notes] };
}
