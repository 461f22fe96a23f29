// What the agent hears when it starts a subagent, and when one has finished.
import * as z from 'zod/mini';
import type { ToolCall } from '../../../hosts/event';
import type { Outcome, RunContext } from '../../feature';
import { withoutPlugin } from './commands';
import type { DelegationOptions } from './feature';
import { TEAM_MODE } from './ledger';
import {
  complianceProblem,
  findPhase,
  GRAPH_FILE,
  listIds,
  noteProgress,
  phaseIdIn,
  readGraph,
  shallowPhases,
  type Phase,
  type TaskGraph,
} from './task-graph';
import { GRAPH_PATH } from './texts';

type Run = RunContext<DelegationOptions>;

const BACKGROUND_AGENTS = 'delegation_agents.jsonl';

const typeOf = ({ subagent }: ToolCall): string => withoutPlugin(subagent?.type ?? '');

export function checkCompliance(tool: ToolCall, { options, session, state }: Run): Outcome | undefined {
  if (options.compliance === 'off' || session.has(TEAM_MODE) || typeOf(tool) === 'delegation-orchestrator')
    return undefined;
  const graph = readGraph(state);
  if (!graph && state.has(GRAPH_FILE))
    return { log: { decision: 'skipped', detail: `${GRAPH_PATH} is not a task graph` } };
  const problem = graph && complianceProblem(graph, tool.subagent?.prompt ?? '');
  if (!problem) return undefined;
  const stale =
    problem.rule === 'missing-phase' ? ' If the graph is left over from other work, ask the user to delete it.' : '';
  const text = `Task graph (${GRAPH_PATH}): ${problem.text}${stale}`;
  return {
    [options.compliance === 'deny' ? 'deny' : 'context']: text,
    log: { rule: problem.rule, detail: problem.text },
  };
}

async function depthHint(graph: TaskGraph, { options, session }: Run): Promise<string | undefined> {
  const shallow = shallowPhases(graph, options.minDepth);
  if (shallow.length === 0) return undefined;
  // Progress does not make a new version of the graph.
  const structure = JSON.stringify(graph.waves, (key, value: unknown) =>
    key === 'status' || key === 'followed' ? undefined : value,
  );
  const { createHash } = await import('node:crypto');
  if (!session.child('told').claim(`depth-${createHash('sha256').update(structure).digest('hex')}`)) return undefined;
  const count = shallow.length === 1 ? '1 atomic phase has' : `${shallow.length} atomic phases have`;
  return `Task graph: ${count} a depth under ${options.minDepth} (${listIds(shallow)}). Consider breaking the work down further.`;
}

/** While a graph is unfinished, a verifier too has to fit it. */
function howToVerify(graph: TaskGraph | undefined, phase: Phase | undefined): string {
  const open = graph?.waves.flatMap(({ phases }) => phases).filter(({ status }) => status !== 'completed') ?? [];
  const planned = phase && open.find(({ type }) => type === 'verification');
  if (planned) return `; ${listIds([planned])} will verify the result`;
  const marker = phase && open.length > 0 ? ` and its prompt with "Phase ID: ${phase.phase_id}"` : '';
  return `, then have another subagent verify the result (start its description with "Verify"${marker})`;
}

/** Notes a subagent's end, and gives the line for its parent. */
function finish({ state }: Run, phase: Phase | undefined, verifies: boolean, completed: boolean): string {
  noteProgress(state, phase, completed ? 'completed' : 'failed');
  const inGraph = phase && !phase.followed ? ` and the status of ${phase.phase_id} in the task graph` : '';
  const update = `update the task list${inGraph}`;
  if (!completed) return `A subagent stopped before it was done: ${update}.`;
  return `A subagent has finished: ${update}${verifies ? '' : howToVerify(readGraph(state), phase)}.`;
}

/** After the Agent tool, which returns either when the subagent has finished or as soon as it has started. */
export async function afterAgentCall(tool: ToolCall, run: Run): Promise<Outcome> {
  const graph = readGraph(run.state);
  const phase = graph && findPhase(graph, phaseIdIn(tool.subagent?.prompt ?? ''))?.phase;
  const verifies =
    run.options.verifiers.includes(typeOf(tool)) ||
    phase?.type === 'verification' ||
    /^verif/i.test(tool.subagent?.description ?? '');
  const running = tool.result?.background;
  if (running) {
    run.session.append(BACKGROUND_AGENTS, { id: tool.result?.agentId ?? '', phase: phase?.phase_id, verifies });
    noteProgress(run.state, phase, 'in_progress');
  }
  const depth = graph && (await depthHint(graph, run));
  const context =
    [running ? undefined : finish(run, phase, verifies, true), depth].filter(Boolean).join('\n') || undefined;
  const rule = depth ? 'shallow-phases' : running ? undefined : 'reminder';
  return { context, log: { decision: 'delegated', rule, detail: phase?.phase_id ?? typeOf(tool) } };
}

/** A background shell command ends with the same kind of prompt, and gets no reminder. */
export function afterTaskNotification(prompt: string, run: Run): Outcome | undefined {
  const field = (name: string): string => new RegExp(`<${name}>([^<]{0,200})`).exec(prompt)?.[1] ?? '';
  const schema = z.object({ id: z.string(), phase: z.optional(z.string()), verifies: z.boolean() });
  const known = run.session.readLines(BACKGROUND_AGENTS, schema).findLast(({ id }) => id && id === field('task-id'));
  if (!known && !field('summary').startsWith('Agent ')) return undefined;
  const graph = readGraph(run.state);
  const phase = graph && findPhase(graph, known?.phase)?.phase;
  const context = finish(run, phase, known?.verifies ?? false, field('status') === 'completed');
  return { context, log: { rule: 'reminder' } };
}
