import type { Editor } from './editor';
import { textsOf } from './text';

const CURSOR_REST_MS = 250;
/** After a request that the user made, the editor puts off its own by this much more. */
const PUT_OFF_MS = 500;

/** Quick fixes, suggestions, hovers and colours in the active text editor. */
export class LanguageFeatures {
  constructor(private readonly editor: Editor) {}

  async quickFix(title: string | RegExp): Promise<void> {
    const { page } = this.editor;
    const rows = page.locator('.action-widget .monaco-list-row.action');
    const wanted = rows.filter({ hasText: title });
    // The editor asks for fixes by itself once the cursor rests, and that would cancel a request of ours.
    // A bulb may be the last line's, but a page's timers fire in order, so these come after the editor's.
    for (const wait of [CURSOR_REST_MS, PUT_OFF_MS])
      await page.evaluate((ms) => new Promise((done) => setTimeout(done, ms)), wait);
    await this.editor.textEditor.locator('.lightBulbWidget, [class*=gutter-lightbulb]').first().waitFor();
    await page.keyboard.press('ControlOrMeta+.');
    await wanted.waitFor();
    // A transparent layer keeps the pointer out until it has moved, so the keys go to the fix.
    const titles = await textsOf(rows);
    const place = titles.findIndex((text) => (typeof title === 'string' ? text.includes(title) : title.test(text)));
    for (let step = 0; step < place; step++) await page.keyboard.press('ArrowDown');
    await wanted.and(page.locator('.focused')).waitFor();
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
