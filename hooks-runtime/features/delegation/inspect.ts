import type { Inspector, StateItem } from '../../feature';
import { CONTINUATION_FILE } from './continuation';
import type { DelegationOptions } from './feature';
import { BYPASSED_SESSION, BYPASSED_TURN, COUNTS_FILE, DELEGATING, readCounts, TEAM_MODE } from './ledger';
import { GRAPH_FILE, readGraph, type Phase, type Wave } from './task-graph';

const MARKERS: [string, StateItem][] = [
  [DELEGATING, { label: 'Delegating', description: 'no nudges this turn', icon: 'type-hierarchy-sub' }],
  [TEAM_MODE, { label: 'Team mode', description: 'task graph not checked', icon: 'organization' }],
  [BYPASSED_TURN, { label: 'Bypassed', description: 'for this turn', icon: 'debug-step-over' }],
  [BYPASSED_SESSION, { label: 'Bypassed', description: 'until /bypass off', icon: 'debug-step-over' }],
  [CONTINUATION_FILE, { label: 'Plan approved', description: 'work has not started', icon: 'checklist' }],
];

const STATUS_LOOKS = new Map<string | undefined, Partial<StateItem>>([
  ['completed', { icon: 'pass', tone: 'ok' }],
  ['in_progress', { icon: 'play-circle' }],
  ['failed', { icon: 'error', tone: 'error' }],
]);

const completedOf = (phases: Phase[]): string =>
  `${phases.filter(({ status }) => status === 'completed').length} of ${phases.length} completed`;

function phaseRow({ phase_id, title, status = 'pending', type, agent }: Phase): StateItem {
  return {
    label: title ?? phase_id,
    description: [status.replace('_', ' '), agent].filter(Boolean).join(' · '),
    tooltip: [phase_id, type].filter(Boolean).join(', '),
    icon: 'circle-large-outline',
    ...STATUS_LOOKS.get(status),
  };
}

function waveRow({ wave_id, phases, parallel_execution }: Wave, currentWave = Infinity): StateItem {
  const progress = wave_id < currentWave ? 'completed' : wave_id === currentWave ? 'in_progress' : 'pending';
  return {
    label: `Wave ${wave_id}`,
    description: [wave_id === currentWave && 'current', completedOf(phases), parallel_execution && 'parallel']
      .filter(Boolean)
      .join(' · '),
    icon: 'circle-large-outline',
    ...STATUS_LOOKS.get(phases.some(({ status }) => status === 'failed') ? 'failed' : progress),
    children: phases.map(phaseRow),
  };
}

export const inspect: Inspector<DelegationOptions> = {
  session: ({ session }) => {
    if (!session.has(COUNTS_FILE)) return [];
    const { violations, delegations, nudges } = readCounts(session);
    return [
      {
        label: 'Delegation',
        icon: 'type-hierarchy',
        description: `${violations} direct, ${delegations} delegated`,
        tone: violations >= 5 ? 'warning' : undefined,
        open: { file: session.path(COUNTS_FILE) },
        children: [
          { label: 'Nudges this turn', description: String(nudges), icon: 'comment' },
          ...MARKERS.filter(([marker]) => session.has(marker)).map(([, row]) => row),
        ],
      },
    ];
  },
  project: ({ state }) => {
    const graph = readGraph(state);
    if (!graph) return [];
    return [
      {
        label: 'Task graph',
        icon: 'list-tree',
        description: completedOf(graph.waves.flatMap(({ phases }) => phases)),
        open: { file: state.path(GRAPH_FILE) },
        children: graph.waves.map((wave) => waveRow(wave, graph.currentWave)),
      },
    ];
  },
};
