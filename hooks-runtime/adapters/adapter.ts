import type { FileEdit, HookEvent } from '../../contract/event';
import type { Outcome } from '../../contract/feature';

export interface Answer {
  json?: object;
  /** Sent on stderr with exit code 2. */
  wake?: string;
}

/** What is particular to a host. Their payloads agree in the rest. */
export interface Adapter {
  projectFolder(env: NodeJS.ProcessEnv, cwd: string): string;
  edits(tool: string, input: Record<string, unknown>, cwd: string): FileEdit[];
  answer(event: HookEvent, outcome: Outcome): Answer;
}

/** Both hosts cut context near 10,000 characters. */
const MAX_CONTEXT = 9500;

export const paragraphs = (...texts: (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join('\n\n') || undefined;

/** The answer's JSON, which has the same form on both hosts. Undefined when there is nothing to say. */
export function answerJson(
  event: HookEvent,
  { context, message, ask, deny, block, output }: Outcome,
): object | undefined {
  const permission = event.name === 'PreToolUse' ? (deny ?? ask) : undefined;
  const specific = {
    ...(permission && { permissionDecision: deny ? 'deny' : 'ask', permissionDecisionReason: permission }),
    ...(context && {
      additionalContext: context.length > MAX_CONTEXT ? `${context.slice(0, MAX_CONTEXT)}\n[cut]` : context,
    }),
    ...(output !== undefined && { updatedToolOutput: output }),
  };
  const json = {
    ...(message && { systemMessage: message }),
    ...(block && { decision: 'block', reason: block }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: event.name, ...specific } }),
  };
  return Object.keys(json).length > 0 ? json : undefined;
}
