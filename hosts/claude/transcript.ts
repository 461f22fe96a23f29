// Claude Code's transcript. Its format is not published; these rows are those of Claude Code 2.1.
// Of the conversation itself only times, tool names and each call's summary are kept.
import { asList, asText, isRecord } from '../../base/json';
import { parseObject } from '../answer/stdout';
import {
  asMs,
  MAX_OUTPUT,
  type LineReader,
  type RecordedEvent,
  type RecordedRun,
  type RunOutcome,
  type Summariser,
} from '../behaviour/records';
import { outcomeOf, splitHookName } from './recorded-run';
import { claudeWire } from './wire';

type Fields = Record<string, unknown>;
type Seen = Omit<RecordedEvent, 'session' | 'host'>;

/** What earlier rows said. */
interface Memory {
  summarise: Summariser;
  /** The start of each call that has no result yet. */
  openCalls: Map<string, Seen>;
  /** Rows are not always in the order of their times. */
  latest: number;
  /** The last stop at which a hook answered `"continue": false`, which overrides any block. */
  forcedStop?: unknown;
}

/** How long a call without a result may have waited behind others before its hooks ran. */
const LONGEST_QUEUE_MS = 10 * 60 * 1000;

/** Most of a transcript's bytes are in rows that say nothing about hooks, and these are never parsed. */
const WORTH_PARSING = /"type":"(?:hook_|user"|tool_use"|system")|"end_turn"/;

/** A built-in command's row starts with its name. That of a command which prompts the model starts with its message. */
const NO_PROMPT = /^(<local-command|<command-name>|<bash-(input|stdout)>|\[Request int)/;

const ROW_OUTCOMES = new Map<unknown, RunOutcome>([
  ['hook_success', 'ok'],
  ['hook_non_blocking_error', 'failed'],
  ['hook_blocking_error', 'blocked'],
  ['hook_cancelled', 'timed-out'],
]);

const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});
const clipped = (text: unknown): string | undefined => asText(text)?.trim().slice(0, MAX_OUTPUT) || undefined;

export function transcriptReader(session: string, summarise: Summariser): LineReader {
  const memory: Memory = { summarise, openCalls: new Map(), latest: 0 };
  return (line) => {
    const row = (WORTH_PARSING.test(line) && parseObject(line)) || {};
    const time = Date.parse(asText(row.timestamp) ?? '');
    // A branch begins with a copy of the session that it came from.
    if (Number.isNaN(time) || row.forkedFrom) return [];
    memory.latest = Math.max(memory.latest, time);
    const owner = { session, host: 'claude', agentId: asText(row.agentId) } as const;
    // Not a copy: a call's result completes the record of its start.
    return seenIn(row, time, memory).map((seen) => Object.assign(seen, owner));
  };
}

function seenIn(row: Fields, time: number, memory: Memory): Seen[] {
  if (row.type === 'attachment') return hookRecord(fieldsOf(row.attachment), time, memory);
  if (row.subtype === 'stop_hook_summary') return stopSummary(row, time);
  if (fieldsOf(row.promptHookNotice).kind === 'blocked') {
    const notice = asText(row.content)?.split('\n\nOriginal prompt:')[0] ?? '';
    return [{ event: 'UserPromptSubmit', at: time, run: blockedRun(notice, time) }];
  }

  const message = fieldsOf(row.message);
  const blocks = asList(message.content).filter(isRecord);
  if (row.type === 'assistant') {
    const calls = blocks
      .filter(({ type }) => type === 'tool_use')
      .flatMap((call) => callStart(row, call, time, memory));
    const answered = message.stop_reason === 'end_turn' && blocks.some(({ type }) => type === 'text');
    return answered && !row.isSidechain ? [...calls, { event: 'Stop', at: time }] : calls;
  }
  if (row.type !== 'user') return [];
  const results = blocks.filter(({ type }) => type === 'tool_result');
  if (results.length > 0) return results.flatMap((result) => callEnd(row, result, time, memory));

  const text = asText(message.content) ?? asText(blocks[0]?.text) ?? '';
  // Its row has the time at which it was typed, and follows one that was written once the new session had started.
  if (text.startsWith('<command-name>/clear<'))
    return [{ event: 'SessionStart', subject: 'clear', at: memory.latest, between: [time, memory.latest] }];
  const fromHost = row.isMeta || row.isSidechain || row.isCompactSummary || NO_PROMPT.test(text);
  return fromHost ? [] : [{ event: 'UserPromptSubmit', at: time, continues: text.startsWith('<task-notification>') }];
}

function hookRecord(record: Fields, end: number, memory: Memory): Seen[] {
  if (record.type === 'hook_stopped_continuation' && asText(record.hookName)?.endsWith('Stop'))
    memory.forcedStop = record.toolUseID;
  const [outcome, name] = [ROW_OUTCOMES.get(record.type), asText(record.hookName)];
  // A hook that the user interrupted has not failed.
  if (!outcome || !name || (outcome === 'timed-out' && !record.timedOut)) return [];
  const blocking = fieldsOf(record.blockingError);
  const ms = asMs(record.durationMs);
  const overridden = outcome === 'blocked' && record.toolUseID !== undefined && record.toolUseID === memory.forcedStop;
  const answer = { exitCode: 0, stdout: asText(record.stdout) ?? '', stderr: '' };
  const run: RecordedRun = {
    recordedIn: 'transcript',
    label: asText(record.command ?? blocking.command) ?? '',
    start: end - (ms ?? 0),
    ms,
    outcome: outcome === 'ok' ? outcomeOf(name, answer) : overridden ? 'stopped' : outcome,
    exitCode: typeof record.exitCode === 'number' ? record.exitCode : undefined,
    stdout: clipped(record.stdout),
    stderr: clipped(record.stderr ?? blocking.blockingError)?.replace(/^Failed with non-blocking status code: /, ''),
  };
  return [{ ...splitHookName(name), at: run.start, callId: asText(record.toolUseID), run }];
}

/** The one record of silent hooks that the host keeps unasked. A hook that blocked has no time in it. */
function stopSummary(row: Fields, end: number): Seen[] {
  const hooks = asList(row.hookInfos).filter(isRecord);
  const errors = asList(row.hookErrors).map(asText);
  const at = end - hooks.reduce((longest, { durationMs }) => Math.max(longest, asMs(durationMs) ?? 0), 0);
  return hooks.map((hook) => {
    const [label, ms] = [asText(hook.command) ?? '', asMs(hook.durationMs)];
    const error = errors.find((text) => text?.startsWith(`[${label}]: `));
    const run: RecordedRun = error
      ? { ...blockedRun(error, at), label, ms }
      : { recordedIn: 'transcript', label, start: at, ms, outcome: 'ok' };
    return { event: row.isSidechain ? 'SubagentStop' : 'Stop', at, callId: asText(row.toolUseID), run };
  });
}

/** A block by exit 2 reads `[command]: stderr`. One by JSON names no hook. */
function blockedRun(text: string, start: number): RecordedRun {
  const output = clipped(text) ?? '';
  const [, label = '', stderr = output] = /^[^[]{0,200}\[(.*?)\]: (.*)$/s.exec(output) ?? [];
  return { recordedIn: 'transcript', label, start, outcome: 'blocked', stderr };
}

function callStart(row: Fields, { id, name, input }: Fields, at: number, { openCalls, summarise }: Memory): Seen[] {
  const [event, callId] = ['PreToolUse', asText(id)];
  const payload = { hook_event_name: event, session_id: callId, cwd: row.cwd, tool_name: name, tool_input: input };
  const call = claudeWire.decode(payload);
  if (!callId || !call?.tool) return [];
  const between = [at, at + LONGEST_QUEUE_MS] as const;
  const start = { event, subject: call.tool.name, callId, summary: summarise(call), at, between };
  openCalls.set(callId, start);
  return [start];
}

function callEnd(row: Fields, result: Fields, end: number, { openCalls }: Memory): Seen[] {
  const callId = asText(result.tool_use_id) ?? '';
  const start = openCalls.get(callId);
  if (!start) return [];
  openCalls.delete(callId);
  start.between = [start.at, end];
  const text = asText(result.content) ?? '';
  // A call that is not valid reaches no tool event.
  if (text.startsWith('<tool_use_error>')) {
    start.withdrawn = true;
    return [];
  }
  const { decision, source } = fieldsOf(row.permissionDecision);
  if (decision === 'reject') return source === 'hook' ? [{ ...start, run: blockedRun(text, start.at) }] : [];
  return [{ ...start, event: result.is_error ? 'PostToolUseFailure' : 'PostToolUse', at: end }];
}
