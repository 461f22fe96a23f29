// Claude Code's transcript. Its format is not published; these rows are those of Claude Code 2.1.
// Of the conversation itself only times and tool names are kept.
import { asList, asText, isRecord } from '../../base/json';
import { parseObject } from '../answer/stdout';
import {
  asMs,
  MAX_OUTPUT,
  type LineReader,
  type RecordedRun,
  type RunOutcome,
  type RecordedEvent,
} from '../behaviour/records';
import { outcomeOf, splitHookName } from './recorded-run';

type Fields = Record<string, unknown>;
type Seen = Omit<RecordedEvent, 'session' | 'host'>;
type OpenCalls = Map<string, { tool: string; at: number }>;

/** What earlier rows said. */
interface Memory {
  openCalls: OpenCalls;
  /** The last stop at which a hook answered `"continue": false`, which overrides any block. */
  forcedStop?: unknown;
}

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

export function transcriptReader(session: string): LineReader {
  const memory: Memory = { openCalls: new Map() };
  return (line) => {
    const row = (WORTH_PARSING.test(line) && parseObject(line)) || {};
    const time = Date.parse(asText(row.timestamp) ?? '');
    if (Number.isNaN(time)) return [];
    const agentId = asText(row.agentId);
    return seenIn(row, time, memory).map((seen) => ({ ...seen, session, host: 'claude', agentId }));
  };
}

function seenIn(row: Fields, time: number, memory: Memory): Seen[] {
  const { openCalls } = memory;
  if (row.type === 'attachment') return hookRecord(fieldsOf(row.attachment), time, memory);
  if (row.subtype === 'stop_hook_summary') return stopSummary(row, time);
  if (fieldsOf(row.promptHookNotice).kind === 'blocked') {
    const notice = asText(row.content)?.split('\n\nOriginal prompt:')[0] ?? '';
    return [{ event: 'UserPromptSubmit', at: time, run: blockedRun(notice, time) }];
  }

  const message = fieldsOf(row.message);
  const blocks = asList(message.content).filter(isRecord);
  if (row.type === 'assistant') {
    for (const { type, id, name } of blocks) {
      if (type === 'tool_use') openCalls.set(asText(id) ?? '', { tool: asText(name) ?? '', at: time });
    }
    const answered = message.stop_reason === 'end_turn' && blocks.some(({ type }) => type === 'text');
    return answered && !row.isSidechain ? [{ event: 'Stop', at: time }] : [];
  }
  if (row.type !== 'user') return [];
  const results = blocks.filter(({ type }) => type === 'tool_result');
  if (results.length > 0) return results.flatMap((result) => toolCall(row, result, time, openCalls));

  const text = asText(message.content) ?? asText(blocks[0]?.text) ?? '';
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

function toolCall(row: Fields, result: Fields, end: number, openCalls: OpenCalls): Seen[] {
  const callId = asText(result.tool_use_id) ?? '';
  const call = openCalls.get(callId);
  openCalls.delete(callId);
  const text = asText(result.content) ?? '';
  // A call that is not valid reaches no tool event.
  if (!call || text.startsWith('<tool_use_error>')) return [];

  const seen = { subject: call.tool, callId, between: [call.at, end] } as const;
  const before = { ...seen, event: 'PreToolUse', at: call.at };
  const { decision, source } = fieldsOf(row.permissionDecision);
  if (decision === 'reject') return [source === 'hook' ? { ...before, run: blockedRun(text, call.at) } : before];
  return [before, { ...seen, event: result.is_error ? 'PostToolUseFailure' : 'PostToolUse', at: end }];
}
