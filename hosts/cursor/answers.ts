// Nothing is run under Cursor, so this serves to read scripts and to describe events.
import { asText, isRecord } from '../../base/json';
import { specificOutput, type Expected } from '../answer/fields';
import { excerpt, parseObject, type JsonObject } from '../answer/stdout';
import { emptyVerdict, failToFinish, fault, refuse, remark, unreadStdout } from '../answer/verdict';
import type { Answer, Answerer, AnswerRules, Verdict } from '../answer/verdict';
import type { HostEvent } from '../model';
import { cursorEvents } from './events';

const PERMISSIONS = ['allow', 'deny', 'ask'];

const FIELDS: Record<string, Expected> = {
  permission: PERMISSIONS,
  continue: 'boolean',
  user_message: 'string',
  agent_message: 'string',
  additional_context: 'string',
  followup_message: 'string',
  updated_input: 'object',
  updated_mcp_tool_output: 'object',
  env: 'object',
  pluginPaths: 'array',
};

/** Cursor takes Claude Code's form of some answers too. */
function inOwnForm(json: JsonObject): JsonObject {
  const nested = specificOutput(json);
  const { decision, reason } = { ...json, ...nested };
  return {
    permission: nested.permissionDecision,
    user_message: nested.permissionDecisionReason,
    updated_input: nested.updatedInput,
    followup_message: decision === 'block' ? reason : undefined,
    ...json,
  };
}

function block(verdict: Verdict, summary: string): void {
  Object.assign(verdict, { outcome: 'blocked', summary });
}

function refuseOutput(verdict: Verdict, kind: 'invalid-json' | 'invalid-field', cause: string, field?: string): void {
  fault(verdict, 'failed', '', { kind, field, note: `${cause} Cursor then refuses the action.` });
  block(verdict, 'Blocked: the output is no valid answer');
}

function decide(verdict: Verdict, event: HostEvent, permission: unknown): void {
  if (permission === undefined) return;
  if (!PERMISSIONS.some((known) => known === permission)) {
    const cause = `"permission" must be "allow", "deny" or "ask", not ${excerpt(String(asText(permission) ?? typeof permission))}.`;
    refuseOutput(verdict, 'invalid-field', cause, 'permission');
  } else if (permission === 'allow') verdict.approves = true;
  else if (permission === 'deny' || event.name === 'subagentStart') block(verdict, 'Blocked by a deny decision');
  else if (event.name.endsWith('Execution')) Object.assign(verdict, { outcome: 'ask', summary: 'Asks the user' });
  else {
    const note = `Cursor asks the user only on beforeShellExecution and beforeMCPExecution, not on ${event.name}.`;
    fault(verdict, 'ignored', 'Not blocked: nobody is asked', { kind: 'invalid-field', field: 'permission', note });
  }
}

/** The docs do not say that other keys do harm, so only a refusal that cannot work is a fault. */
function applyJson(verdict: Verdict, event: HostEvent, json: JsonObject): void {
  const answer = inOwnForm(json);
  const own = Object.fromEntries(event.answerFields.map((field) => [field, answer[field] ?? undefined]));
  verdict.toModel.push(...[own.agent_message, own.additional_context, own.followup_message].flatMap(textsOf));
  verdict.toUser.push(...textsOf(own.user_message));
  if (isRecord(own.updated_input)) verdict.updatedInput = own.updated_input;
  if (own.continue === false) block(verdict, 'Blocked by "continue": false: the prompt is not sent');
  if (asText(own.followup_message)) block(verdict, 'The follow-up is sent as the next prompt');
  decide(verdict, event, own.permission);
  if (answer.permission === 'deny' && verdict.outcome !== 'blocked') {
    const note = `${event.name} takes no "permission".`;
    fault(verdict, 'ignored', 'Not blocked', { kind: 'cannot-block', field: 'permission', note });
  }
}

const textsOf = (value: unknown): string[] => (typeof value === 'string' && value ? [value] : []);

function interpret(event: HostEvent, { fields }: Answerer, answer: Answer): Verdict {
  const verdict = emptyVerdict();
  const text = answer.stdout.trim();
  const json = parseObject(text);
  if (answer.exitCode === 2 && event.answerFields.includes('followup_message')) {
    const note = 'To keep the agent working, exit 0 and print a "followup_message".';
    fault(verdict, 'ignored', `Not blocked: exit 2 does not block ${event.name}`, { kind: 'cannot-block', note });
  } else if (answer.exitCode === 2) refuse(verdict, event, 'exit 2', answer.stderr);
  else if (fields?.failClosed === true && event.exit2.blocks && (answer.exitCode !== 0 || !text)) {
    verdict.health = 'failed';
    block(verdict, 'Blocked by a failure: "failClosed" is set');
  } else if (answer.exitCode !== 0) failToFinish(verdict, event, answer);
  else if (json) applyJson(verdict, event, json);
  else if (text && event.plainStdout === 'blocks')
    refuseOutput(verdict, 'invalid-json', `On ${event.name}, stdout must be one JSON object, not ${excerpt(text)}.`);
  else if (text) remark(verdict, unreadStdout(event));
  return verdict;
}

export const cursorAnswers: AnswerRules = {
  events: cursorEvents,
  topLevel: {},
  specific: FIELDS,
  takesNull: true,
  interpret,
};
