import { neighbour, type Diagram, type Point } from '../../activity/diagram/geometry';
import { layOut } from '../../activity/diagram/layout';
import { toMermaid } from '../../activity/diagram/mermaid';
import type { LifecycleView } from '../../activity/views/lifecycle';
import { html, redrawIfChanged } from '../shared/dom';
import { drawDiagram } from './drawing';
import { standaloneSvg } from './export-svg';

const ARROW_KEYS: Record<string, Point> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
const SCALE = { least: 0.72, leastToFitHeight: 0.86, whenScrolling: 1, most: 1.4 };
const MARGIN = 8;
const GLOW_MS = 1600;

const eventAt = ({ target }: Event): string | undefined =>
  (target as Element).closest('.node')?.getAttribute('data-key') ?? undefined;

/** The scrolling area that holds the drawing: its size, selection, keyboard use and glow. */
export class Canvas {
  readonly element = html('div', {
    class: 'canvas',
    onclick: (event: MouseEvent) => this.select(eventAt(event)),
    onkeydown: (event: KeyboardEvent) => this.press(event),
  });
  private diagram: Diagram | undefined;
  private view: LifecycleView | undefined;
  private focused: string | undefined;
  private readonly litAt = new Map<string, number>();

  /** `room` has the height to fit, which stays the same when the details open below the canvas. */
  constructor(
    private readonly room: HTMLElement,
    private readonly select: (event: string | undefined) => void,
  ) {
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  show(view: LifecycleView, showAll: boolean, selected: string | undefined): void {
    const diagram = layOut(
      view.events.map(({ name, moment, tool, hooks, count }) => ({
        name,
        moment,
        tool,
        hasHooks: hooks.length > 0,
        wanted: showAll || hooks.length > 0 || count > 0 || name === selected,
      })),
    );
    const moved = this.view !== undefined && this.view.recent.at(-1)?.step !== view.recent.at(-1)?.step;
    this.noteFirings(view);
    [this.diagram, this.view] = [diagram, view];
    const focusable = [this.focused, selected, diagram.boxes[0]?.id].find((id) =>
      diagram.boxes.some((box) => box.id === id),
    );
    const marks = { selected, focusable, current: view.recent.at(-1)?.event, previous: view.recent.at(-2)?.event };
    redrawIfChanged(this.element, [view.events, showAll, marks], () => [drawDiagram(diagram, view.events, marks)]);
    this.fit();
    this.glow();
    // A short pane scrolls along with the session, unless the user is looking at one event.
    if (moved && marks.current && !selected && !this.element.matches(':hover')) this.reveal(marks.current);
  }

  reveal(event: string): void {
    this.node(event)?.scrollIntoView({ block: 'nearest' });
  }

  focus(event: string): void {
    for (const node of this.element.querySelectorAll<SVGElement>('.node'))
      node.tabIndex = node === this.node(event) ? 0 : -1;
    this.focused = event;
    this.node(event)?.focus();
  }

  exported(format: 'svg' | 'mermaid'): string {
    const drawing = this.element.querySelector('svg');
    if (!drawing || !this.diagram) return '';
    const hooksOf = (event: string): string[] => [
      ...new Set(this.view?.events.find(({ name }) => name === event)?.hooks.map(({ name }) => name)),
    ];
    return format === 'svg' ? standaloneSvg(drawing) : toMermaid(this.diagram, hooksOf);
  }

  private node(event: string): SVGElement | null {
    return this.element.querySelector(`[data-key="${CSS.escape(event)}"]`);
  }

  private press(key: KeyboardEvent): void {
    const boxes = this.diagram?.boxes.filter(({ kind }) => kind !== 'step') ?? [];
    const from = boxes.find(({ id }) => id === eventAt(key));
    if (!from || key.altKey || key.ctrlKey || key.metaKey) return;
    const direction = ARROW_KEYS[key.key];
    const to = direction ? neighbour(boxes, from, direction) : { Home: boxes[0], End: boxes.at(-1) }[key.key];
    if (to) this.focus(to.id);
    else if (key.key === 'Enter' || key.key === ' ') this.select(from.id);
    else if (!direction) return;
    key.preventDefault();
  }

  private fit(): void {
    const drawing = this.element.querySelector('svg');
    if (!drawing || !this.diagram) return;
    const { width, height } = this.diagram;
    const toWidth = (this.element.clientWidth - 2 * MARGIN) / width;
    const toHeight = (this.room.clientHeight - MARGIN) / height;
    const scale = Math.min(toWidth, SCALE.most, toHeight < SCALE.leastToFitHeight ? SCALE.whenScrolling : toHeight);
    drawing.style.width = `${Math.floor(width * Math.max(scale, SCALE.least))}px`;
  }

  /** Events come in bursts, and each of a burst should be seen. */
  private noteFirings({ events, session }: LifecycleView): void {
    if (!this.view) return;
    const before = this.view.session === session ? this.view.events : [];
    for (const { name, count } of events) {
      if (count > (before.find((event) => event.name === name)?.count ?? 0)) this.litAt.set(name, performance.now());
    }
  }

  private glow(): void {
    for (const [event, since] of this.litAt) {
      const age = performance.now() - since;
      const node = this.node(event);
      if (age > GLOW_MS || !node) continue;
      // A redraw makes new nodes, which take up the glow where the old ones left it.
      node.style.setProperty('--age', `${-age}ms`);
      node.classList.add('lit');
    }
  }
}
