// The story that the diagram tells. An event that a host lacks is left out, and one that is named
// nowhere here is drawn under "At any time", so a host's new event needs no change to this file.

export type FrameId = 'session' | 'turn' | 'tools' | 'anytime';

/**
 * - `beside`: may happen at this point.
 * - `round-trip`: leaves the stage and returns to it.
 * - `detour`: the first event leads on to the next stage; the second is a dead end.
 * - `instead`: each event takes the place of the stage when something goes wrong.
 */
export type LaneShape = 'beside' | 'round-trip' | 'detour' | 'instead';

/** One row of events to the right of a stage. */
export interface Lane {
  shape: LaneShape;
  events: [name: string, caption?: string][];
  /** Drawn even when none of its events has hooks. */
  landmark?: true;
  /** For `instead`: the flow goes on to the next stage. */
  rejoins?: true;
}

export interface Stage {
  /** An event's name, or the label of a step that hooks don't see. */
  id: string;
  step?: true;
  frame: FrameId;
  lanes: Lane[];
}

export const MODEL_STEP = 'Model replies';

const lane = (shape: LaneShape, ...events: Lane['events']): Lane => ({ shape, events });
const landmark = (shape: LaneShape, ...events: Lane['events']): Lane => ({ shape, events, landmark: true });

const STAGES: readonly Stage[] = [
  { id: 'SessionStart', frame: 'session', lanes: [lane('beside', ['Setup', 'with --init'])] },
  {
    id: 'UserPromptSubmit',
    frame: 'turn',
    lanes: [lane('beside', ['UserPromptExpansion', 'a /command'], ['PreSkillShellCommand', 'its shell lines'])],
  },
  {
    id: MODEL_STEP,
    step: true,
    frame: 'tools',
    lanes: [
      landmark('round-trip', ['PreCompact', 'context is full'], ['PostCompact']),
      lane('round-trip', ['PreModelRequest', 'each request'], ['PostModelRequest']),
      lane('beside', ['MessageDisplay', 'text is shown']),
    ],
  },
  {
    id: 'PreToolUse',
    frame: 'tools',
    lanes: [landmark('detour', ['PermissionRequest', 'needs approval'], ['PermissionDenied', 'in auto mode'])],
  },
  {
    id: 'Tool runs',
    step: true,
    frame: 'tools',
    lanes: [
      landmark('round-trip', ['SubagentStart', 'a subagent'], ['SubagentStop']),
      lane('round-trip', ['Elicitation', 'MCP asks'], ['ElicitationResult']),
      lane('beside', ['TaskCreated', 'the task list'], ['TaskCompleted']),
    ],
  },
  {
    id: 'PostToolUse',
    frame: 'tools',
    lanes: [{ ...landmark('instead', ['PostToolUseFailure', 'it fails']), rejoins: true }],
  },
  { id: 'PostToolBatch', frame: 'tools', lanes: [] },
  { id: 'Stop', frame: 'turn', lanes: [landmark('instead', ['StopFailure', 'API error'], ['Interrupt', 'cut short'])] },
  { id: 'SessionEnd', frame: 'session', lanes: [] },
];

/** An event as the drawing needs it. */
export interface DrawnEvent {
  name: string;
  hasHooks: boolean;
  /** Drawn even when it is off the main path. */
  wanted: boolean;
}

/** The stages and lanes to draw for a host's events, and the wanted events that belong to no stage. */
export function stagesFor(events: readonly DrawnEvent[]): { stages: Stage[]; anytime: string[] } {
  const byName = new Map(events.map((event) => [event.name, event]));
  const placed = new Set(STAGES.flatMap(({ id, lanes }) => [id, ...lanes.flatMap(eventsOf)]));
  const drawnLanes = (stage: Stage): Lane[] =>
    stage.lanes
      .map((each) => ({ ...each, events: each.events.filter(([name]) => byName.has(name)) }))
      .filter((each) => each.events.some(([name]) => each.landmark ?? byName.get(name)?.wanted));
  return {
    stages: STAGES.filter(({ id, step }) => step ?? byName.has(id)).map((stage) => ({
      ...stage,
      lanes: drawnLanes(stage),
    })),
    anytime: events.filter(({ name, wanted }) => wanted && !placed.has(name)).map(({ name }) => name),
  };
}

const eventsOf = ({ events }: Lane): string[] => events.map(([name]) => name);
