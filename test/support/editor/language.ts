import { eventually, ONE_TRY } from '../eventually';
import type { Editor } from './editor';
import { textsOf } from './text';

/** Quick fixes, suggestions, hovers and colours in the active text editor. */
export class LanguageFeatures {
  constructor(private readonly editor: Editor) {}

  async quickFix(title: string | RegExp): Promise<void> {
    const { page } = this.editor;
    const rows = page.locator('.action-widget .monaco-list-row.action');
    const wanted = rows.filter({ hasText: title });
    // New diagnostics close the menu, and one that opened before them lacks the fix.
    await eventually(async () => {
      await page.keyboard.press('Escape');
      await page.keyboard.press('ControlOrMeta+.');
      await wanted.waitFor(ONE_TRY);
      // A transparent layer keeps the pointer out until it has moved.
      for (let left = await rows.count(); left > 0; left--) {
        if (await wanted.and(page.locator('.focused')).isVisible()) return true;
        await page.keyboard.press('ArrowDown');
      }
      return false;
    });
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
