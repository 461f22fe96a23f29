// What every gate has in common: the prompt's epoch, the user's override, and a bound on repeats.
import { errorMessage } from '../../base/errors';
import type { HookEvent } from '../../hosts/event';
import type { Handler, Outcome, RunContext } from '../feature';
import { activeOverride, epochOf, grantOverride, OVERRIDE_PREFIX, promptStore, refusalsOf } from '../../contract/gates';
import { maskSecrets } from '../../base/secrets';
import type { StateStore } from '../../contract/state-store';
import { supports } from '../../hosts/wire';

const REFUSALS_BEFORE_ASKING = 3;
const OVERRIDE = new RegExp(`^\\s*(?:${OVERRIDE_PREFIX}|force-pass-auditors:)[ \\t]*(\\S.{0,200})`, 'i');

export interface Objection {
  rule: string;
  reason: string;
  /** Exactly what to do about it. */
  next: string;
  /** The gate cannot decide, or the decision is the user's. */
  ask?: boolean;
}

/** `passed`: the call was the gate's business and is fine. Undefined: it was not. */
export type GateResult = Objection | 'passed' | undefined;

/** Starts a new epoch on a prompt that a person typed, once however many gates see it. */
export function notePrompt({ prompt, turnId }: HookEvent, session: StateStore): Outcome | undefined {
  const epoch = `${turnId}-${process.pid}`;
  if (!prompt || prompt.machine || epochOf(session) === epoch) return undefined;
  session.remove('prompt');
  promptStore(session).write('epoch.json', { epoch });
  const reason = OVERRIDE.exec(prompt.text)?.[1];
  if (!reason) return undefined;
  grantOverride(session, reason);
  return {
    message: "Hookwright's gates are open for this prompt, for an hour at most.",
    log: { decision: 'override granted', detail: reason },
  };
}

/** How many times in a row the gate has now refused. State that cannot be written must not undo a refusal. */
function countRefusal(session: StateStore, id: string, reason: string): number {
  try {
    promptStore(session).append(`${id}.jsonl`, { reason: maskSecrets(reason, process.env) });
    return refusalsOf(session, id).length;
  } catch {
    return 1;
  }
}

export function respond(id: string, finding: GateResult, event: HookEvent, session: StateStore): Outcome | undefined {
  if (finding === undefined) return undefined;
  const override = activeOverride(session);
  if (finding === 'passed' || override !== undefined) {
    promptStore(session).remove(`${id}.jsonl`);
    return {
      log:
        finding === 'passed'
          ? { decision: 'passed' }
          : { decision: 'overridden', rule: finding.rule, detail: override },
    };
  }
  const log = { rule: finding.rule, detail: finding.reason };
  const text = `Hookwright ${id}: ${finding.reason}\nNext: ${finding.next}`;
  const wayOut = `To open the gates, the user can start a prompt with "${OVERRIDE_PREFIX} <reason>".`;
  const repeats = countRefusal(session, id, finding.reason);
  if (event.stop) return { block: text, log };
  if (!finding.ask && repeats <= REFUSALS_BEFORE_ASKING) return { deny: text, log };
  // Where the host cannot ask, the user has to hear of it another way.
  return {
    ask: `${text}\n${wayOut}`,
    message: supports(event.wire, 'ask') ? undefined : `Hookwright ${id}: ${finding.reason} ${wayOut}`,
    log,
  };
}

export function gate<Own>(
  id: string,
  check: (event: HookEvent, run: RunContext<Own>) => Promise<GateResult>,
): Handler<Own> {
  return async (event, run) => {
    if (event.prompt) return notePrompt(event, run.session);
    const finding = await check(event, run).catch((error: unknown): Objection => ({
      rule: 'undecided',
      reason: `It could not decide. ${errorMessage(error)}`,
      next: 'The user decides.',
      ask: true,
    }));
    return respond(id, finding, event, run.session);
  };
}
