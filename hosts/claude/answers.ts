import { asText, isRecord } from '../../base/json';
import type { HostEvent } from '../model';
import { misnamed, schemaProblem, SPECIFIC, specificOutput, strayKeys, TOP_LEVEL, worded } from '../answer/fields';
import { excerpt, findBuriedAnswer, parseObject, resemblesAnswer, type JsonObject } from '../answer/stdout';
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
import { claudeEvents } from './events';

const MAX_CONTEXT_LENGTH = 10_000;

/** A block here means "keep working", so a broken hook must not cause one. */
const STOP_EVENTS = ['Stop', 'SubagentStop', 'TaskCompleted', 'TeammateIdle'];

/** Where ending the turn also keeps the event's own action from happening. */
const PREVENTED_BY_ENDING = ['UserPromptSubmit', 'UserPromptExpansion', 'PostToolBatch'];

/** The hook does the work itself, so its failure is the action's, and a decision means nothing. */
const IN_PLACE_OF_GIT = ['WorktreeCreate', 'WorktreeRemove'];

/** Their schema takes context, and nothing passes it on. */
const DROPS_CONTEXT = ['Setup', 'Notification'];

/** At a stop, Claude Code takes exit 2 with these words and no stdout for a missing script. */
const MISSING_SCRIPT = /no such file|can't open/i;

const lastLine = (text: string): string => text.slice(text.trimEnd().lastIndexOf('\n') + 1).trim();

/** The texts without which a tool refuses its input. */
const REQUIRED_INPUT = new Map(
  Object.entries({
    Bash: ['command'],
    PowerShell: ['command'],
    Read: ['file_path'],
    Write: ['file_path', 'content'],
    Edit: ['file_path', 'old_string', 'new_string'],
    NotebookEdit: ['notebook_path', 'new_source'],
    Glob: ['pattern'],
    Grep: ['pattern'],
    WebFetch: ['url', 'prompt'],
    WebSearch: ['query'],
    Skill: ['skill'],
    Agent: ['description', 'prompt'],
  }),
);

function addContext(verdict: Verdict, context: string): void {
  verdict.toModel.push(context);
  if (context.length <= MAX_CONTEXT_LENGTH) return;
  const note = 'The context is over 10,000 characters, so the model gets a preview and the path of a file.';
  remark(verdict, { kind: 'long-context', note });
}

function readPlainText(verdict: Verdict, event: HostEvent, { type }: Answerer, answer: Answer): void {
  const text = answer.stdout.trim();
  const buried = findBuriedAnswer(text);
  const isLog = !resemblesAnswer(text) && text.includes('\n') && text.split('\n').every(parseObject);
  if (type === 'http' || (text.startsWith('{') && text.endsWith('}') && !isLog)) {
    const note = `Claude Code rejects the output, which is not one valid JSON object: ${excerpt(text)}.`;
    return fault(verdict, 'failed', buried?.summary ?? 'Ignored: the output is not valid JSON', {
      kind: 'invalid-json',
      note: buried?.note ?? note,
    });
  }
  if (buried) {
    fault(verdict, 'ignored', buried.summary, { kind: 'invalid-json', note: buried.note });
  } else if (resemblesAnswer(text)) {
    const note = `The output is not one valid JSON object, so it counts as plain text: ${excerpt(text)}.`;
    fault(verdict, 'ignored', 'Ignored: the output is not valid JSON', { kind: 'invalid-json', note });
  }
  if (answer.exitCode !== 0) return;
  if (event.plainStdout === 'context') addContext(verdict, text);
  // It joins the instructions for the summary.
  else if (event.name === 'PreCompact') verdict.toModel.push(text);
  else if (event.plainStdout === 'result') verdict.summary ||= `Proceeds: the result is ${excerpt(lastLine(text))}`;
  else remark(verdict, unreadStdout(event));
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
  const otherEvent = name === event.name ? undefined : misnamed(event, name);
  // A top-level block is read before the event's name is compared.
  const problem = schemaProblem(claudeAnswers, event, json) ?? (json.decision === 'block' ? undefined : otherEvent);
  if (problem) {
    reject(verdict, event, worded(problem, 'Claude Code rejects the whole output, because'));
    return {};
  }
  if (otherEvent) {
    fault(verdict, 'ignored', '', worded(otherEvent, 'hookSpecificOutput has no effect, because'));
    return { ...json, hookSpecificOutput: undefined };
  }
  for (const stray of strayKeys(claudeAnswers, event, json)) {
    fault(verdict, 'ignored', '', worded(stray, 'A field is ignored without a word:'));
  }
  const known = Object.entries(specificOutput(json)).filter(([key]) => event.answerFields.includes(key));
  return { ...json, hookSpecificOutput: Object.fromEntries(known) };
}

function decide(verdict: Verdict, event: HostEvent, json: JsonObject, answer: Answer): void {
  const { permissionDecision, permissionDecisionReason, decision, action } = specificOutput(json);
  const reason = asText(permissionDecisionReason) || asText(json.reason);
  if (permissionDecision === 'deny') return refuse(verdict, event, 'a deny decision', reason || 'Blocked by hook');
  if (json.decision === 'block' && !IN_PLACE_OF_GIT.includes(event.name))
    return refuse(verdict, event, 'a block decision', reason || 'Blocked by hook');
  if (action === 'decline' || action === 'cancel') return refuse(verdict, event, `the action "${action}"`, '');
  if (isRecord(decision)) return settlePermission(verdict, decision);
  if (answer.exitCode === 2) {
    if (STOP_EVENTS.includes(event.name) && !answer.stdout.trim() && MISSING_SCRIPT.test(answer.stderr)) {
      const note = `On ${event.name}, exit 2 does not block when stderr says "No such file" or "can't open". Print {"decision": "block", "reason": "…"} instead.`;
      verdict.toUser.push(answer.stderr.trim());
      return fault(verdict, 'failed', 'Not blocked: Claude Code takes the script for missing', {
        kind: 'cannot-block',
        note,
      });
    }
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
    verdict.approves = true;
    verdict.summary = 'Allowed: the permission prompt is skipped';
    verdict.notes.push('Deny and ask rules in the settings still apply.');
  }
}

function replaceInput(verdict: Verdict, { tool = '' }: Answerer, input: JsonObject): void {
  const lacking = (REQUIRED_INPUT.get(tool) ?? []).filter((field) => typeof input[field] !== 'string');
  if (lacking.length > 0) return failCall(verdict, tool, lacking);
  verdict.updatedInput = input;
  verdict.notes.push('updatedInput replaces the whole input. Permission rules see only the new one.');
}

function requireResult(verdict: Verdict, event: HostEvent, json: JsonObject, { stdout, exists }: Answer): void {
  const path = parseObject(stdout) ? asText(specificOutput(json).worktreePath) : lastLine(stdout);
  if (path && (exists?.(path) ?? true)) return;
  const note = `A ${event.name} hook takes git's place: it must create the worktree and print its path last.`;
  const cause = path ? `${excerpt(path)} does not exist` : 'the hook printed no path';
  Object.assign(verdict, { outcome: 'blocked', summary: '' });
  fault(verdict, 'failed', `No worktree is created: ${cause}`, { kind: 'no-result', note });
}

function applyEffects(verdict: Verdict, event: HostEvent, hook: Answerer, json: JsonObject): void {
  const { additionalContext, updatedInput, ...others } = specificOutput(json);
  if (typeof json.systemMessage === 'string') verdict.toUser.push(json.systemMessage);
  if (additionalContext && DROPS_CONTEXT.includes(event.name)) {
    const note = `Claude Code accepts additionalContext on ${event.name}, but the model never gets it.`;
    fault(verdict, 'ignored', '', { kind: 'unknown-field', field: 'additionalContext', note });
  } else if (typeof additionalContext === 'string' && additionalContext) {
    addContext(verdict, additionalContext);
    if (STOP_EVENTS.includes(event.name) && verdict.outcome === 'proceed') {
      verdict.outcome = 'blocked';
      verdict.summary = `Keeps working: context on ${event.name} starts another round`;
    }
  }
  if (isRecord(updatedInput) && verdict.outcome !== 'blocked') replaceInput(verdict, hook, updatedInput);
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
    fault(verdict, 'ignored', 'Not blocked: the tool still runs, then the turn ends', {
      kind: 'cannot-block',
      field: 'continue',
      note,
    });
  } else if (event.phase === 'tool') {
    verdict.notes.push('"continue": false ends the turn.');
  } else {
    verdict.endsTurn = false;
    fault(verdict, 'ignored', '', {
      kind: 'cannot-block',
      field: 'continue',
      note: `"continue": false does not stop ${event.name}.`,
    });
  }
}

function interpret(event: HostEvent, hook: Answerer, answer: Answer): Verdict {
  const verdict = emptyVerdict();
  const { exitCode, stderr } = answer;
  const crashed = exitCode !== 0 && exitCode !== 2;
  if (crashed) failToFinish(verdict, event, answer);
  const json = exitCode === null ? {} : acceptedJson(verdict, event, hook, answer);
  decide(verdict, event, json, answer);

  if (verdict.health === 'failed' && blocksOnFailure(hook) && verdict.outcome !== 'blocked') {
    if (STOP_EVENTS.includes(event.name)) verdict.notes.push(`"onFailure" has no effect on ${event.name}.`);
    else if (event.name === 'PermissionRequest') settlePermission(verdict, { behavior: 'deny' });
    else refuse(verdict, event, '"onFailure": "block"', stderr.trim() || 'The hook failed.');
    return verdict;
  }
  if (verdict.health === 'failed' && IN_PLACE_OF_GIT.includes(event.name))
    refuse(verdict, event, 'the failure', stderr.trim());
  if (event.plainStdout === 'result' && verdict.outcome !== 'blocked') requireResult(verdict, event, json, answer);
  applyEffects(verdict, event, hook, json);
  if (crashed && verdict.outcome !== 'proceed') verdict.notes.push('JSON on stdout counts whatever the exit code.');
  else if (crashed && stderr.trim()) verdict.toUser.push(stderr.trim());
  if (exitCode === 0 && stderr.trim()) {
    const note = 'On exit 0, stderr reaches neither the model nor the user. Use additionalContext or systemMessage.';
    remark(verdict, { kind: 'unread-stderr', note });
  }
  return verdict;
}

export const claudeAnswers: AnswerRules = {
  events: claudeEvents,
  topLevel: { ...TOP_LEVEL, terminalSequence: 'string' },
  specific: SPECIFIC,
  interpret,
  wakes: ({ fields }, { exitCode }) => fields?.asyncRewake === true && exitCode === 2,
  severalRefusals: 'Several hooks refuse. The reason of the last one to finish counts.',
};
