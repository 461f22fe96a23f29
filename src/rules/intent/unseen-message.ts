import { onceFor } from '../../../base/memo';
import { interpretPartialAnswer } from '../../../hosts/answer/partial';
import { hosts } from '../../../hosts/hosts';
import { ownPrints, printedText, type Answer } from '../../scripts/answers';
import { keyOf, textAt } from '../../scripts/source';
import type { Ending, Print } from '../../scripts/summary';
import { isUtility } from '../../scripts/utilities';
import { stringOf } from '../../scripts/values';
import type { Behaviour } from '../reading/behaviour';
import { ordinaryAnswers } from '../reading/intentions';
import { onCommands, type Subject } from '../reading/subject';
import { readsAsAdvice, readsAsObservation, readsAsTrouble } from '../reading/wording';
import type { Fix, Rule } from '../rule';

/** The payload's fields that hold the agent's work, unlike those that tell why the event fired. */
const WORK = /^(tool|prompt|command|last_|error)/;

/** A hook that does nothing but test the agent's work and print means all that it says. */
const onlyComments = ({ hasMatched, effects }: Ending): boolean =>
  hasMatched &&
  effects.some(
    (effect) => effect.kind === 'read' && effect.field[0] !== 'tool_name' && WORK.test(effect.field.join()),
  ) &&
  !effects.some(
    (effect) =>
      effect.kind === 'write' || effect.kind === 'download' || (effect.kind === 'start' && !isUtility(effect.program)),
  );

/** The print that is most likely meant for a reader. */
function messageIn(prints: Print[], { ending, stdout }: Answer): { print: Print; isMeant: boolean } | undefined {
  // Beside an answer in JSON, a mere statement is the log of that answer.
  const isAboutCall = onlyComments(ending) && !/^\s*\{\s*"(?!continue"|suppressOutput")/.test(stdout);
  const messages = ownPrints(prints)
    .map((print) => ({ print, text: printedText([print]).slice(0, 2000) }))
    .filter(
      ({ text }) =>
        /\p{L}{3}/u.test(text) &&
        (!readsAsTrouble(text) || (isAboutCall && readsAsAdvice(text.replace(/warning/gi, '')))),
    );
  const meant =
    messages.find(({ text }) => readsAsAdvice(text)) ??
    messages.find(({ text }) => isAboutCall && readsAsObservation(text));
  const print = (meant ?? messages[0])?.print;
  return print && { print, isMeant: meant !== undefined };
}

const unreadIn = onceFor((behaviour: Behaviour) =>
  ordinaryAnswers(behaviour).flatMap((answer) => {
    const { ending, faults, effects } = answer;
    if (ending.code !== 0 || ending.isRecovery || ending.isOpaque || effects.length > 0) return [];
    if (faults.some(({ kind }) => kind === 'invalid-json')) return [];
    if (answer.stdout.trimStart().startsWith('{') && /Message|Context/.test(answer.stdout)) return [];
    return faults.flatMap(({ kind }) => {
      const isPlain = kind === 'unread-stdout';
      const message =
        isPlain || kind === 'unread-stderr' ? messageIn(isPlain ? ending.stdout : ending.stderr, answer) : undefined;
      return message ? [{ ...message, isPlain }] : [];
    });
  }),
);

const asContext = ({ hook }: Subject, additionalContext: string): object =>
  hosts[hook.source.host].answersAtTopLevel
    ? { additionalContext }
    : { hookSpecificOutput: { hookEventName: hook.event, additionalContext } };

/** An event may accept context that the model never gets, so the host's own reader is asked. */
function takesContext(subject: Subject): boolean {
  const { hook, event } = subject;
  if (!event?.answerFields.includes('additionalContext')) return false;
  const output = { exitCode: 0, stdout: JSON.stringify(asContext(subject, 'text')), stderr: '' };
  const { faults } = interpretPartialAnswer(
    hosts[hook.source.host].answers,
    { event: hook.event, fields: hook.fields },
    output,
  );
  return !faults.some(({ field }) => field === 'additionalContext');
}

function remedyFor(subject: Subject): string {
  if (hosts[subject.hook.source.host].answersAtTopLevel)
    return takesContext(subject)
      ? 'Print {"additionalContext": "…"} instead.'
      : 'Move it to an event that takes context.';
  return takesContext(subject)
    ? 'Print it as hookSpecificOutput.additionalContext for the agent, or as systemMessage for the user.'
    : 'Print {"systemMessage": "…"} instead.';
}

/** The fix for a fixed text that is all that the script prints there. */
function printingAsAnswer({ value, at }: Print, subject: Subject): Fix[] {
  const { hook, event, behaviour } = subject;
  const text = stringOf(value)?.trim();
  const isAlone = behaviour.endings
    .map(({ stdout, stderr }) => [...ownPrints(stdout), ...ownPrints(stderr)])
    .every((prints) => prints.length === 1 || prints.every((print) => keyOf(print.at) !== keyOf(at)));
  const isSpelledOut = text !== undefined && !/['"\\\n]/.test(text) && textAt(at).includes(text);
  if (!isSpelledOut || !isAlone || !at.source.file || hosts[hook.source.host].answersAtTopLevel) return [];
  const isForAgent = takesContext(subject) && !event?.inputFields.includes('stop_hook_active');
  const json = JSON.stringify(isForAgent ? asContext(subject, text) : { systemMessage: text });
  const statements = { echo: `echo '${json}'`, print: `print('${json}')`, console: `console.log('${json}')` };
  const [, statement] = Object.entries(statements).find(([start]) => /^\w+/.exec(textAt(at))?.[0] === start) ?? [];
  return statement
    ? subject.offer(
        isForAgent ? 'Print it as context for the agent' : 'Print it as a message for the user',
        at,
        statement,
      )
    : [];
}

export const unseenMessage: Rule = {
  id: 'unseen-message',
  category: 'Intent',
  severity: 'warning',
  summary: 'A message is printed where nobody reads it',
  description:
    'After exit code 0, standard error is shown to nobody, and on most events plain standard output does not reach the model. Print `{"systemMessage": "…"}` for the user, or `additionalContext` for the agent. A text that reads like advice is reported, and a line for a log is not. GitHub Copilot does not show the model standard error after exit code 2 either.',
  checkHook: onCommands(function* (subject) {
    for (const { ending, faults, effects } of ordinaryAnswers(subject.behaviour)) {
      const lost = ending.code === 2 && !ending.isRecovery && faults.find(({ kind }) => kind === 'unread-stderr');
      const [print] = ownPrints(ending.stderr);
      if (!lost || !print) continue;
      // A guard that gives no reason still guards.
      yield { ...subject.mark(print.at), severity: effects.includes('block') ? 'hint' : 'warning', message: lost.note };
      return;
    }
    const found = unreadIn(subject.behaviour);
    // One finding a hook: the remedy is the same for all its messages.
    const shown =
      found.find(({ isMeant }) => isMeant) ?? found.find(({ isPlain, print }) => !isPlain && !print.at.source.file);
    if (!shown) return;
    yield {
      ...subject.mark(shown.print.at),
      fixes: printingAsAnswer(shown.print, subject),
      severity: shown.isMeant ? 'warning' : 'hint',
      message: shown.isPlain
        ? `Plain output of a ${subject.hook.event} hook does not reach the model in ${subject.hostName}. ${remedyFor(subject)}`
        : `After exit code 0, standard error reaches neither the model nor the user. ${remedyFor(subject)}`,
    };
  }),
};
