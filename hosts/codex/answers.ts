import { asText, isRecord } from '../../base/json';
import { BOM } from '../../base/text-file';
import { isToolEvent, type HostEvent } from '../model';
import {
  invalid,
  missing,
  schemaProblem,
  SPECIFIC,
  specificOutput,
  strayKeys,
  TOP_LEVEL,
  worded,
  type FieldProblem,
} from '../answer/fields';
import { excerpt, findBuriedAnswer, parseObject, type JsonObject } from '../answer/stdout';
import {
  blocksOnFailure,
  emptyVerdict,
  failCall,
  failToFinish,
  fault,
  refuse,
  reject,
  remark,
  settlePermission,
  unreadStdout,
} from '../answer/verdict';
import type { Answer, Answerer, AnswerRules, Verdict } from '../answer/verdict';
import { codexEvents } from './events';

const MAX_CONTEXT_BYTES = 10_000;
const STOP_EVENTS = ['Stop', 'SubagentStop'];

const takesRefusals = ({ exit2 }: HostEvent): boolean => exit2.blocks || exit2.stderrTo.length > 0;
const hasText = (value: unknown): boolean => Boolean(asText(value)?.trim());

const FAILED = 'Codex counts the hook as failed, because';

function addContext(verdict: Verdict, context: string): void {
  verdict.toModel.push(context);
  if (Buffer.byteLength(context) > MAX_CONTEXT_BYTES)
    remark(verdict, { kind: 'long-context', note: 'Codex cuts context near 10 KB.' });
}

/** What Codex can parse but does not support. */
function unsupported(event: HostEvent, json: JsonObject): FieldProblem | undefined {
  const { permissionDecision, permissionDecisionReason, updatedInput } = specificOutput(json);
  const beforeTool = isToolEvent(event) && event.canBlock;
  const extra = event.name === 'Interrupt' && Object.keys(json).find((key) => key !== 'systemMessage');
  if (extra) return invalid(extra, 'Interrupt takes only "systemMessage"');
  if (json.suppressOutput === true && isToolEvent(event))
    return invalid('suppressOutput', 'tool events do not support "suppressOutput"');
  if (beforeTool && (json.continue === false || hasText(json.stopReason))) {
    return invalid(
      json.continue === false ? 'continue' : 'stopReason',
      `${event.name} supports neither "continue": false nor "stopReason"`,
    );
  }
  if (permissionDecision === 'ask' || permissionDecision === 'defer') {
    return invalid('permissionDecision', `it does not support "${permissionDecision}". Answer "deny" to stop the call`);
  }
  if (permissionDecision === 'allow' && !updatedInput)
    return missing('updatedInput', '"allow" needs "updatedInput". To allow, print nothing');
  if (updatedInput && permissionDecision !== 'allow')
    return missing('permissionDecision', '"updatedInput" needs "permissionDecision": "allow"');
  if (permissionDecision === 'deny') {
    return hasText(permissionDecisionReason)
      ? undefined
      : missing('permissionDecisionReason', 'a deny needs a "permissionDecisionReason"');
  }
  if (json.decision === 'approve') return invalid('decision', 'it does not support "approve". To allow, print nothing');
  if (json.decision === 'block') {
    if (!takesRefusals(event) || event.name === 'PermissionRequest')
      return invalid('decision', `${event.name} takes no "decision"`);
    return hasText(json.reason) ? undefined : missing('reason', 'a block needs a "reason"');
  }
  return isToolEvent(event) && hasText(json.reason) ? missing('decision', '"reason" needs a "decision"') : undefined;
}

function replaceInput(verdict: Verdict, { tool }: Answerer, input: JsonObject): void {
  const takesCommand = tool === 'Bash' || tool === 'apply_patch';
  if (takesCommand && typeof input.command !== 'string') return failCall(verdict, tool, ['command']);
  verdict.updatedInput = input;
}

function applyJson(verdict: Verdict, event: HostEvent, hook: Answerer, json: JsonObject): void {
  const { permissionDecision, permissionDecisionReason, decision, updatedInput, additionalContext } =
    specificOutput(json);
  if (typeof json.systemMessage === 'string') verdict.toUser.push(json.systemMessage);
  if (typeof additionalContext === 'string') addContext(verdict, additionalContext);
  if (json.continue === false) return endTurn(verdict, event, asText(json.stopReason) ?? '');
  if (permissionDecision === 'deny') refuse(verdict, event, 'a deny decision', asText(permissionDecisionReason) ?? '');
  else if (json.decision === 'block') refuse(verdict, event, 'a block decision', asText(json.reason) ?? '');
  else if (isRecord(decision)) settlePermission(verdict, decision);
  else if (isRecord(updatedInput)) replaceInput(verdict, hook, updatedInput);
}

function endTurn(verdict: Verdict, event: HostEvent, stopReason: string): void {
  if (event.name === 'PostToolUse') return refuse(verdict, event, '"continue": false', stopReason);
  const stopping = STOP_EVENTS.includes(event.name);
  verdict.endsTurn = true;
  verdict.forcesStop = stopping;
  verdict.outcome = stopping ? 'proceed' : 'blocked';
  verdict.summary = stopping
    ? 'Stops: "continue": false overrides any block'
    : 'Blocked by "continue": false: the turn ends';
  if (stopReason) verdict.toUser.push(stopReason);
}

function readStdout(verdict: Verdict, event: HostEvent, hook: Answerer, stdout: string): void {
  // Unlike JavaScript's trim, Codex's keeps a byte order mark.
  const marked = stdout.startsWith(BOM);
  const text = stdout.trim();
  const json = marked ? undefined : parseObject(text);
  if (json) {
    const problem =
      strayKeys(codexAnswers, event, json)[0] ?? schemaProblem(codexAnswers, event, json) ?? unsupported(event, json);
    return problem ? reject(verdict, event, worded(problem, FAILED)) : applyJson(verdict, event, hook, json);
  }
  if (!text) return;
  const buried = findBuriedAnswer(text);
  if (buried) fault(verdict, 'ignored', buried.summary, { kind: 'invalid-json', note: buried.note });
  if (marked && parseObject(text)) {
    const note = 'Codex reads output that starts with a byte order mark as plain text. Write UTF-8 without one.';
    fault(verdict, 'ignored', 'Ignored: a byte order mark comes before the JSON', { kind: 'invalid-json', note });
  }
  if (event.plainStdout === 'fails' || (!marked && /^[[{]/.test(text))) {
    reject(verdict, event, {
      kind: 'invalid-json',
      note: `${FAILED} stdout is not one valid JSON object: ${excerpt(text)}.`,
    });
  } else if (event.plainStdout === 'context') addContext(verdict, text);
  else remark(verdict, unreadStdout(event));
}

function interpret(event: HostEvent, hook: Answerer, answer: Answer): Verdict {
  const verdict = emptyVerdict();
  const stderr = answer.stderr.trim();
  if (answer.exitCode === 0) readStdout(verdict, event, hook, answer.stdout);
  else if (answer.exitCode !== 2 || !takesRefusals(event)) failToFinish(verdict, event, answer);
  else if (stderr) refuse(verdict, event, 'exit 2', stderr);
  else {
    const note = 'Codex takes exit 2 as a refusal only when stderr gives a reason.';
    fault(verdict, 'failed', 'Not blocked: exit 2 with empty stderr counts as a failure', {
      kind: 'cannot-block',
      note,
    });
  }
  if (answer.exitCode !== 0 && answer.stdout.trim())
    remark(verdict, { kind: 'unread-stdout', note: 'Codex reads stdout only on exit 0.' });
  if (verdict.health === 'failed' && blocksOnFailure(hook)) {
    refuse(verdict, event, '"onFailure": "block"', 'The hook failed.');
  }
  return verdict;
}

export const codexAnswers: AnswerRules = {
  events: codexEvents,
  topLevel: TOP_LEVEL,
  specific: SPECIFIC,
  takesNull: true,
  interpret,
};
