import { errorMessage } from '../../../base/errors';
import { paragraphs } from '../../../base/paragraphs';
import { MEGABYTE } from '../../../base/text-file';
import type { CheckerSurvey } from '../../../contract/checker-status';
import type { HookEvent } from '../../../hosts/event';
import { shellTool, supports } from '../../../hosts/wire';
import { serviceEnvironment, type CheckOptions } from '../../checkers/options';
import { askService } from '../../checkers/service/client';
import { serviceFolder, type AgentTask, type CheckReply, type CheckRequest } from '../../checkers/protocol';
import { addressedToUser } from '../../../contract/skip-reason';
import type { Handler, RunContext } from '../../feature';

function taskOf({ wire, moment, sessionId, agent, tool, prompt, stop, cwd }: HookEvent): AgentTask | undefined {
  // What changed with no tool to show for it was a command's doing.
  const actor = { session: sessionId, agent: agent?.id, host: wire.id, tool: tool?.name ?? shellTool(wire) };
  if (prompt) return { kind: 'prompt', actor, startsTurn: !prompt.machine };
  if (moment === 'subagent-start') return agent && !agent.internal ? { kind: 'subagent-start', actor } : undefined;
  if (stop) {
    const missedCommands = !supports(wire, 'tool-failure');
    return agent?.internal ? undefined : { kind: 'stop', actor, continued: stop.continued, missedCommands };
  }
  if (!tool) return undefined;
  const { command, edits, powershell, result } = tool;
  if (command !== undefined) {
    return {
      kind: 'shell',
      actor,
      command,
      cwd,
      isPosix: !powershell,
      durationMs: result?.ms,
      background: result?.background,
    };
  }
  const files = edits.map(({ path, before, whole }) => ({
    path,
    whole,
    before: (before?.length ?? 0) <= MEGABYTE ? before : undefined,
  }));
  return { kind: 'edit', actor, files };
}

async function ask(request: CheckRequest): Promise<CheckReply> {
  const pillow = new Int32Array(new SharedArrayBuffer(4));
  try {
    const launch = { project: request.places.project, folder: serviceFolder(request.places), env: request.env };
    return await askService(launch.folder, request, {
      start: async (frozen) =>
        (await import('../../checkers/service/check-service.bundle')).startService(launch, frozen),
      nap: (ms) => Atomics.wait(pillow, 0, 0, ms),
    });
  } catch (error) {
    const skipped = `Hookwright skipped the checks: ${errorMessage(error)}`;
    return { skipped, late: false, metrics: { findingsTold: 0, findingsOpen: 0 } };
  }
}

/** For Doctor: which checkers this project would get. */
export async function survey({
  options,
  places,
  env,
  trusted,
}: Omit<RunContext<CheckOptions>, 'earlier' | 'optionsOf'>): Promise<CheckerSurvey> {
  return (await import('../../checkers/service/check-service.bundle')).surveyCheckers(
    { options, places, env },
    trusted,
  );
}

export const handle: Handler<CheckOptions> = async (event, { places, trusted, env, options }) => {
  const task = taskOf(event);
  if (!task) return undefined;
  const at = Date.now() - process.uptime() * 1000;
  const { findings, skipped, notice, metrics, late } = await ask({
    places,
    trusted,
    env: serviceEnvironment(env, options),
    options,
    task,
    at,
  });
  if (task.kind === 'subagent-start' || (!findings && !skipped && !notice && !late && !event.stop)) return undefined;

  const blocks = options.feedback === 'block' && !event.prompt && event.moment !== 'tool-failure';
  const decision = findings ? undefined : skipped || notice ? 'skipped' : late ? 'deferred' : 'turn checked';
  return {
    block: blocks ? findings : undefined,
    // At a stop, context would cost a turn, which a missing checker is not worth.
    context: paragraphs(blocks ? undefined : findings, event.stop ? undefined : skipped),
    message: paragraphs(skipped && addressedToUser(skipped), notice),
    log: { decision, detail: findings && `${metrics.findingsTold} reported`, metrics },
  };
};
