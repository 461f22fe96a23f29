import type { Locator, Page } from 'playwright-core';
import { eventually } from '../eventually';
import { exactly, textsOf, type Label } from './text';

/** A view in the side bar. Only the rows that fit on screen exist. */
export class View {
  readonly pane: Locator;

  constructor(
    private readonly page: Page,
    title: string,
  ) {
    const heading = page.locator('.pane-header .title', { hasText: new RegExp(`^${title}$`, 'i') });
    this.pane = page.locator('.sidebar .pane').filter({ has: heading });
  }

  /** The text of an empty view, with its buttons. */
  get welcome(): Locator {
    return this.pane.locator('.welcome-view-content');
  }

  row(label: Label): Locator {
    const name = this.page.locator('.label-name', { hasText: exactly(label) });
    return this.pane.getByRole('treeitem').filter({ has: name }).first();
  }

  /** Each row's label and description, top to bottom. */
  rows(): Promise<string[]> {
    return textsOf(this.pane.getByRole('treeitem'));
  }

  async expand(label: Label): Promise<void> {
    const row = this.row(label);
    if ((await row.getAttribute('aria-expanded')) === 'false') await row.locator('.monaco-tl-twistie').click();
  }

  async expandAll(): Promise<void> {
    const closed = this.pane.locator('[role=treeitem][aria-expanded=false] .monaco-tl-twistie');
    await this.pane.getByRole('treeitem').first().waitFor();
    await eventually(async () => {
      while ((await closed.count()) > 0) await closed.first().click({ timeout: 3000 });
    });
  }

  /** Clicks a button that appears on a row under the pointer. */
  async inlineAction(label: Label, action: Label): Promise<void> {
    await this.row(label).hover();
    await this.row(label).getByRole('button', { name: action }).click();
  }

  async titleAction(action: Label): Promise<void> {
    await this.pane.locator('.pane-header').hover();
    await this.pane.locator('.pane-header .actions').getByRole('button', { name: action }).click();
  }

  async contextMenu(label: Label, action: Label): Promise<void> {
    await this.row(label).click({ button: 'right' });
    // A menu ignores clicks just after it opens, but not the keyboard.
    await this.page.getByRole('menuitem', { name: action }).hover();
    await this.page.keyboard.press('Enter');
  }
}
