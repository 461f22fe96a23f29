// Places the stages on a vertical spine, with their lanes to the right. The left is kept for the loops.
import { routeEdges, type PlacedLane, type PlacedStage } from './edges';
import { bottom, middle, type Box, type Diagram, type Frame } from './geometry';
import { stagesFor, type DrawnEvent, type FrameId, type Stage } from './stages';

const WIDTH = 592;
const SPINE = { x: 82, width: 152 };
const LANE = { x: 264, width: 144, pitch: 161 };
const TRAY = { x: 8, width: 138, pitch: 146, columns: 4 };
const HEIGHT = { hooked: 36, bare: 26, returnLine: 9 };
const GAP = { stage: 20, fork: 28, lane: 22, aboveFrame: 11, inFrameTop: 18, inFrameBottom: 10 };

const FRAMES: { id: FrameId; label: string }[] = [
  { id: 'session', label: 'Session' },
  { id: 'turn', label: 'Turn' },
  { id: 'tools', label: 'Tool loop' },
];
const depthOf = (stage: Stage | undefined): number => FRAMES.findIndex(({ id }) => id === stage?.frame);

type HeightOf = (event: string) => number;

export function layOut(events: readonly DrawnEvent[]): Diagram {
  const hooked = new Set(events.filter(({ hasHooks }) => hasHooks).map(({ name }) => name));
  const heightOf: HeightOf = (event) => (hooked.has(event) ? HEIGHT.hooked : HEIGHT.bare);
  const { stages, anytime } = stagesFor(events);
  const frames = FRAMES.map((frame, depth): Frame => {
    const x = 1 + depth * 24;
    return { ...frame, x, y: 0, width: WIDTH - 1 - depth * 7 - x, height: 0 };
  });

  let y = -2;
  const placed = stages.map((stage, index) => {
    const [previous, next] = [stages[index - 1], stages[index + 1]];
    const entered = frames[depthOf(stage)];
    if (entered && depthOf(stage) > depthOf(previous)) {
      entered.y = y + GAP.aboveFrame;
      y = entered.y + GAP.inFrameTop;
    } else {
      y += gapBetween(previous, stage);
    }
    const row = placeStage(stage, y, heightOf);
    y = Math.max(bottom(row.box), ...row.lanes.flatMap(({ boxes }) => boxes.map(bottom)));
    if (entered && depthOf(stage) > depthOf(next)) {
      y += GAP.inFrameBottom;
      entered.height = y - entered.y;
    }
    return row;
  });

  const tray = placeTray(anytime, y + GAP.stage, heightOf);
  const last = placed.at(-1)?.box;
  return {
    width: WIDTH,
    height: (tray ? bottom(tray.frame) : y) + 2,
    frames: tray ? [...frames, tray.frame] : frames,
    boxes: [
      ...placed.flatMap(({ box, lanes }) => [box, ...lanes.flatMap(({ boxes }) => boxes)]),
      ...(tray?.boxes ?? []),
    ],
    edges: routeEdges(placed, frames),
    legend: [LANE.x, last ? middle(last) : y],
  };
}

function gapBetween(previous: Stage | undefined, stage: Stage): number {
  if (previous?.lanes.some(({ shape }) => shape === 'detour')) return GAP.fork;
  // A step reaches below its lanes, which leaves room for a fork.
  if (stage.lanes.some(({ shape }) => shape === 'instead')) return GAP.fork - 2;
  return depthOf(stage) < depthOf(previous) ? GAP.aboveFrame + 3 : GAP.stage;
}

function placeStage(stage: Stage, top: number, heightOf: HeightOf): PlacedStage {
  const { id, frame } = stage;
  let y = top;
  let end = top + HEIGHT.bare;
  const lanes = stage.lanes.map((lane): PlacedLane => {
    const height = Math.max(heightOf(id), ...lane.events.map(([name]) => heightOf(name)));
    const line = y + height / 2;
    const boxes = lane.events.map(([name, text], column): Box => {
      const [x, boxTop] = [LANE.x + column * LANE.pitch, line - heightOf(name) / 2];
      const indent = lane.shape === 'instead' ? 23 : 2;
      const caption = text === undefined ? undefined : { text, at: [x + indent, boxTop - 4] as const };
      return { id: name, kind: 'side', frame, x, y: boxTop, width: LANE.width, height: heightOf(name), caption };
    });
    const returnLine = y + height + HEIGHT.returnLine;
    end = lane.shape === 'round-trip' ? returnLine + 9 : y + height;
    y = (lane.shape === 'round-trip' ? returnLine : y + height) + GAP.lane;
    return { ...lane, boxes, returnLine };
  });
  const height = stage.step ? end - top : heightOf(id);
  const first = lanes[0]?.boxes[0];
  const boxTop = first && !stage.step ? middle(first) - height / 2 : top;
  return { box: { id, kind: stage.step ? 'step' : 'main', frame, ...SPINE, y: boxTop, height }, lanes };
}

function placeTray(events: string[], top: number, heightOf: HeightOf): { frame: Frame; boxes: Box[] } | undefined {
  if (events.length === 0) return undefined;
  const rowHeight = Math.max(...events.map(heightOf));
  const boxes = events.map((id, index): Box => ({
    id,
    kind: 'side',
    frame: 'anytime',
    x: TRAY.x + (index % TRAY.columns) * TRAY.pitch,
    y: top + 20 + Math.floor(index / TRAY.columns) * (rowHeight + 12) + (rowHeight - heightOf(id)) / 2,
    width: TRAY.width,
    height: heightOf(id),
  }));
  const height = Math.max(...boxes.map(bottom)) + GAP.inFrameBottom - top;
  return { frame: { id: 'anytime', label: 'At any time', x: 1, y: top, width: WIDTH - 2, height }, boxes };
}
