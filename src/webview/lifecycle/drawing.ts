// The diagram as SVG.
import {
  centre,
  middle,
  right,
  roundedPath,
  type Box,
  type Diagram,
  type Edge,
  type Frame,
  type Point,
} from '../../activity/diagram/geometry';
import type { EventCard } from '../../activity/views/lifecycle';
import type { Tone } from '../../activity/views/runs';
import { describeFirings, formatFirings } from '../../activity/wording';
import { counted } from '../../wording';
import { svg, type Child } from '../shared/dom';

interface Marks {
  selected?: string;
  /** The one node that the Tab key stops at. */
  focusable?: string;
  current?: string;
  previous?: string;
}

const PADDING = 9;
const HEALTH: Partial<Record<Tone, string>> = {
  ok: 'healthy',
  warning: 'needs attention',
  error: 'failing',
  off: 'will not run',
};

/** Shapes around the origin, one for each state, so that health never rests on colour alone. */
const GLYPHS: Record<Tone | 'blocks', string> = {
  ok: 'M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0',
  note: 'M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0',
  warning: 'M0-4L4.4 3.6H-4.4Z',
  error: 'M-3-3L3 3M3-3L-3 3',
  off: 'M-2-3V3M2-3V3',
  blocks: 'M0-5.5L4.6-3.8V0C4.6 2.8 2.6 4.6 0 5.7C-2.6 4.6-4.6 2.8-4.6 0V-3.8Z',
};

const ruler = document.createElement('canvas').getContext('2d');
const family = getComputedStyle(document.body).fontFamily;

function textWidth(text: string, size: number, weight = 400): number {
  if (!ruler) return text.length * size * 0.6;
  ruler.font = `${weight} ${size}px ${family}`;
  return ruler.measureText(text).width;
}

function clipToWidth(text: string, size: number, room: number): string {
  const characters = Array.from(text);
  while (characters.length > 1 && textWidth(`${characters.join('')}…`, size) > room) characters.pop();
  return `${characters.join('')}…`;
}

const glyph = (kind: keyof typeof GLYPHS, [x, y]: Point): SVGElement =>
  svg('path', { class: `glyph glyph-${kind}`, d: GLYPHS[kind], transform: `translate(${x} ${y})` });

const text = (className: string, [x, y]: Point, content: string): SVGElement =>
  svg('text', { class: className, x, y }, content);

function frameOf({ id, label, x, y, width, height }: Frame): SVGElement {
  const name = label.toUpperCase();
  const tabWidth = textWidth(name, 9, 700) + name.length * 0.7 + 14;
  return svg(
    'g',
    { class: `frame frame-${id}` },
    svg('rect', { class: 'area', x, y, width, height, rx: 10 }),
    svg('rect', { class: 'tab', x: x + 10, y: y - 7.5, width: tabWidth, height: 15, rx: 7.5 }),
    text('centred', [x + 10 + tabWidth / 2, y + 3.2], name),
  );
}

function edgeOf({ points, tone, merges, label, from, to }: Edge, marks: Marks): SVGElement {
  const [[fromX, fromY] = [0, 0], [x, y] = [0, 0]] = points.slice(-2);
  const [alongX, alongY] = [Math.sign(x - fromX), Math.sign(y - fromY)];
  const arrow = !merges && tone !== 'link';
  const line: Point[] = arrow ? [...points.slice(0, -1), [x - alongX * 6, y - alongY * 6]] : points;
  const angle = (Math.atan2(alongY, alongX) * 180) / Math.PI;
  const taken = to === marks.current && from === marks.previous;
  return svg(
    'g',
    { class: `edge edge-${tone}${taken ? ' taken' : ''}` },
    svg('path', { class: 'line', d: roundedPath(line) }),
    arrow &&
      svg('path', { class: 'head', d: 'M-.5 0L-7-3.5V3.5Z', transform: `translate(${x} ${y}) rotate(${angle})` }),
    label && svg('text', { class: 'centred', transform: `translate(${label.at.join(' ')}) rotate(-90)` }, label.text),
  );
}

const BADGE = { widestText: 80, overCard: 72 };

function badge(box: Box, event: EventCard): Child {
  if (event.count === 0) return false;
  const content = formatFirings(event);
  const natural = textWidth(content, 9.5, 600);
  const width = Math.min(natural, BADGE.widestText) + 10;
  // A long one hangs over the card's corner, and so stays clear of the arrow into it.
  const x = right(box) + 4 - Math.min(width, BADGE.overCard);
  const label = text('centred', [x + width / 2, box.y - 0.6], content);
  if (natural > BADGE.widestText) squeeze(label, BADGE.widestText);
  return svg('g', { class: 'badge' }, svg('rect', { x, y: box.y - 11, width, height: 14, rx: 7 }), label);
}

function squeeze(label: SVGElement, width: number): void {
  label.setAttribute('textLength', String(width));
  label.setAttribute('lengthAdjust', 'spacingAndGlyphs');
}

/** As many of the hooks' names as fit, and a count of the rest. */
function hookLine({ hooks }: EventCard, room: number): string {
  const names = [...new Set(hooks.map(({ name }) => name))];
  const rest = (shown: number): string => (shown < names.length ? ` +${names.length - shown}` : '');
  for (let shown = Math.min(names.length, 3); shown > 0; shown--) {
    const line = names.slice(0, shown).join(', ') + rest(shown);
    if (textWidth(line, 10.5) <= room) return line;
  }
  return clipToWidth(names[0] ?? '', 10.5, room - textWidth(rest(1), 10.5)) + rest(1);
}

function spokenLabel(event: EventCard): string {
  const { name, hooks, canBlock, tone } = event;
  return [
    name,
    hooks.length > 0
      ? `${counted(hooks.length, 'hook')}: ${[...new Set(hooks.map((hook) => hook.name))].join(', ')}`
      : 'no hooks',
    hooks.length > 0 && HEALTH[tone],
    canBlock ? 'can block' : 'cannot block',
    ...describeFirings(event),
  ]
    .filter(Boolean)
    .join('; ');
}

function nodeOf(box: Box, event: EventCard, marks: Marks): SVGElement {
  const { id, x, y, width, height } = box;
  const hooked = event.hooks.length > 0;
  const flags = { hooked, fired: event.count > 0, current: id === marks.current, selected: id === marks.selected };
  const classes = Object.entries(flags).flatMap(([name, on]) => (on ? [name] : []));
  const titleLine = hooked ? y + 15.5 : middle(box) + 4;
  const title = text('name', [x + PADDING, titleLine], id);
  // Beside the title of a bare node, and beside the hooks of the others.
  const shieldRoom = event.canBlock ? 13 : 0;
  const titleRoom = width - PADDING - 6 - (hooked ? 0 : shieldRoom);
  if (textWidth(id, hooked ? 12 : 11.5, hooked ? 600 : 400) > titleRoom) squeeze(title, titleRoom);
  return svg(
    'g',
    {
      class: `node node-${box.kind} tone-${event.tone} ${classes.join(' ')}`,
      role: 'button',
      tabindex: id === marks.focusable ? 0 : -1,
      'aria-label': spokenLabel(event),
      'aria-pressed': String(flags.selected),
      'aria-current': flags.current && 'step',
      'data-key': id,
    },
    svg('title', {}, `${event.when}\n${spokenLabel(event)}`),
    svg('rect', { class: 'halo', x: x - 3, y: y - 3, width: width + 6, height: height + 6, rx: 9 }),
    svg('rect', { class: 'card', x, y, width, height, rx: 6 }),
    title,
    hooked && glyph(event.tone, [x + PADDING + 3.5, y + 25.5]),
    hooked && text('hooks', [x + PADDING + 12, y + 29], hookLine(event, width - PADDING - 18 - shieldRoom)),
    event.canBlock && glyph('blocks', [right(box) - 11, hooked ? y + 25 : middle(box)]),
    badge(box, event),
  );
}

function stepOf(box: Box): SVGElement {
  const { id, x, y, width, height } = box;
  return svg(
    'g',
    { class: 'step', 'aria-hidden': 'true' },
    svg('rect', { x, y, width, height, rx: 20 }),
    text('centred', [centre(box), middle(box) + 4], id),
  );
}

function legendAt([left, y]: Point, events: readonly EventCard[]): SVGElement {
  const entries = [
    ['blocks', 'can block'],
    ['ok', 'healthy'],
    ['warning', 'attention'],
    ['error', 'failing'],
  ] as const;
  let x = left + 8;
  const parts = entries.flatMap(([kind, meaning]) => {
    const entry = [glyph(kind, [x, y]), text('caption', [x + 9, y + 3.5], meaning)];
    x += textWidth(meaning, 10) + 30;
    return entry;
  });
  const hasLowerBound = events.some(({ ms, untimed }) => ms !== undefined && untimed);
  return svg(
    'g',
    {},
    ...parts,
    hasLowerBound && text('caption', [left + 4, y + 18], '≥ hooks may have run that were not timed'),
  );
}

export function drawDiagram(diagram: Diagram, events: readonly EventCard[], marks: Marks): SVGSVGElement {
  const byName = new Map(events.map((event) => [event.name, event]));
  return svg(
    'svg',
    {
      class: 'diagram',
      viewBox: `0 0 ${diagram.width} ${diagram.height}`,
      role: 'group',
      'aria-label':
        'Hook lifecycle: a session holds turns, and a turn holds the tool loop. Arrow keys move between events; Enter shows one.',
    },
    svg(
      'g',
      { 'aria-hidden': 'true' },
      ...diagram.frames.map(frameOf),
      ...diagram.edges.map((edge) => edgeOf(edge, marks)),
      ...diagram.boxes.map(({ caption }) => caption && text('caption', caption.at, caption.text)),
      legendAt(diagram.legend, events),
    ),
    ...diagram.boxes.map((box) => {
      const event = byName.get(box.id);
      return event ? nodeOf(box, event, marks) : stepOf(box);
    }),
  );
}
