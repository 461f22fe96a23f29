import type { Locator, Page } from 'playwright-core';
import { eventually, ONE_TRY } from '../eventually';
import { exactly, textsOf, type Label } from './text';

/** Clicks a button that shows only under the pointer. A redraw may move its row away between the two steps. */
function clickUnderPointer(part: Locator, action: Label): Promise<void> {
  return eventually(async () => {
    await part.hover(ONE_TRY);
    await part.getByRole('button', { name: action }).click(ONE_TRY);
  });
}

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
    await eventually(async () => {
      if ((await row.getAttribute('aria-expanded', ONE_TRY)) === 'true') return;
      await row.locator('.monaco-tl-twistie').click(ONE_TRY);
      await row.and(this.page.locator('[aria-expanded=true]')).waitFor(ONE_TRY);
    });
  }

  async expandAll(): Promise<void> {
    const closed = this.pane.locator('[role=treeitem][aria-expanded=false] .monaco-tl-twistie');
    await this.pane.getByRole('treeitem').first().waitFor();
    await eventually(async () => {
      while ((await closed.count()) > 0) await closed.first().click(ONE_TRY);
    });
  }

  inlineAction(label: Label, action: Label): Promise<void> {
    return clickUnderPointer(this.row(label), action);
  }

  titleAction(action: Label): Promise<void> {
    return clickUnderPointer(this.pane.locator('.pane-header'), action);
  }

  async contextMenu(label: Label, action: Label): Promise<void> {
    await eventually(async () => {
      if (await this.page.getByRole('menu').first().isVisible()) await this.page.keyboard.press('Escape');
      await this.row(label).click({ button: 'right', ...ONE_TRY });
      await this.page.getByRole('menuitem', { name: action }).hover(ONE_TRY);
    });
    // A menu ignores clicks just after it opens, but not the keyboard.
    await this.page.keyboard.press('Enter');
  }
}
