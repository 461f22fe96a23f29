import type { FrameId } from './stages';

export type Point = readonly [x: number, y: number];

interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Box extends Rectangle {
  id: string;
  kind: 'main' | 'side' | 'step';
  frame: FrameId;
  caption?: { text: string; at: Point };
}

export interface Frame extends Rectangle {
  id: FrameId;
  label: string;
}

export type EdgeTone = 'main' | 'side' | 'link' | 'failure' | 'blocked';

export interface Edge {
  from: string;
  to: string;
  tone: EdgeTone;
  /** Horizontal and vertical runs. */
  points: Point[];
  /** True when it ends on another edge, so that it needs no arrowhead. */
  merges?: true;
  label?: { text: string; at: Point };
}

export interface Diagram {
  width: number;
  height: number;
  frames: Frame[];
  /** In reading order. */
  boxes: Box[];
  edges: Edge[];
  legend: Point;
}

export const right = (area: Rectangle): number => area.x + area.width;
export const bottom = (area: Rectangle): number => area.y + area.height;
export const centre = (area: Rectangle): number => area.x + area.width / 2;
export const middle = (area: Rectangle): number => area.y + area.height / 2;

const CORNER_RADIUS = 8;

/** SVG path data through the points, with rounded corners. */
export function roundedPath(points: readonly Point[]): string {
  const towards = ([x, y]: Point, [otherX, otherY]: Point): string => {
    const reach = Math.min(CORNER_RADIUS, Math.hypot(otherX - x, otherY - y) / 2);
    return `${x + Math.sign(otherX - x) * reach} ${y + Math.sign(otherY - y) * reach}`;
  };
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      if (!before) return `M${point.join(' ')}`;
      return after ? `L${towards(point, before)} Q${point.join(' ')} ${towards(point, after)}` : `L${point.join(' ')}`;
    })
    .join(' ');
}

/** The box that an arrow key leads to: the nearest one that way, with a strong liking for a straight line. */
export function neighbour(boxes: readonly Box[], from: Box, [alongX, alongY]: Point): Box | undefined {
  const scored = boxes.map((box) => {
    const [x, y] = [centre(box) - centre(from), middle(box) - middle(from)];
    const ahead = x * alongX + y * alongY;
    return { box, ahead, distance: ahead + 4 * Math.abs(x * alongY + y * alongX) };
  });
  return scored.filter(({ ahead }) => ahead > 20).sort((a, b) => a.distance - b.distance)[0]?.box;
}
