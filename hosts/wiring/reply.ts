// The form of answer that Claude Code began, and that other hosts follow.
import type { HookEvent, Outcome } from '../event';

/** Hosts cut context near 10,000 characters. */
const MAX_CONTEXT = 9500;

/** Undefined when there is nothing to say. `toolOutput` replaces the response of the tool. */
export function replyJson(
  event: HookEvent,
  { context, message, ask, deny, block }: Outcome,
  toolOutput?: object,
): object | undefined {
  const permission = event.moment === 'before-tool' ? (deny ?? ask) : undefined;
  const specific = {
    ...(permission && { permissionDecision: deny ? 'deny' : 'ask', permissionDecisionReason: permission }),
    ...(context && {
      additionalContext: context.length > MAX_CONTEXT ? `${context.slice(0, MAX_CONTEXT)}\n[cut]` : context,
    }),
    ...(toolOutput && { updatedToolOutput: toolOutput }),
  };
  const json = {
    ...(message && { systemMessage: message }),
    ...(block && { decision: 'block', reason: block }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: event.name, ...specific } }),
  };
  return Object.keys(json).length > 0 ? json : undefined;
}
