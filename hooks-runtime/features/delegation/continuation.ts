// An agent often stops right after its plan is approved. These two send it on, once.
import * as z from 'zod/mini';
import type { Outcome } from '../../feature';
import type { StateStore } from '../../../contract/state-store';

export const CONTINUATION_FILE = 'workflow_continuation_needed.json';
export const APPROVED_PLAN_FILE = 'approved_execution_plan.json';
const MAX_PLAN_LENGTH = 4000;

export function afterPlanApproval(session: StateStore, route: string): Outcome {
  session.write(CONTINUATION_FILE, { reason: 'A plan was approved', action: 'execute' });
  return {
    context: `The plan is approved. Execute it now through ${route}, without planning again. To keep a JSON copy of it for this turn, write ${session.path(APPROVED_PLAN_FILE)}.`,
    log: { rule: 'plan-approved' },
  };
}

/** The reason to go on, when no work has followed the approval. */
export function takeContinuation(session: StateStore, alreadyContinued: boolean): string | undefined {
  const signal = session.read(CONTINUATION_FILE, z.object({ reason: z.string(), action: z.string() }));
  session.remove(CONTINUATION_FILE);
  if (!signal || alreadyContinued) return undefined;
  const lead = 'The plan was approved, but no work has started. Execute it now, without planning again.';
  const plan = session.read(APPROVED_PLAN_FILE, z.unknown());
  if (plan === undefined) return `${lead} Follow the task list.`;
  const text = JSON.stringify(plan);
  const rest = text.length > MAX_PLAN_LENGTH ? `… (all of it is in ${session.path(APPROVED_PLAN_FILE)})` : '';
  return `${lead} The plan: ${text.slice(0, MAX_PLAN_LENGTH)}${rest}`;
}
