// The Lifecycle and Timeline pages. Each reads the webview that is showing.
import type { Locator } from 'playwright-core';
import type { Editor } from './editor';
import { textsOf } from './text';

export class LifecyclePage {
  constructor(private readonly editor: Editor) {}

  async open(): Promise<void> {
    await this.editor.runCommand('Hookwright: Show Lifecycle');
    await this.node('SessionStart').waitFor();
  }

  get nodes(): Locator {
    return this.editor.webview().locator('.diagram .node');
  }

  node(event: string): Locator {
    return this.editor.webview().locator(`.diagram .node[data-key="${event}"]`);
  }

  /** What a screen reader says of an event. */
  async label(event: string): Promise<string> {
    return (await this.node(event).getAttribute('aria-label'))!;
  }

  eventThatIs(state: '.current' | '.selected' | ':focus'): Promise<string | null> {
    return this.editor.webview().locator(`.diagram .node${state}`).getAttribute('data-key');
  }

  get details(): Locator {
    return this.editor.webview().getByRole('complementary', { name: 'Details' });
  }

  button(name: string | RegExp): Locator {
    return this.editor.webview().getByRole('button', { name }).first();
  }

  async choose(list: string, label: string): Promise<void> {
    await this.editor.webview().getByRole('combobox', { name: list }).selectOption({ label });
  }
}

export class TimelinePage {
  constructor(private readonly editor: Editor) {}

  async open(): Promise<void> {
    await this.editor.runCommand('Hookwright: Show Timeline');
    await this.timeline.waitFor();
  }

  get timeline(): Locator {
    return this.editor.webview().getByRole('region', { name: 'Timeline' });
  }

  verdicts(): Promise<string[]> {
    return textsOf(this.editor.webview().locator('.verdict'));
  }

  events(): Promise<string[]> {
    return textsOf(this.timeline.locator('.event-line strong'));
  }

  run(name: string): Locator {
    return this.timeline.locator('.run').filter({ hasText: name }).first();
  }

  async unfold(name: string): Promise<Locator> {
    const details = this.run(name).locator('.details');
    if (!(await details.isVisible())) await this.run(name).getByRole('button', { expanded: false }).click();
    await details.waitFor();
    return details;
  }

  /** On the latest session's last such event. */
  async explain(event: string): Promise<void> {
    await this.timeline
      .getByRole('button', { name: `Explain which hooks fire on ${event}`, exact: true })
      .last()
      .click();
  }

  /** The rows at which Tab stops. */
  get tabStops(): Locator {
    return this.timeline.locator('[tabindex="0"]');
  }

  /** The cells of each row of the profile. */
  profile(): Promise<string[]> {
    return textsOf(this.editor.webview().locator('table tbody tr'));
  }

  /** Does something, and waits until the page has heard from the extension. */
  async whileUpdated(act: () => Promise<void>): Promise<void> {
    const waiting = await this.timeline.evaluateHandle(() => ({
      update: new Promise<void>((resolve) => window.addEventListener('message', () => resolve(), { once: true })),
    }));
    await act();
    await waiting.evaluate(({ update }) => update);
  }

  async showOnly(label: string): Promise<void> {
    await this.editor.webview().getByRole('combobox', { name: 'Kind of event' }).selectOption({ label });
  }
}
