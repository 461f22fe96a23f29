import { asText, isRecord } from '../../base/json';
import { specificOutput } from '../answer/fields';
import { excerpt, findBuriedAnswer, parseObject, type JsonObject } from '../answer/stdout';
import { emptyVerdict, failCall, failToFinish, fault, remark, settlePermission, unreadStdout } from '../answer/verdict';
import type { Answer, Answerer, AnswerRules, Verdict } from '../answer/verdict';
import type { HostEvent } from '../model';
import { copilotEvents } from './events';
import { borrowedName } from './names';

const MAX_CONTEXT = 10_240;
const NESTED_FIELDS = ['permissionDecision', 'permissionDecisionReason', 'additionalContext', 'updatedInput'];
/** What Claude Code takes at an answer's top level. A hook written for both may well send these. */
const HARMLESS_FIELDS = ['suppressOutput', 'systemMessage', 'hookEventName', 'reason', 'stopReason'];

/** Copilot makes text of any value. */
const textOf = (value: unknown): string => asText(value) ?? (value === null ? '' : (JSON.stringify(value) ?? ''));

function block(verdict: Verdict, summary: string, reason: unknown): void {
  Object.assign(verdict, { outcome: 'blocked', summary });
  if (textOf(reason)) verdict.toModel.push(textOf(reason));
}

/** The fields that count. Only PreToolUse, so spelled, reads `hookSpecificOutput`, and then prefers it. */
function fieldsOf(verdict: Verdict, event: HostEvent, json: JsonObject): JsonObject {
  const { hookSpecificOutput: _nested, ...flat } = json;
  const nested = Object.entries(specificOutput(json));
  const isRead = ([key]: [string, unknown]): boolean => event.name === 'PreToolUse' && NESTED_FIELDS.includes(key);
  const ignore = (field: string, note: string): void =>
    fault(verdict, 'ignored', '', { kind: 'unknown-field', field, note });
  for (const [key] of nested.filter((entry) => !isRead(entry) && entry[0] !== 'hookEventName').slice(0, 10)) {
    if (key in flat) continue;
    const advice = event.answerFields.includes(key) ? ' Put it at the top level.' : '';
    ignore(key, `On ${event.name}, Copilot does not read "${key}" inside hookSpecificOutput.${advice}`);
  }
  for (const [key, value] of Object.entries(flat).slice(0, 20)) {
    const asksNothing = value === null || (key === 'continue' && value === true);
    if (!event.answerFields.includes(key) && !HARMLESS_FIELDS.includes(key) && !asksNothing)
      ignore(key, `Copilot ignores "${key}" on ${event.name}, which ${takes(event)}.`);
  }
  const own = Object.entries(flat).filter(([key]) => event.answerFields.includes(key));
  const preferred = nested.filter((entry) => isRead(entry) && entry[1] !== null);
  return Object.fromEntries([...own, ...preferred]);
}

const takes = ({ answerFields }: HostEvent): string =>
  answerFields.length > 0 ? `takes "${answerFields.join('", "')}"` : 'takes no answer';

function decideCall(verdict: Verdict, { tool = '' }: Answerer, fields: JsonObject): void {
  const { permissionDecision: decision, permissionDecisionReason: reason } = fields;
  if (decision === 'deny') return block(verdict, 'Blocked by a deny decision: the call is refused', reason);
  if (decision === 'ask') {
    Object.assign(verdict, { outcome: 'ask', summary: 'Asks the user' });
    verdict.notes.push('Under copilot -p and in autopilot nobody can be asked, so the call is refused.');
    if (textOf(reason)) verdict.toUser.push(textOf(reason));
  } else if (decision === 'allow')
    Object.assign(verdict, { approves: true, summary: 'Allowed: the user is not asked' });
  else if (decision !== undefined) {
    const note = `"permissionDecision" must be "allow", "deny" or "ask", not ${excerpt(textOf(decision))}.`;
    const found = { kind: 'invalid-field', field: 'permissionDecision', note } as const;
    fault(verdict, 'ignored', 'Not blocked: the decision is unknown', found);
  }
  const input = parseObject(textOf(fields.updatedInput ?? fields.modifiedArgs));
  if (input && borrowedName(tool) === 'Bash' && typeof input.command !== 'string') failCall(verdict, tool, ['command']);
  else verdict.updatedInput = input;
}

function decideBlock(verdict: Verdict, event: HostEvent, { decision, reason }: JsonObject): void {
  if (event.canBlock && decision === 'allow') verdict.overrulesEarlier = true;
  if (decision !== 'block') return;
  const text = textOf(reason);
  if (!text) {
    const note = 'Copilot ignores a block without a "reason".';
    fault(verdict, 'ignored', 'Not blocked: the reason is missing', { kind: 'missing-field', field: 'reason', note });
  } else if (event.phase === 'prompt') {
    const summary = 'Blocked by a block decision: the prompt is dropped';
    Object.assign(verdict, { outcome: 'blocked', summary, toModel: [], toUser: [text] });
  } else if (event.canBlock) block(verdict, 'Blocked by a block decision: the agent goes on', text);
  else {
    const summary = "Feedback to the model by a block decision: the reason replaces the tool's result";
    Object.assign(verdict, { feedback: true, summary, toModel: [text] });
  }
}

function applyFields(verdict: Verdict, event: HostEvent, hook: Answerer, fields: JsonObject): void {
  const { additionalContext, modifiedResult, modifiedPrompt, modifiedTransformedPrompt, modifiedResponse } = fields;
  const result = isRecord(modifiedResult) ? modifiedResult.textResultForLlm : undefined;
  const rewritten = [result, modifiedPrompt, modifiedTransformedPrompt, modifiedResponse].map(asText);
  const context = textOf(additionalContext);
  verdict.toModel.push(...[...rewritten, context].flatMap((text) => text || []));
  if (context.length > MAX_CONTEXT)
    remark(verdict, { kind: 'long-context', note: `Copilot cuts context at ${MAX_CONTEXT} characters.` });
  if (context && event.phase === 'prompt') verdict.notes.push("Of a prompt's hooks, only the last context counts.");
  decideCall(verdict, hook, fields);
  decideBlock(verdict, event, fields);
  settlePermission(verdict, fields);
  if (fields.behavior === 'allow') verdict.overrulesEarlier = true;
  verdict.endsTurn = fields.interrupt === true && fields.behavior === 'deny';
}

/** Lines that report progress are shown to the user, and the rest must be one JSON object. */
function readStdout(verdict: Verdict, event: HostEvent, stdout: string): JsonObject {
  const rest = stdout.split('\n').filter((line) => {
    const json = line.includes('"progress"') ? parseObject(line.trim()) : undefined;
    if (json?.type === 'progress') verdict.toUser.push(textOf(json.message));
    return json?.type !== 'progress';
  });
  const text = rest.join('\n').trim();
  const json = parseObject(text);
  if (json || !text) return json ?? {};
  const buried = findBuriedAnswer(text);
  if (buried) fault(verdict, 'ignored', buried.summary, { kind: 'invalid-json', note: buried.note });
  else if (/^[[{]/.test(text)) {
    const note = `Copilot ignores stdout that is not one valid JSON object: ${excerpt(text)}.`;
    fault(verdict, 'ignored', 'Ignored: the output is not valid JSON', { kind: 'invalid-json', note });
  } else remark(verdict, unreadStdout(event));
  return {};
}

/** Exit 2 refuses a call, or else only warns. Either way the JSON on stdout still counts. */
function exitTwo(verdict: Verdict, event: HostEvent, hook: Answerer, { stdout, stderr }: Answer): void {
  const complaint = stderr.trim() ? [stderr.trim()] : [];
  if (event.exit2.stderrTo.includes('model')) {
    Object.assign(verdict, { feedback: true, summary: 'Feedback to the model by exit 2', toModel: complaint });
    return;
  }
  const json = readStdout(verdict, event, stdout);
  if (event.exit2.blocks) {
    const { permissionDecisionReason, additionalContext, message } = json;
    const reasons = event.answerFields.includes('message') ? [message] : [permissionDecisionReason, additionalContext];
    block(verdict, 'Blocked by exit 2: the call is refused', reasons.map(textOf).filter(Boolean).join('\n'));
    const note = `Copilot does not show stderr to the model. Print the reason as JSON, in "${event.refusal?.reasonIn}".`;
    if (complaint.length > 0 && verdict.toModel.length === 0) remark(verdict, { kind: 'unread-stderr', note });
    return;
  }
  applyFields(verdict, event, hook, fieldsOf(verdict, event, json));
  verdict.toUser.push(...complaint);
  if (verdict.outcome === 'blocked' || verdict.feedback) return;
  const field = event.canBlock ? '"decision": "block" and a "reason"' : '"additionalContext"';
  const advice = event.answerFields.includes('reason') ? ` To reach the model, print JSON with ${field}.` : '';
  const note = `On ${event.name}, exit 2 only shows stderr to the user.${advice}`;
  fault(verdict, 'ignored', `Not blocked: exit 2 does not block ${event.name}`, { kind: 'cannot-block', note });
  if (event.phase === 'tool' && advice && complaint.length > 0) verdict.faults.push({ kind: 'unread-stderr', note });
}

function interpret(event: HostEvent, hook: Answerer, answer: Answer): Verdict {
  const verdict = emptyVerdict();
  const isCommand = hook.type !== 'http';
  if (answer.exitCode === 0)
    applyFields(verdict, event, hook, fieldsOf(verdict, event, readStdout(verdict, event, answer.stdout)));
  else if (answer.exitCode === 2 && isCommand) exitTwo(verdict, event, hook, answer);
  else if (event.failsClosed && isCommand && !answer.timedOut) {
    const note = `Copilot refuses the call when a ${event.name} hook fails, and tells the model no more than that.`;
    block(verdict, 'Blocked by a failure: the call is refused', '');
    verdict.health = 'failed';
    verdict.notes.push(note);
  } else failToFinish(verdict, event, answer);
  return verdict;
}

export const copilotAnswers: AnswerRules = {
  events: copilotEvents,
  topLevel: {},
  specific: {
    permissionDecision: ['allow', 'deny', 'ask'],
    permissionDecisionReason: 'string',
    additionalContext: 'string',
    modifiedArgs: 'object',
    modifiedResult: 'object',
    reason: 'string',
    message: 'string',
    interrupt: 'boolean',
    behavior: ['allow', 'deny'],
    decision: ['block', 'allow'],
  },
  takesNull: true,
  interpret,
  severalInputs: 'Each gets the input as the one before it left it.',
};
