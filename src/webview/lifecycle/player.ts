import type { LifecycleView } from '../../activity/views/lifecycle';
import { html, iconButton, redraw, redrawIfChanged } from '../shared/dom';
import { stepWords } from './details';

const STEP_MS = 700;

/** Steps through a session's events, by hand or by itself. */
export class Player {
  private readonly buttons = html('span', { class: 'row' });
  private readonly slider = html('input', {
    type: 'range',
    min: 1,
    'aria-label': 'Event in the session',
    oninput: () => this.move(this.slider.valueAsNumber),
  });
  private readonly position = html('span', { class: 'muted position' });
  private readonly words = html('span', { class: 'row spacer', role: 'status' });
  readonly element = html('footer', { class: 'toolbar' }, this.buttons, this.slider, this.position, this.words);
  private timer: number | undefined;
  private step = 0;
  private steps = 0;

  constructor(private readonly goTo: (step: number) => void) {}

  show({ fromDocs, steps, recent }: LifecycleView): void {
    const current = recent.at(-1);
    [this.step, this.steps] = [current?.step ?? 0, steps];
    this.slider.max = String(steps);
    if (!this.slider.matches(':active')) this.slider.valueAsNumber = this.step;
    this.slider.setAttribute('aria-valuetext', `${this.step} of ${steps}: ${current?.event}`);
    for (const control of [this.buttons, this.slider, this.position]) control.hidden = !current;
    redraw(this.position, `${this.step}/${steps}`);
    const idle = fromDocs
      ? "Drawn from this agent's docs. Its sessions are not recorded."
      : 'Events light up here as an agent works in this project.';
    redrawIfChanged(this.words, current ?? idle, () =>
      current ? stepWords(current) : [html('span', { class: 'muted clipped' }, idle)],
    );
    this.drawButtons();
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.drawButtons();
  }

  private move(step: number): void {
    this.pause();
    this.advance(step);
  }

  private advance(step: number): void {
    this.step = Math.min(Math.max(step, 1), this.steps);
    this.goTo(this.step);
  }

  private play(): void {
    this.advance(this.step < this.steps ? this.step + 1 : 1);
    this.timer = window.setInterval(
      () => (this.step < this.steps ? this.advance(this.step + 1) : this.pause()),
      STEP_MS,
    );
  }

  private drawButtons(): void {
    const playing = this.timer !== undefined;
    redrawIfChanged(this.buttons, playing, () => [
      iconButton('chevron-left', 'Previous event', () => this.move(this.step - 1)),
      iconButton(
        playing ? 'debug-pause' : 'play',
        playing ? 'Pause' : 'Replay',
        () => (playing ? this.pause() : this.play()),
        { 'data-key': 'play' },
      ),
      iconButton('chevron-right', 'Next event', () => this.move(this.step + 1)),
    ]);
  }
}
