import { asText, isRecord } from '../../../base/json';
import type { HostEvent } from '../../../hosts/model';
import { schemaProblem, specificOutput, strayKeys } from './fields';
import { excerpt, findBuriedAnswer, parseObject, resemblesAnswer, type JsonObject } from './stdout';
import { emptyVerdict, failToFinish, fault, refuse, settlePermission } from './verdict';
import type { Answer, Answerer, Verdict } from './verdict';

const MAX_CONTEXT_LENGTH = 10_000;

/** A block here means "keep working", so a broken hook must not cause one. */
const STOP_EVENTS = ['Stop', 'SubagentStop', 'TaskCompleted', 'TeammateIdle'];

/** Where ending the turn also keeps the event's own action from happening. */
const PREVENTED_BY_ENDING = ['UserPromptSubmit', 'UserPromptExpansion', 'PostToolBatch'];

function addContext(verdict: Verdict, context: string): void {
  verdict.toModel.push(context);
  if (context.length <= MAX_CONTEXT_LENGTH) return;
  verdict.notes.push('The context is over 10,000 characters, so the model gets a preview and the path of a file.');
}

function readPlainText(verdict: Verdict, event: HostEvent, { type }: Answerer, answer: Answer): void {
  const text = answer.stdout.trim();
  const buried = findBuriedAnswer(text);
  const isLog = !resemblesAnswer(text) && text.includes('\n') && text.split('\n').every(parseObject);
  if (type === 'http' || (text.startsWith('{') && text.endsWith('}') && !isLog)) {
    const note = `Claude Code rejects the output, which is not one valid JSON object: ${excerpt(text)}.`;
    return fault(verdict, 'failed', buried?.summary ?? 'Ignored: the output is not valid JSON', buried?.note ?? note);
  }
  if (buried) {
    fault(verdict, 'ignored', buried.summary, buried.note);
  } else if (resemblesAnswer(text)) {
    const note = `The output is not one valid JSON object, so it counts as plain text: ${excerpt(text)}.`;
    fault(verdict, 'ignored', 'Ignored: the output is not valid JSON', note);
  }
  if (answer.exitCode !== 0) return;
  if (event.plainStdout === 'context') addContext(verdict, text);
  else if (event.plainStdout === 'result') verdict.summary ||= `Proceeds: the result is ${excerpt(text)}`;
  else verdict.notes.push(`Plain stdout does not reach the model on ${event.name}.`);
}

/** The part of stdout that Claude Code acts on. */
function acceptedJson(verdict: Verdict, event: HostEvent, hook: Answerer, answer: Answer): JsonObject {
  const text = answer.stdout.trim();
  if (!text) return {};
  if (parseObject(text.split('\n', 1)[0] ?? '')?.async === true) {
    verdict.summary = 'Proceeds: "async": true sends the hook to the background';
    return {};
  }
  const json = parseObject(text);
  if (!json) {
    readPlainText(verdict, event, hook, answer);
    return {};
  }
  const name = specificOutput(json).hookEventName ?? event.name;
  const misnamed =
    name === event.name ? undefined : `"hookEventName" must be "${event.name}", not ${JSON.stringify(name)}`;
  // A top-level block is read before the event's name is compared.
  const problem = schemaProblem('claude', event, json) ?? (json.decision === 'block' ? undefined : misnamed);
  if (problem) {
    const summary = `${event.canBlock ? 'Not blocked' : 'Ignored'}: the output is rejected`;
    fault(verdict, 'failed', summary, `Claude Code rejects the whole output, because ${problem}.`);
    return {};
  }
  if (misnamed) {
    fault(verdict, 'ignored', '', `hookSpecificOutput has no effect, because ${misnamed}.`);
    return { ...json, hookSpecificOutput: undefined };
  }
  for (const stray of strayKeys('claude', event, json)) {
    fault(verdict, 'ignored', '', `A field is ignored without a word: ${stray}.`);
  }
  const known = Object.entries(specificOutput(json)).filter(([key]) => event.answerFields.includes(key));
  return { ...json, hookSpecificOutput: Object.fromEntries(known) };
}

function decide(verdict: Verdict, event: HostEvent, json: JsonObject, answer: Answer): void {
  const { permissionDecision, permissionDecisionReason, decision, action } = specificOutput(json);
  const reason = asText(permissionDecisionReason) || asText(json.reason);
  if (permissionDecision === 'deny') return refuse(verdict, event, 'a deny decision', reason || 'Blocked by hook');
  if (json.decision === 'block') return refuse(verdict, event, 'a block decision', reason || 'Blocked by hook');
  if (action === 'decline' || action === 'cancel') return refuse(verdict, event, `the action "${action}"`, '');
  if (isRecord(decision)) return settlePermission(verdict, decision);
  if (answer.exitCode === 2) {
    if (permissionDecision) verdict.notes.push('Exit 2 overrides the decision in the JSON.');
    if (!answer.stderr.trim()) verdict.notes.push('Stderr is empty, so no reason is given. Stdout is not used for it.');
    return refuse(verdict, event, 'exit 2', answer.stderr.trim() || 'No stderr output');
  }
  if (permissionDecision === 'ask') {
    verdict.outcome = 'ask';
    verdict.summary = 'Asks the user to confirm';
    if (reason) verdict.toUser.push(reason);
    verdict.notes.push('A headless session has nobody to ask, and refuses.');
  } else if (permissionDecision === 'defer') {
    verdict.outcome = 'blocked';
    verdict.summary = 'Deferred: a headless session stops before the call, to be resumed later';
  } else if (permissionDecision === 'allow' || (json.decision === 'approve' && event.name === 'PreToolUse')) {
    verdict.summary = 'Allowed: the permission prompt is skipped';
    verdict.notes.push('Deny and ask rules in the settings still apply.');
  }
}

function applyEffects(verdict: Verdict, event: HostEvent, json: JsonObject): void {
  const { additionalContext, updatedInput, ...others } = specificOutput(json);
  if (typeof json.systemMessage === 'string') verdict.toUser.push(json.systemMessage);
  if (typeof additionalContext === 'string' && additionalContext) {
    addContext(verdict, additionalContext);
    if (STOP_EVENTS.includes(event.name) && verdict.outcome === 'proceed') {
      verdict.outcome = 'blocked';
      verdict.summary = `Keeps working: context on ${event.name} starts another round`;
    }
  }
  if (isRecord(updatedInput) && verdict.outcome !== 'blocked') {
    verdict.updatedInput = updatedInput;
    verdict.notes.push('updatedInput replaces the whole input. Permission rules see only the new one.');
  }
  const applied = Object.keys(others).filter((key) => !/^(permissionDecision|decision)/.test(key));
  if (applied.length > 0) verdict.notes.push(`Claude Code applies ${applied.join(', ')}.`);
  if (json.continue === false) endTurn(verdict, event, asText(json.stopReason));
}

function endTurn(verdict: Verdict, event: HostEvent, stopReason: string | undefined): void {
  verdict.endsTurn = true;
  if (stopReason) verdict.toUser.push(stopReason);
  if (PREVENTED_BY_ENDING.includes(event.name)) {
    verdict.outcome = 'blocked';
    verdict.summary = 'Blocked by "continue": false: the turn ends';
  } else if (STOP_EVENTS.includes(event.name)) {
    verdict.outcome = 'proceed';
    verdict.forcesStop = true;
    verdict.toModel = [];
    verdict.summary = 'Stops: "continue": false overrides any block';
  } else if (verdict.outcome === 'proceed' && event.name === 'PreToolUse') {
    const note = '"continue": false ends the turn only after the call. To stop the call, answer "deny" or exit 2.';
    fault(verdict, 'ignored', 'Not blocked: the tool still runs, then the turn ends', note);
  } else if (event.phase === 'tool') {
    verdict.notes.push('"continue": false ends the turn.');
  } else {
    verdict.endsTurn = false;
    fault(verdict, 'ignored', '', `"continue": false does not stop ${event.name}.`);
  }
}

export function interpretClaude(event: HostEvent, hook: Answerer, answer: Answer): Verdict {
  const verdict = emptyVerdict();
  const { exitCode, stderr } = answer;
  const crashed = exitCode !== 0 && exitCode !== 2;
  if (crashed) failToFinish(verdict, event, answer);
  const json = exitCode === null ? {} : acceptedJson(verdict, event, hook, answer);
  decide(verdict, event, json, answer);

  if (verdict.health === 'failed' && hook.blocksOnFailure && verdict.outcome !== 'blocked') {
    if (STOP_EVENTS.includes(event.name)) verdict.notes.push(`"onFailure" has no effect on ${event.name}.`);
    else if (event.name === 'PermissionRequest') settlePermission(verdict, { behavior: 'deny' });
    else refuse(verdict, event, '"onFailure": "block"', stderr.trim() || 'The hook failed.');
    return verdict;
  }
  if (crashed && event.plainStdout === 'result') refuse(verdict, event, 'the failure', stderr.trim());
  applyEffects(verdict, event, json);
  if (crashed && verdict.outcome !== 'proceed') verdict.notes.push('JSON on stdout counts whatever the exit code.');
  else if (crashed && stderr.trim()) verdict.toUser.push(stderr.trim());
  if (exitCode === 0 && stderr.trim()) {
    verdict.notes.push(
      'On exit 0, stderr reaches neither the model nor the user. Use additionalContext or systemMessage.',
    );
  }
  return verdict;
}
