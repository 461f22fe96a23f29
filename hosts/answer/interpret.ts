import { launchFault } from './launch-faults';
import { emptyVerdict, fault, type Answer, type Answerer, type AnswerRules, type Verdict } from './verdict';

/** The host has moved on before a background hook answers, so only its context and messages arrive. */
function inBackground(waited: Verdict, wakes: boolean, answer: Answer): Verdict {
  const verdict = emptyVerdict();
  if (wakes) {
    return { ...verdict, summary: 'Wakes the agent: exit 2 starts a turn', toModel: [answer.stderr.trim()] };
  }
  if (waited.outcome !== 'proceed' || waited.updatedInput || answer.exitCode === 2) {
    const note = 'The host does not wait for an async hook, so its decision has no effect. Remove "async" to decide.';
    fault(verdict, 'ignored', 'Not blocked: the hook is async', { kind: 'async', note });
    return verdict;
  }
  const timing = 'The hook is async: its output joins a later request, and is lost if the session ends first.';
  return { ...waited, notes: [...waited.notes, timing] };
}

function quietSummary(verdict: Verdict): string {
  if (verdict.updatedInput) return 'Proceeds with changed input';
  if (verdict.toModel.length > 0) return 'Proceeds, with context for the model';
  if (verdict.toUser.length > 0) return 'Proceeds, with a message for the user';
  return verdict.health === 'ok' ? 'Proceeds: the hook has no objection' : 'Ignored: the JSON has no effect here';
}

/** What the host does with a hook's answer, in plain words. Pure. */
export function interpretAnswer(rules: AnswerRules, hook: Answerer, answer: Answer): Verdict {
  const event = rules.events.find(({ name }) => name === hook.event);
  if (!event) return { ...emptyVerdict(), summary: `Hookwright does not know the event ${hook.event}` };
  const waited = rules.interpret(event, hook, answer);
  const verdict = hook.async ? inBackground(waited, rules.wakes?.(hook, answer) ?? false, answer) : waited;
  const cause = launchFault(answer, verdict.outcome === 'blocked');
  if (cause) return { ...verdict, health: 'failed', notes: [cause, ...verdict.notes] };
  return { ...verdict, summary: verdict.summary || quietSummary(verdict) };
}
