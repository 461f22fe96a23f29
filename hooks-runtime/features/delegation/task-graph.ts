import * as z from 'zod/mini';
import { isRecord } from '../../../base/json';
import type { StateStore } from '../../../contract/state-store';

export const GRAPH_FILE = 'active_task_graph.json';

export interface Phase {
  phase_id: string;
  title?: string;
  type?: string;
  agent?: string;
  status?: string;
  is_atomic?: boolean;
  depth?: number;
  /** The file gives no status, so the hooks keep it. */
  followed?: boolean;
}

export interface Wave {
  wave_id: number;
  parallel_execution?: boolean;
  phases: Phase[];
}

export interface TaskGraph {
  /** In order. */
  waves: Wave[];
  /** The first wave with a phase that is not completed. Undefined once all are. */
  currentWave: number | undefined;
}

// Claude Code asks the user about every edit under .claude, so progress is kept beside the graph, for each version of it.
const PROGRESS_FOLDER = 'task_graph_progress';
const progressFile = (state: StateStore): string => `${state.stat(GRAPH_FILE)?.mtimeMs}.jsonl`;

export function noteProgress(state: StateStore, phase: Phase | undefined, status: string): void {
  if (!phase?.followed) return;
  const [folder, file] = [state.child(PROGRESS_FOLDER), progressFile(state)];
  folder.remove(...folder.names().filter((name) => name !== file));
  folder.append(file, { id: phase.phase_id, status });
}

function withProgress(state: StateStore, waves: Wave[]): Wave[] {
  const entries = state
    .child(PROGRESS_FOLDER)
    .readLines(progressFile(state), z.object({ id: z.string(), status: z.string() }));
  const statuses = new Map(entries.map(({ id, status }) => [id, status]));
  const follow = (phase: Phase): Phase =>
    phase.status ? phase : { ...phase, followed: true, status: statuses.get(phase.phase_id) };
  return waves.map((wave) => ({ ...wave, phases: wave.phases.map(follow) }));
}

/** Undefined when there is no graph, or it cannot be read. */
export function readGraph(state: StateStore): TaskGraph | undefined {
  if (!state.has(GRAPH_FILE)) return undefined;
  // An agent writes this file, so a slip in one optional field must not cost the whole graph.
  const lenient = <Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Value | undefined> =>
    z.catch(z.optional(schema), undefined);
  const text = lenient(z.string());
  const phase = z.object({
    phase_id: z.string(),
    title: text,
    type: text,
    agent: text,
    status: text,
    is_atomic: lenient(z.boolean()),
    depth: lenient(z.number()),
  });
  const wave = z.object({ wave_id: z.number(), parallel_execution: lenient(z.boolean()), phases: z.array(phase) });
  const plan = z.object({ current_wave: lenient(z.number()), waves: z.array(wave) });
  const unwrap = z.transform((root) => (isRecord(root) && isRecord(root.execution_plan) ? root.execution_plan : root));
  const graph = state.read(GRAPH_FILE, z.pipe(unwrap, plan));
  if (!graph) return undefined;
  const waves = withProgress(state, graph.waves).toSorted((a, b) => a.wave_id - b.wave_id);
  const hasStatuses = graph.waves.some(({ phases }) => phases.some(({ status }) => status));
  const first = (hasStatuses ? undefined : graph.current_wave) ?? -Infinity;
  const current = waves.find(
    ({ wave_id, phases }) => wave_id >= first && phases.some(({ status }) => status !== 'completed'),
  );
  return { waves, currentWave: current?.wave_id };
}

export const phaseIdIn = (prompt: string): string | undefined => /Phase ID[:*` ]{1,8}(phase_\d+_\d+)/.exec(prompt)?.[1];

export function findPhase({ waves }: TaskGraph, id: string | undefined): { wave: Wave; phase: Phase } | undefined {
  return waves
    .flatMap((wave) => wave.phases.map((phase) => ({ wave, phase })))
    .find(({ phase }) => phase.phase_id === id);
}

export const listIds = (phases: Phase[]): string =>
  phases
    .slice(0, 5)
    .map(({ phase_id }) => phase_id.slice(0, 40))
    .join(', ');

/** How a subagent's prompt departs from the graph. A finished graph binds nothing. */
export function complianceProblem(graph: TaskGraph, prompt: string): { rule: string; text: string } | undefined {
  const { waves, currentWave } = graph;
  if (currentWave === undefined) return undefined;
  const open = waves
    .find(({ wave_id }) => wave_id === currentWave)
    ?.phases.filter(({ status }) => status !== 'completed');
  const ready = `Open in wave ${currentWave}: ${listIds(open ?? []) || 'nothing'}.`;
  const id = phaseIdIn(prompt);
  const wave = findPhase(graph, id)?.wave;
  if (!id)
    return {
      rule: 'missing-phase',
      text: `This prompt names no phase. Start it with "Phase ID: phase_<wave>_<number>". ${ready}`,
    };
  if (!wave) return { rule: 'unknown-phase', text: `${id} is not in the graph. Add it, or use one that is. ${ready}` };
  if (wave.wave_id <= currentWave) return undefined;
  const text = `${id} belongs to wave ${wave.wave_id}. Finish wave ${currentWave} first. ${ready}`;
  return { rule: 'wave-order', text };
}

export function shallowPhases({ waves }: TaskGraph, minDepth: number): Phase[] {
  return waves.flatMap(({ phases }) => phases).filter(({ is_atomic, depth = 0 }) => is_atomic && depth < minDepth);
}
