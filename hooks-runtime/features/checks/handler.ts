import { paragraphs } from '../../adapters/adapter';
import type { HookEvent } from '../../../contract/event';
import type { Handler } from '../../../contract/feature';
import { serviceEnvironment, type CheckOptions, type CheckTask } from '../../../contract/findings-service';
import { asText, isRecord } from '../../../base/json';
import { MEGABYTE } from '../../../base/text-file';
import { askByFile } from './ask-by-file';

/** Covers the host's delay in starting this hook, and coarse file times. */
const CLOCK_SLACK_MS = 2000;
const GIT_CHECKOUT =
  /\b(git|gh)\b.{0,200}?\b(checkout|switch|restore|reset|stash|pull|merge|rebase|cherry-pick|revert|bisect|clone|worktree|submodule)\b/;
const GIT_STAGES = /\b(add|stage|commit|apply)\b/;
const BACKGROUND_JOB = /[^&>|]&(?![&>])/;

function taskOf({ host, sessionId, agent, tool, prompt, stop, cwd, payload }: HookEvent): CheckTask | undefined {
  const actor = { session: sessionId, agent: agent?.id, host, tool: tool?.name ?? 'Bash' };
  if (prompt) return { kind: 'prompt', actor, startsTurn: !prompt.machine };
  // Compaction ends with the SubagentStop of an agent that has no type.
  if (stop)
    return host === 'claude' && agent?.type === '' ? undefined : { kind: 'stop', actor, continued: stop.continued };
  if (!tool) return undefined;
  const response = isRecord(tool.response) ? tool.response : {};
  if (tool.command === undefined) {
    const original = response.type === 'create' ? '' : asText(response.originalFile ?? response.original_file);
    const before = original !== undefined && original.length <= MEGABYTE ? original : undefined;
    return { kind: 'edit', actor, files: tool.edits.map(({ path }) => ({ path, before })) };
  }
  const duration = payload.duration_ms;
  return {
    kind: 'shell',
    actor,
    cwd,
    since: typeof duration === 'number' ? Date.now() - process.uptime() * 1000 - duration - CLOCK_SLACK_MS : 0,
    lingers: Boolean(tool.input.run_in_background || response.backgroundTaskId) || BACKGROUND_JOB.test(tool.command),
    checksOut: GIT_CHECKOUT.test(tool.command) ? (GIT_STAGES.test(tool.command) ? 'and-stages' : 'only') : undefined,
  };
}

export const handle: Handler<CheckOptions> = async (event, { places, trusted, env, options }) => {
  const task = taskOf(event);
  if (!task) return undefined;
  const request = { places, trusted, env: serviceEnvironment(env), options, task };
  const { findings, skipped, metrics, late } =
    (options.warm ? askByFile(request) : undefined) ??
    (await (await import('../../checkers/service/check-service.bundle')).startAndAsk(request));
  if (!findings && !skipped && !late && !event.stop) return undefined;

  const blocks = options.feedback === 'block' && !event.prompt && event.name !== 'PostToolUseFailure';
  const decision = findings ? undefined : skipped ? 'skipped' : late ? 'deferred' : 'turn checked';
  return {
    block: blocks ? findings : undefined,
    // At a stop, context would cost a turn, which a missing checker is not worth.
    context: paragraphs(blocks ? undefined : findings, event.stop ? undefined : skipped),
    message: skipped,
    log: { decision, detail: findings && `${metrics.findingsTold} reported`, metrics },
  };
};
