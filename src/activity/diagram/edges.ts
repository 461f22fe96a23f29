import { bottom, centre, middle, right, type Box, type Edge, type EdgeTone, type Frame, type Point } from './geometry';
import { MODEL_STEP, type Lane } from './stages';

export interface PlacedLane extends Lane {
  boxes: Box[];
  /** The free height just below the lane. */
  returnLine: number;
}

export interface PlacedStage {
  box: Box;
  lanes: PlacedLane[];
}

const RAIL_INSET = 17;
const FORK_RISE = 17;

const edge = (from: Box, to: Box, tone: EdgeTone, ...points: Point[]): Edge => ({
  from: from.id,
  to: to.id,
  tone,
  points,
});

export function routeEdges(stages: readonly PlacedStage[], frames: readonly Frame[]): Edge[] {
  const spine = stages.map(({ box }) => box);
  return [
    ...stages.flatMap(({ box, lanes }, index) =>
      lanes.flatMap((lane) => laneEdges(lane, box, spine[index - 1], spine[index + 1])),
    ),
    ...loops(spine, frames),
    ...pairs(spine).map(([from, to]) => edge(from, to, 'main', [centre(from), bottom(from)], [centre(to), to.y])),
  ];
}

function pairs(boxes: readonly Box[]): [Box, Box][] {
  return boxes.flatMap((box, index): [Box, Box][] => {
    const next = boxes[index + 1];
    return next ? [[box, next]] : [];
  });
}

const across = (from: Box, to: Box, tone: EdgeTone): Edge =>
  edge(from, to, tone, [right(from), middle(to)], [to.x, middle(to)]);

function laneEdges(lane: PlacedLane, stage: Box, previous: Box | undefined, next: Box | undefined): Edge[] {
  const { boxes, returnLine } = lane;
  const [first = stage, last = stage] = [boxes[0], boxes.at(-1)];
  const chain = pairs([stage, ...boxes]);
  const downAndLeft = (from: Box, to: Box, y: number, x: number): Edge =>
    edge(from, to, 'side', [centre(from), bottom(from)], [centre(from), y], [x, y]);

  switch (lane.shape) {
    case 'beside':
      return chain.map(([from, to]) => across(from, to, 'link'));
    case 'round-trip':
      return [
        ...chain.map(([from, to]) => across(from, to, 'side')),
        downAndLeft(last, stage, returnLine, right(stage)),
      ];
    case 'detour':
      return [
        ...chain.map(([from, to]) => across(from, to, from === stage ? 'side' : 'failure')),
        ...(next ? [{ ...downAndLeft(first, next, returnLine, centre(next)), merges: true as const }] : []),
      ];
    case 'instead': {
      const fork = Math.min(stage.y, ...boxes.map(({ y }) => y)) - FORK_RISE;
      return [
        ...boxes.map((box) =>
          edge(previous ?? stage, box, 'failure', [centre(stage), fork], [box.x + 15, fork], [box.x + 15, box.y]),
        ),
        ...(lane.rejoins && next ? [downAndLeft(last, next, middle(next), right(next))] : []),
      ];
    }
  }
}

/** The three ways back, each on a rail just outside the one before. */
function loops(spine: readonly Box[], [session, turn, tools]: readonly Frame[]): Edge[] {
  const model = spine.find(({ id }) => id === MODEL_STEP);
  const prompt = spine.find(({ frame }) => frame === 'turn');
  const stop = spine.findLast(({ frame }) => frame === 'turn');
  const lastOfLoop = spine.findLast(({ frame }) => frame === 'tools');
  if (!(model && prompt && stop && lastOfLoop && session && turn && tools)) return [];

  const labelHeight = (bottom(model) + lastOfLoop.y) / 2;
  const loop = (
    text: string,
    tone: EdgeTone,
    frame: Frame,
    from: Box,
    leave: number,
    to: Box,
    arrive: number,
  ): Edge => {
    const [x, start, end] = [frame.x + RAIL_INSET, middle(from) + leave, middle(to) + arrive];
    return {
      ...edge(from, to, tone, [from.x, start], [x, start], [x, end], [to.x, end]),
      label: { text, at: [x - 5, labelHeight] },
    };
  };
  return [
    loop('next prompt', 'side', session, stop, 6, prompt, 0),
    loop(`${stop.id} is blocked: keep working`, 'blocked', turn, stop, -6, model, -7),
    loop('more tool calls', 'side', tools, lastOfLoop, 0, model, 7),
  ];
}
