import { loadConfig } from '../../contract/config';
import type { StateItem } from '../../hooks-runtime/feature';
import { StateStore } from '../../contract/state-store';
import { features as allFeatures } from '../../hooks-runtime/features/list';
import { install } from './installer';
import { SESSION_ID } from './fixtures';
import { Scratch, type ScratchOptions } from './scratch';

export const SESSION = `.claude/state/sessions/${SESSION_ID}`;
export const GRAPH = '.claude/state/active_task_graph.json';

/** A project with these features on, and no checkers unless it names them. */
export function projectWith(features: object, options: ScratchOptions = {}): Scratch {
  const config = { version: 1, features: { checks: false, receipts: false, ...features } };
  return new Scratch({ ...options, files: { '.claude/hookwright.json': config, ...options.files } });
}

export async function installedWith(features: object, options?: ScratchOptions): Promise<Scratch> {
  const scratch = projectWith(features, options);
  await install(scratch);
  return scratch;
}

export const jsonLines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A feature's decisions, as the timeline gets them. */
export const decisionsOf = (scratch: Scratch, id: string) =>
  jsonLines(scratch.read('.claude/state/log/events.jsonl'))
    .flatMap(({ decisions }) => decisions)
    .filter(({ feature }) => feature === id);

/** Two waves of one phase each: work, then its verification. */
export const taskGraph = (firstStatus?: string, depth = 3) => ({
  waves: [
    { wave_id: 0, phases: [{ phase_id: 'phase_0_0', status: firstStatus, is_atomic: true, depth }] },
    { wave_id: 1, phases: [{ phase_id: 'phase_1_0', type: 'verification' }] },
  ],
});

/** Calls for a scripted model to make. */
export function callsIn(scratch: Scratch) {
  return {
    bash: (command: string) => ({ tool: 'Bash', input: { command } }),
    read: (file: string) => ({ tool: 'Read', input: { file_path: scratch.path(file) } }),
    write: (file: string, content: string) => ({ tool: 'Write', input: { file_path: scratch.path(file), content } }),
    agent: (prompt: string, input = {}) => ({
      tool: 'Agent',
      input: { description: 'Do a part', subagent_type: 'general-purpose', run_in_background: false, prompt, ...input },
    }),
  };
}

/** A feature's rows in the State view, as `label: description` lines. */
export async function stateRows({ places }: Scratch, id: string): Promise<string> {
  const { feature, options } = loadConfig(places, allFeatures).enabled.find((enabled) => enabled.feature.id === id)!;
  const state = StateStore.of(places);
  const view = { options, places, state, session: state.session(SESSION_ID) };
  const { inspect } = await feature.inspector!();
  const lines = (rows: StateItem[] = []): string[] =>
    rows.flatMap(({ label, description, children }) => [`${label}: ${description}`, ...lines(children)]);
  return [...lines(inspect.session?.(view)), ...lines(inspect.project?.(view))].join('\n');
}
