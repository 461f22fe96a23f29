// The story that the diagram tells, in moments. One that a host lacks is left out, and an event that has no
// place here is drawn under "At any time", so a host's new event needs no change to this file.
import type { Moment, ToolKind } from '../../../hosts/event';

export type FrameId = 'session' | 'turn' | 'tools' | 'anytime';

/**
 * - `beside`: may happen at this point.
 * - `round-trip`: leaves the stage and returns to it.
 * - `detour`: the first event leads on to the next stage; the second is a dead end.
 * - `instead`: each event takes the place of the stage when something goes wrong.
 */
type LaneShape = 'beside' | 'round-trip' | 'detour' | 'instead';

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

/** A moment, or a moment for one kind of tool. */
type Spot = Moment | `${Moment} ${ToolKind}`;

const lane = (shape: LaneShape, ...events: [Spot, caption?: string][]): Lane => ({ shape, events });
const landmark = (shape: LaneShape, ...events: [Spot, caption?: string][]): Lane => ({
  shape,
  events,
  landmark: true,
});

/** With moments where a drawn stage has the host's event names. */
const STAGES: readonly Stage[] = [
  { id: 'session-start', frame: 'session', lanes: [lane('beside', ['setup', 'with --init'])] },
  {
    id: 'prompt',
    frame: 'turn',
    lanes: [lane('beside', ['typed-command', 'a /command'], ['skill-shell-command', 'its shell lines'])],
  },
  {
    id: MODEL_STEP,
    step: true,
    frame: 'tools',
    lanes: [
      landmark('round-trip', ['before-compaction', 'context may be full'], ['after-compaction']),
      lane('round-trip', ['before-model', 'each request'], ['after-model']),
      lane('beside', ['tool-selection', 'its tools are chosen']),
      lane('beside', ['after-thought', 'it has thought'], ['after-reply', 'it has replied']),
      lane('beside', ['message-display', 'text is shown']),
    ],
  },
  {
    id: 'before-tool',
    frame: 'tools',
    lanes: [landmark('detour', ['permission-request', 'needs approval'], ['permission-denied', 'in auto mode'])],
  },
  {
    id: 'Tool runs',
    step: true,
    frame: 'tools',
    lanes: [
      landmark('round-trip', ['before-tool shell', 'a shell command'], ['after-tool shell']),
      landmark('round-trip', ['before-tool mcp', 'an MCP tool'], ['after-tool mcp']),
      landmark('beside', ['before-tool read', 'a file is read'], ['after-tool edit', 'a file is edited']),
      landmark('round-trip', ['subagent-start', 'a subagent'], ['subagent-stop']),
      lane('round-trip', ['elicitation', 'MCP asks'], ['elicitation-result']),
      lane('beside', ['task-created', 'the task list'], ['task-completed']),
    ],
  },
  {
    id: 'after-tool',
    frame: 'tools',
    lanes: [{ ...landmark('instead', ['tool-failure', 'it fails']), rejoins: true }],
  },
  { id: 'after-tool-batch', frame: 'tools', lanes: [] },
  {
    id: 'stop',
    frame: 'turn',
    lanes: [landmark('instead', ['turn-failure', 'API error'], ['interrupt', 'cut short'])],
  },
  { id: 'session-end', frame: 'session', lanes: [] },
];

/** An event as the drawing needs it. */
export interface DrawnEvent {
  name: string;
  moment: Moment | undefined;
  tool?: ToolKind;
  hasHooks: boolean;
  /** Drawn even when it is off the main path. */
  wanted: boolean;
}

const spotOf = ({ moment, tool }: DrawnEvent): string | undefined => (tool ? `${moment} ${tool}` : moment);

/** The stages and lanes to draw for a host's events, and the wanted events that belong to no stage. */
export function stagesFor(events: readonly DrawnEvent[]): { stages: Stage[]; anytime: string[] } {
  const byMoment = new Map<string | undefined, DrawnEvent>(events.map((event) => [spotOf(event), event]));
  const placed = new Set<string | undefined>(STAGES.flatMap(({ id, lanes }) => [id, ...lanes.flatMap(eventsOf)]));
  const named = ([moment, caption]: Lane['events'][number]): Lane['events'] => {
    const event = byMoment.get(moment);
    return event ? [[event.name, caption]] : [];
  };
  const drawnLanes = (stage: Stage): Lane[] =>
    stage.lanes
      .filter((each) =>
        eventsOf(each).some((moment) => byMoment.has(moment) && (each.landmark ?? byMoment.get(moment)?.wanted)),
      )
      .map((each) => ({ ...each, events: each.events.flatMap(named) }));
  return {
    stages: STAGES.filter(({ id, step }) => step ?? byMoment.has(id)).map((stage) => ({
      ...stage,
      id: byMoment.get(stage.id)?.name ?? stage.id,
      lanes: drawnLanes(stage),
    })),
    anytime: events.filter((event) => event.wanted && !placed.has(spotOf(event))).map(({ name }) => name),
  };
}

const eventsOf = ({ events }: Lane): string[] => events.map(([name]) => name);
