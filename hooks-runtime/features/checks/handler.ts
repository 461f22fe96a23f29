import { paragraphs } from '../../../base/paragraphs';
import type { HookEvent } from '../../../hosts/event';
import type { Handler } from '../../feature';
import { serviceEnvironment, type CheckOptions, type CheckTask } from '../../../contract/findings-service';
import { MEGABYTE } from '../../../base/text-file';
import { askByFile } from './ask-by-file';
import { shellTool } from '../../../hosts/wire';

/** Covers the host's delay in starting this hook, and coarse file times. */
const CLOCK_SLACK_MS = 2000;
const GIT_CHECKOUT =
  /\b(git|gh)\b.{0,200}?\b(checkout|switch|restore|reset|stash|pull|merge|rebase|cherry-pick|revert|bisect|clone|worktree|submodule)\b/;
const GIT_STAGES = /\b(add|stage|commit|apply)\b/;
const BACKGROUND_JOB = /[^&>|]&(?![&>])/;

function taskOf({ wire, sessionId, agent, tool, prompt, stop, cwd }: HookEvent): CheckTask | undefined {
  // What changed with no tool to show for it was a command's doing.
  const actor = { session: sessionId, agent: agent?.id, host: wire.id, tool: tool?.name ?? shellTool(wire) };
  if (prompt) return { kind: 'prompt', actor, startsTurn: !prompt.machine };
  if (stop) return agent?.internal ? undefined : { kind: 'stop', actor, continued: stop.continued };
  if (!tool) return undefined;
  if (tool.command === undefined) {
    const files = tool.edits.map(({ path, before }) => ({
      path,
      before: (before?.length ?? 0) <= MEGABYTE ? before : undefined,
    }));
    return { kind: 'edit', actor, files };
  }
  const duration = tool.result?.ms;
  return {
    kind: 'shell',
    actor,
    cwd,
    since: typeof duration === 'number' ? Date.now() - process.uptime() * 1000 - duration - CLOCK_SLACK_MS : 0,
    lingers: tool.result?.background || BACKGROUND_JOB.test(tool.command),
    checksOut: GIT_CHECKOUT.test(tool.command) ? (GIT_STAGES.test(tool.command) ? 'and-stages' : 'only') : undefined,
  };
}

export const handle: Handler<CheckOptions> = async (event, { places, trusted, env, options }) => {
  const task = taskOf(event);
  if (!task) return undefined;
  const request = { places, trusted, env: serviceEnvironment(env, options), options, task };
  const { findings, skipped, metrics, late } =
    (options.warm ? askByFile(request) : undefined) ??
    (await (await import('../../checkers/service/check-service.bundle')).startAndAsk(request));
  if (!findings && !skipped && !late && !event.stop) return undefined;

  const blocks = options.feedback === 'block' && !event.prompt && event.moment !== 'tool-failure';
  const decision = findings ? undefined : skipped ? 'skipped' : late ? 'deferred' : 'turn checked';
  return {
    block: blocks ? findings : undefined,
    // At a stop, context would cost a turn, which a missing checker is not worth.
    context: paragraphs(blocks ? undefined : findings, event.stop ? undefined : skipped),
    message: skipped,
    log: { decision, detail: findings && `${metrics.findingsTold} reported`, metrics },
  };
};
