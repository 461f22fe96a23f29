import type { Span } from '../../../base/shell/shell.bundle';
import { eventOf } from '../../../hosts/hosts';
import { blockingIn, codeOf, mayServeOtherEvents, placeIn, rangeIn, type Code } from '../reading/code';
import type { Mention } from '../reading/facts';
import { inShellCode, shellRangeIn, spanOf } from '../reading/shell-code';
import { onCommands, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

const REFUSES = /deny|reject/;

/** Where the fault is, and the rest of a sentence that starts with the code's name. */
type Fault = [found: Span, text: string];

/** A script may use such words for its own ends, as in a log, or keep another agent's answer beside this host's. */
function rejectedDecisionIn(code: Code): Mention | undefined {
  const { text, unknownDecision, block } = code.facts;
  const lineOf = ({ start, end }: Span): string =>
    `${/.{0,200}$/.exec(text.slice(Math.max(0, start - 200), start))?.[0]}${/^.*/.exec(text.slice(end, end + 200))?.[0]}`;
  const answers = unknownDecision
    .slice(0, 20)
    .filter((each) => !/>>|\btee\b|\blog(ger)?[_.(]/.test(lineOf(each).replace('console.log', '')));
  const denial = block.length === 0 ? answers.find(({ value }) => REFUSES.test(value)) : undefined;
  if (denial || unknownDecision.some(({ value }) => REFUSES.test(value))) return denial;
  return answers.find((each) => /\b(echo|print|console\.log)\b/.test(lineOf(each)));
}

function faultIn(code: Code, { hook, hostName }: Subject): Fault | undefined {
  const { text, specificOutput, specificField, eventName, unknownPermission, ask, halt, loadsOtherCode } = code.facts;
  const [[output], [field], [named], [question], [permission]] = [
    specificOutput,
    specificField,
    eventName,
    ask,
    unknownPermission,
  ];
  const right = `"hookEventName": "${hook.event}"`;
  if (hook.source.host === 'codex' && question) {
    return [question, 'answers "ask", which Codex counts as a failed hook, so the tool runs unasked. Answer "deny".'];
  }
  if (loadsOtherCode) return undefined;
  if (output && !text.includes('hookEventName')) {
    return [
      output,
      `answers with hookSpecificOutput but no hookEventName, so ${hostName} rejects the answer and the action goes ahead. Add ${right}.`,
    ];
  }
  if (named && eventName.every(({ value }) => value !== hook.event && eventOf(hook.source.host, value))) {
    return [
      named,
      `answers as ${named.value}, but runs on ${hook.event}, so ${hostName} rejects the answer. Write ${right}.`,
    ];
  }
  if (permission) {
    return [
      permission,
      `answers with the permissionDecision "${permission.value}", which ${hostName} rejects, so it has no effect. Write "${permission.value === 'approve' ? 'allow' : 'deny'}".`,
    ];
  }
  if (text.includes('hookSpecificOutput')) return undefined;
  if (field && /["']/.test(text.slice(field.start, field.end))) {
    const span = { start: field.start, end: field.start + field.value.length };
    return [
      span,
      `puts ${field.value} at the top of its answer, where ${hostName} does not act on it. Move it into "hookSpecificOutput", beside ${right}.`,
    ];
  }
  const decision = rejectedDecisionIn(code);
  if (decision) {
    const remedy = REFUSES.test(decision.value)
      ? 'so the action goes ahead. The value that blocks is "block".'
      : 'and shows as a hook error. To let the action go on, print nothing.';
    return [decision, `answers with the decision "${decision.value}", which ${hostName} rejects, ${remedy}`];
  }
  if (hook.event !== 'PreToolUse' || !halt[0] || blockingIn(code)) return undefined;
  return [
    halt[0],
    'answers "continue": false, and the tool still runs. Deny the call with "permissionDecision", or exit 2.',
  ];
}

/** Plain text that is always printed, before an answer. */
const textBeforeAnswer = inShellCode(/deny|block/, ({ commands, tree }): Span[] => {
  const prints = commands.filter(
    ({ name, redirects, substituted, pipeline, parent }) =>
      (name === 'echo' || name === 'printf') &&
      redirects.length === 0 &&
      !substituted &&
      pipeline.length === 1 &&
      !parent,
  );
  const [first] = prints;
  const isAlways = tree?.commands.some(({ command }) => command.type === 'Command' && command.pos === first?.start);
  const isText = /^[^{[$%\s-]/.test(first?.args[0]?.approximate ?? '');
  const isRedirected = commands.some(({ words }) => words[0]?.value === 'exec');
  return first && isAlways && isText && !isRedirected ? [spanOf(first)] : [];
});

export const invalidAnswer: Rule = {
  id: 'invalid-answer',
  category: 'Intent',
  severity: 'warning',
  summary: 'The JSON that a hook prints is one that the host rejects',
  description: `A rejected answer fails open. This is the denial that both hosts accept:

\`\`\`json
{ "hookSpecificOutput": { "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "why" } }
\`\`\`

Reported: a missing or wrong \`hookEventName\`, \`permissionDecision\` or \`additionalContext\` outside \`hookSpecificOutput\`, a value that \`decision\` or \`permissionDecision\` does not take, text that is printed before a denial, \`"continue": false\` as a denial, and under Codex \`"ask"\` and plain text on \`Stop\`.`,
  checkHook: onCommands(function* (subject) {
    const pieces = codeOf(subject);
    for (const code of subject.event ? pieces : []) {
      const fault = faultIn(code, subject);
      // One piece may wrap what another prints.
      const isWrapped = pieces.some((other) => other !== code && other.facts.text.includes('hookSpecificOutput'));
      if (!fault || isWrapped || mayServeOtherEvents(code, subject)) continue;
      yield { range: rangeIn(subject, code, fault[0]), message: `${placeIn(code, fault[0])} ${fault[1]}` };
    }
    for (const [code, echo] of textBeforeAnswer(subject)) {
      const { deny, block, exits } = code.facts;
      const isDenying =
        [...deny, ...block].some(({ start }) => start > echo.end) && !exits.some((exit) => exit.code === 2);
      if (!isDenying || faultIn(code, subject) || mayServeOtherEvents(code, subject)) continue;
      yield {
        range: shellRangeIn(subject, code, echo),
        message: `${placeIn(code, echo)} prints text before its JSON answer, so ${subject.hostName} ignores the answer and the action goes ahead. Add >&2 to that line.`,
      };
    }
    const [only, another] = subject.command.commands;
    if (subject.event?.plainStdout !== 'fails' || another || only?.name !== 'echo' || only.redirects.length > 0) return;
    if (!/^[^{$]/.test(only.args[0]?.approximate ?? '')) return;
    yield {
      range: subject.rangeOf(only),
      message: `On ${subject.hook.event}, ${subject.hostName} counts a hook that prints plain text as failed. Print {"systemMessage": "…"}, or nothing.`,
    };
  }),
};
