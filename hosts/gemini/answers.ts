import { asText, isRecord } from '../../base/json';
import { specificOutput, strayKeys } from '../answer/fields';
import { excerpt, findBuriedAnswer, type JsonObject } from '../answer/stdout';
import { emptyVerdict, failCall, failToFinish, fault, refuse, remark, unreadStdout } from '../answer/verdict';
import type { Answer, Answerer, AnswerRules, Verdict } from '../answer/verdict';
import { words, type HostEvent } from '../model';
import { geminiEvents } from './events';

const DECISIONS = ['allow', 'deny', 'block', 'ask', 'approve'];

const NEEDED_INPUT: Readonly<Record<string, string>> = {
  run_shell_command: 'command',
  read_file: 'file_path',
  write_file: 'file_path content',
  replace: 'file_path old_string new_string',
};

/** What Gemini calls the fields that hooks bring from Claude Code. */
const COUNTERPARTS = new Map([
  ['permissionDecision', '"decision" at the top level'],
  ['permissionDecisionReason', '"reason" at the top level'],
  ['updatedInput', '"tool_input" inside hookSpecificOutput'],
]);

/** Undefined when it is no JSON. Gemini reads a JSON string once more. */
function parsed(text: string): { value: unknown } | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return { value: typeof value === 'string' ? JSON.parse(value) : value };
  } catch {
    return undefined;
  }
}

/** An answer may carry other hosts' fields beside Gemini's, so these cost something only where they stand alone. */
function noteStrays(verdict: Verdict, event: HostEvent, json: JsonObject): void {
  const saysSame = (field: string): boolean =>
    field === 'updatedInput' ? 'tool_input' in specificOutput(json) : COUNTERPARTS.has(field) && 'decision' in json;
  for (const { field = '', cause } of strayKeys(geminiAnswers, event, json)) {
    const counterpart = event.canBlock && COUNTERPARTS.get(field);
    const note = `${cause}, so it is ignored.${counterpart ? ` Gemini CLI reads ${counterpart}.` : ''}`;
    if (!saysSame(field)) fault(verdict, 'ignored', '', { kind: 'unknown-field', field, note });
  }
}

function endTurn(verdict: Verdict, event: HostEvent, reason: string): void {
  if (!event.canBlock && event.phase !== 'tool') {
    const note = `Gemini CLI ignores "continue": false on ${event.name}.`;
    return fault(verdict, 'ignored', '', { kind: 'cannot-block', field: 'continue', note });
  }
  const stopping = event.phase === 'stop';
  verdict.endsTurn = true;
  verdict.forcesStop = stopping;
  verdict.outcome = event.canBlock && !stopping ? 'blocked' : 'proceed';
  verdict.summary = stopping
    ? 'Stops: "continue": false overrides any block'
    : `${event.canBlock ? 'Blocked' : 'Stopped'} by "continue": false: the turn ends`;
  if (reason) verdict.toUser.push(reason);
}

function decide(verdict: Verdict, event: HostEvent, decision: unknown): void {
  if (decision === 'ask' && event.name === 'BeforeTool') {
    Object.assign(verdict, { outcome: 'ask', summary: 'Asks the user' });
    verdict.notes.push('Under gemini -p nobody can be asked, so the run ends without the call.');
  } else if (decision === 'ask' || !DECISIONS.includes(asText(decision) ?? '')) {
    const choices = event.name === 'BeforeTool' ? '"deny", "block" or "ask"' : '"deny" or "block"';
    const note = `On ${event.name}, Gemini CLI acts only on a "decision" of ${choices}, not ${JSON.stringify(decision).slice(0, 80)}.`;
    fault(verdict, 'ignored', 'Ignored: the decision is unknown', { kind: 'invalid-field', field: 'decision', note });
  }
}

function applySpecific(verdict: Verdict, event: HostEvent, { tool = '' }: Answerer, json: JsonObject): void {
  const taken = Object.entries(specificOutput(json)).filter(([key]) => event.answerFields.includes(key));
  const { additionalContext, tool_input: input, ...others } = Object.fromEntries(taken);
  if (typeof additionalContext === 'string') {
    if (additionalContext) verdict.toModel.push(additionalContext.replaceAll('<', '&lt;').replaceAll('>', '&gt;'));
  } else if (additionalContext !== undefined && additionalContext !== null) {
    const note = '"additionalContext" must be a JSON string, and is ignored otherwise.';
    fault(verdict, 'ignored', '', { kind: 'invalid-field', field: 'additionalContext', note });
  }
  const used = Object.keys(others).filter((key) => isRecord(others[key]));
  if (used.length > 0) verdict.summary ||= `Proceeds, with the hook's "${used.join('" and "')}"`;
  if (!isRecord(input)) return;
  const needed = Object.hasOwn(NEEDED_INPUT, tool) ? words(NEEDED_INPUT[tool] ?? '') : [];
  const lacking = needed.filter((field) => typeof input[field] !== 'string');
  if (lacking.length > 0) failCall(verdict, tool, lacking, 'tool_input');
  else verdict.updatedInput = input;
}

function applyJson(verdict: Verdict, event: HostEvent, hook: Answerer, json: JsonObject): void {
  const { decision, systemMessage } = json;
  const reason = (json.continue === false && asText(json.stopReason)) || asText(json.reason) || '';
  if (typeof systemMessage === 'string') verdict.toUser.push(systemMessage);
  noteStrays(verdict, event, json);
  if (json.continue === false) endTurn(verdict, event, reason);
  else if (decision === 'deny' || decision === 'block')
    refuse(verdict, event, `a ${decision} decision`, reason || 'No reason provided');
  else if (decision !== undefined && decision !== null) decide(verdict, event, decision);
  if (verdict.outcome !== 'blocked' && !verdict.feedback && !verdict.endsTurn)
    applySpecific(verdict, event, hook, json);
}

/** Text that is no JSON is a message after exit 0 or 1, and a refusal after any other. */
function applyText(verdict: Verdict, event: HostEvent, answer: Answer, text: string): void {
  const { exitCode, stdout } = answer;
  if (exitCode !== null && exitCode > 1) {
    refuse(verdict, event, `exit ${exitCode}`, text);
    if (exitCode > 2 && event.canBlock) verdict.notes.push('Gemini CLI takes any exit code above 1 for a refusal.');
    return;
  }
  verdict.toUser.push(text);
  const buried = findBuriedAnswer(text);
  if (buried) fault(verdict, 'ignored', buried.summary, { kind: 'invalid-json', note: buried.note });
  else if (text.startsWith('{')) {
    const note = `Gemini CLI shows output that is not one valid JSON object to the user, and goes on: ${excerpt(text)}.`;
    fault(verdict, 'ignored', 'Ignored: the output is not valid JSON', { kind: 'invalid-json', note });
  } else if (exitCode === 0 && stdout.trim() && event.answerFields.includes('additionalContext'))
    remark(verdict, unreadStdout(event));
}

function interpret(event: HostEvent, hook: Answerer, answer: Answer): Verdict {
  const verdict = emptyVerdict();
  const { exitCode, stdout, stderr, timedOut } = answer;
  const text = timedOut ? '' : stdout.trim() || stderr.trim();
  const json = text ? parsed(text) : { value: undefined };
  if (!json) applyText(verdict, event, answer, text);
  else if (isRecord(json.value)) applyJson(verdict, event, hook, json.value);
  // The model's events take each field from the last hook that has it, and plain text counts as a decision.
  verdict.overrulesEarlier = event.phase === 'model' && (!json || (isRecord(json.value) && 'decision' in json.value));

  const hasActed = verdict.outcome !== 'proceed' || verdict.feedback || verdict.endsTurn;
  if (exitCode === 0 || hasActed || verdict.faults.some(({ kind }) => kind === 'cannot-block')) return verdict;
  if (exitCode === null || exitCode === 1 || timedOut || event.exit2.stderrTo.length === 0) {
    failToFinish(verdict, event, answer);
    return verdict;
  }
  const [cause, note] = text
    ? ['JSON outranks', 'Gemini CLI goes by the JSON, whatever the exit code. Add "decision": "deny" to it.']
    : ['no reason came with', `Gemini CLI takes exit ${exitCode} as a refusal only when the hook prints a reason.`];
  fault(verdict, 'failed', `Not blocked: ${cause} exit ${exitCode}`, { kind: 'cannot-block', note });
  return verdict;
}

export const geminiAnswers: AnswerRules = {
  events: geminiEvents,
  topLevel: {
    continue: 'boolean',
    suppressOutput: 'boolean',
    stopReason: 'string',
    systemMessage: 'string',
    decision: DECISIONS,
    reason: 'string',
    hookSpecificOutput: 'object',
  },
  specific: {
    additionalContext: 'string',
    tool_input: 'object',
    tailToolCallRequest: 'object',
    clearContext: 'boolean',
    llm_request: 'object',
    llm_response: 'object',
    toolConfig: 'object',
  },
  takesNull: true,
  takesEitherStream: true,
  refusesAboveTwo: true,
  interpret,
  severalInputs: 'That of the last one in the settings counts.',
};
