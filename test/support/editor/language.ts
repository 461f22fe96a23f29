import type { Editor } from './editor';
import { textsOf } from './text';

/** Quick fixes, suggestions, hovers and colours in the active text editor. */
export class LanguageFeatures {
  constructor(private readonly editor: Editor) {}

  async quickFix(title: string | RegExp): Promise<void> {
    const { page } = this.editor;
    await page.keyboard.press('ControlOrMeta+.');
    const rows = page.locator('.action-widget .monaco-list-row.action');
    await rows.filter({ hasText: title }).waitFor();
    // A transparent layer keeps the pointer out until it has moved.
    while ((await rows.and(page.locator('.focused')).filter({ hasText: title }).count()) === 0) {
      await page.keyboard.press('ArrowDown');
    }
    await page.keyboard.press('Enter');
  }

  suggestions(): Promise<string[]> {
    return textsOf(this.editor.page.locator('.suggest-widget.visible .monaco-list-row .label-name'));
  }

  async hover(): Promise<string> {
    await this.editor.runCommand('Show or Focus Hover');
    return this.editor.textEditor.locator('.monaco-hover:not(.hidden)').first().innerText();
  }

  colourOf(token: string): Promise<string> {
    const tokens = this.editor.textEditor.locator('.view-line span span').filter({ hasText: token });
    return tokens.first().evaluate((element) => getComputedStyle(element).color);
  }
}
