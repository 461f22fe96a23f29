import type { Span } from '../../../hooks-runtime/shell/shell.bundle';
import { eventOf } from '../../hosts/hosts';
import { codeOf, mayServeOtherEvents, placeIn, rangeIn, type Code } from '../reading/code';
import { onCommands, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

/** Where the fault is, and the rest of a sentence that starts with the code's name. */
type Fault = [found: Span, text: string];

function faultIn(code: Code, { hook, hostName }: Subject): Fault | undefined {
  const { text, specificOutput, specificField, eventName, decisionDeny, ask, loadsOtherCode } = code.facts;
  const [output, field, named, denial, question] = [
    specificOutput[0],
    specificField[0],
    eventName[0],
    decisionDeny[0],
    ask[0],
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
  if (text.includes('hookSpecificOutput')) return undefined;
  if (field && /["']/.test(text.slice(field.start, field.end))) {
    const span = { start: field.start, end: field.start + field.value.length };
    return [
      span,
      `puts ${field.value} at the top of its answer, where ${hostName} does not act on it. Move it into "hookSpecificOutput", beside ${right}.`,
    ];
  }
  return (
    denial && [
      denial,
      `answers with the decision "deny", which ${hostName} rejects, so the action goes ahead. The value that blocks is "block".`,
    ]
  );
}

export const invalidAnswer: Rule = {
  id: 'invalid-answer',
  category: 'Intent',
  severity: 'warning',
  summary: 'The JSON that a hook prints is one that the host rejects',
  description: `A rejected answer fails open. This is the denial that both hosts accept:

\`\`\`json
{ "hookSpecificOutput": { "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "why" } }
\`\`\`

Reported: a missing or wrong \`hookEventName\`, \`permissionDecision\` or \`additionalContext\` outside \`hookSpecificOutput\`, \`"decision": "deny"\`, and under Codex \`"ask"\` and plain text on \`Stop\`.`,
  checkHook: onCommands(function* (subject) {
    const pieces = codeOf(subject);
    for (const code of subject.event ? pieces : []) {
      const fault = faultIn(code, subject);
      // One piece may wrap what another prints.
      const isWrapped = pieces.some((other) => other !== code && other.facts.text.includes('hookSpecificOutput'));
      if (!fault || isWrapped || mayServeOtherEvents(code, subject)) continue;
      yield { range: rangeIn(subject, code, fault[0]), message: `${placeIn(code, fault[0])} ${fault[1]}` };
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
