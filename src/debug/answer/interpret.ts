import { eventOf } from '../../../hosts/hosts';
import type { HookEntry } from '../../manifests/manifest';
import { interpretClaude } from './claude';
import { interpretCodex } from './codex';
import { launchFault } from './launch-faults';
import { emptyVerdict, fault, type Answer, type Answerer, type Verdict } from './verdict';

export function answererOf(hook: HookEntry): Answerer {
  const { host } = hook.source;
  return {
    host,
    event: hook.event,
    type: hook.type,
    async: hook.async && hook.type === 'command',
    rewakes: host === 'claude' && hook.fields.asyncRewake === true,
    blocksOnFailure: hook.fields.onFailure === 'block',
  };
}

/** The host has moved on before a background hook answers, so only its context and messages arrive. */
function inBackground(waited: Verdict, hook: Answerer, answer: Answer): Verdict {
  const verdict = emptyVerdict();
  if (hook.rewakes && answer.exitCode === 2) {
    return { ...verdict, summary: 'Wakes the agent: exit 2 starts a turn', toModel: [answer.stderr.trim()] };
  }
  if (waited.outcome !== 'proceed' || waited.updatedInput || answer.exitCode === 2) {
    const note = 'The host does not wait for an async hook, so its decision has no effect. Remove "async" to decide.';
    fault(verdict, 'ignored', 'Not blocked: the hook is async', note);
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
export function interpretAnswer(hook: Answerer, answer: Answer): Verdict {
  const event = eventOf(hook.host, hook.event);
  if (!event) return { ...emptyVerdict(), summary: `Hookwright does not know the event ${hook.event}` };
  const interpret = hook.host === 'claude' ? interpretClaude : interpretCodex;
  const waited = interpret(event, { ...hook, blocksOnFailure: hook.blocksOnFailure && !hook.async }, answer);
  const verdict = hook.async ? inBackground(waited, hook, answer) : waited;
  const cause = launchFault(answer);
  if (cause) return { ...verdict, health: 'failed', notes: [cause, ...verdict.notes] };
  return { ...verdict, summary: verdict.summary || quietSummary(verdict) };
}
