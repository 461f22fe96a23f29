import type { Locator, Page } from 'playwright-core';
import { exactly, textsOf, type Label } from './text';

/** The palette, a quick pick or an input box. */
export class QuickInput {
  readonly widget: Locator;
  readonly input: Locator;

  constructor(private readonly page: Page) {
    this.widget = page.locator('.quick-input-widget');
    this.input = this.widget.locator('.quick-input-box input');
  }

  /** Waits for a step, known by part of its title, placeholder or prompt. */
  async waitFor(text: string | RegExp): Promise<void> {
    const heading = this.widget.locator('.quick-input-title, .quick-input-message').filter({ hasText: text });
    await this.widget.getByPlaceholder(text).or(heading).filter({ visible: true }).first().waitFor();
  }

  item(label: Label): Locator {
    const name = this.page.locator('.quick-input-list-row:first-child .label-name', { hasText: exactly(label) });
    return this.widget.locator('.monaco-list-row').filter({ has: name, visible: true }).first();
  }

  /** The label, description and detail of each item in view. */
  items(): Promise<string[]> {
    return textsOf(this.widget.locator('.monaco-list-row').filter({ visible: true }));
  }

  /** Chooses an item, or toggles it in a list with check boxes. For an item out of view, `type` first. */
  async pick(label: Label): Promise<void> {
    await this.item(label).click();
  }

  async type(text: string): Promise<void> {
    await this.input.fill(text);
  }

  async accept(): Promise<void> {
    await this.input.press('Enter');
  }

  /**
   * Opens Go to File (no prefix) or the palette (`>`), and chooses an item. An open palette never learns of a command
   * that is enabled later, so wait for that first.
   */
  async search(query: string, label: Label): Promise<void> {
    // Sent to the workbench, since a webview with the focus would pass F1 on only when it gets round to it.
    await this.page.locator('.monaco-workbench').dispatchEvent('keydown', { key: 'F1', code: 'F1', keyCode: 112 });
    await this.type(query);
    await this.pick(label);
  }
}
