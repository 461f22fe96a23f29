import type { Locator, Page } from 'playwright-core';
import { exactly, textsOf, type Label } from './text';

/** Clicks a button that shows only under the pointer. */
async function clickUnderPointer(part: Locator, action: Label): Promise<void> {
  await part.hover();
  await part.getByRole('button', { name: action }).click();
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

  /** As `rows`, each with two spaces for every row that it stands under. */
  outline(): Promise<string[]> {
    return textsOf(this.pane.getByRole('treeitem'), { indented: true });
  }

  expand(label: Label): Promise<void> {
    return this.fold(label, true);
  }

  collapse(label: Label): Promise<void> {
    return this.fold(label, false);
  }

  async expandAll(): Promise<void> {
    const closed = this.pane.locator('[role=treeitem][aria-expanded=false] .label-name');
    await this.pane.getByRole('treeitem').first().waitFor();
    for (const label of await closed.allInnerTexts()) await this.expand(label);
  }

  inlineAction(label: Label, action: Label): Promise<void> {
    return clickUnderPointer(this.row(label), action);
  }

  titleAction(action: Label): Promise<void> {
    return clickUnderPointer(this.pane.locator('.pane-header'), action);
  }

  /** Opens a row's menu and points at an item, which Enter then chooses. */
  async pointAt(label: Label, action: Label): Promise<void> {
    await this.row(label).click({ button: 'right' });
    await this.page.getByRole('menuitem', { name: action }).hover();
  }

  async contextMenu(label: Label, action: Label): Promise<void> {
    await this.pointAt(label, action);
    // A menu ignores clicks just after it opens, but not the keyboard.
    await this.page.keyboard.press('Enter');
  }

  private async fold(label: Label, open: boolean): Promise<void> {
    const row = this.row(label);
    if ((await row.getAttribute('aria-expanded')) !== String(open)) await row.locator('.monaco-tl-twistie').click();
    await row.and(this.page.locator(`[aria-expanded=${open}]`)).waitFor();
  }
}
