// The packaged extension in a real VS Code, driven as a person would. Selectors live in this folder.
import { basename, join } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { packaged } from '../built';
import { eventually } from '../eventually';
import { CACHE } from '../paths';
import type { Scratch } from '../scratch';
import { closeBrowserOf, signedInPage, WIDE } from './browser';
import { startCodeServer, type CodeServer, type CodeServerOptions } from './code-server';
import { Profile } from './profile';
import { QuickInput } from './quick-input';
import { textsOf, type Label } from './text';
import { View } from './view';

const THEMES = {
  dark: { name: 'Dark Modern', marker: '.vs-dark' },
  light: { name: 'Light Modern', marker: '.vs' },
  contrast: { name: 'Dark High Contrast', marker: '.hc-black' },
};
type Theme = keyof typeof THEMES;

interface EditorOptions extends Omit<CodeServerOptions, 'vsix'> {
  /** From the project, which is the default. Several make a multi-root workspace. */
  folders?: string[];
  /** User settings. */
  settings?: Record<string, unknown>;
}

export class Editor {
  page!: Page;
  profile!: Profile;
  server!: CodeServer;
  /** Errors in the page's console, such as a webview's refused styles. */
  readonly consoleErrors: string[] = [];

  constructor(
    private readonly scratch: Scratch,
    private readonly options: EditorOptions = {},
  ) {}

  async open(): Promise<this> {
    const { scratch, options } = this;
    this.profile = new Profile(scratch);
    this.profile.configure(options.settings ?? {});
    this.server = await startCodeServer(scratch, this.profile, { ...options, vsix: packaged() });
    this.page = await signedInPage(scratch, this.server);
    this.page.on('console', (message) => message.type() === 'error' && this.consoleErrors.push(message.text()));
    await this.openFolders(options.folders ?? ['.']);
    return this;
  }

  /** A second window on the same editor and folders, with an extension host of its own. Close it first. */
  async anotherWindow(): Promise<Editor> {
    const window = new Editor(this.scratch, this.options);
    Object.assign(window, { profile: this.profile, server: { ...this.server, stop: () => {} } });
    window.page = await signedInPage(this.scratch, this.server);
    await window.openFolders(this.options.folders ?? ['.']);
    return window;
  }

  /** Loads another workspace, or the same one again, with a new extension host. Cheaper than a new editor. */
  async openFolders(folders: string[]): Promise<void> {
    const paths = folders.map((folder) => this.scratch.path(folder));
    const { href } = this.server.urlOf(paths.length === 1 ? paths[0]! : this.profile.workspaceOf(paths));
    // A browser starts from its cached copy of a workspace file, and can miss the real one. The first load makes that copy.
    for (let loads = paths.length === 1 ? 1 : 2; loads > 0; loads--) {
      await this.page.goto(href);
      await this.commandsAreOffered();
    }
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.runCommand('Developer: Reload Window')]);
    await this.commandsAreOffered();
  }

  /** The palette is whole once the editor has read its extensions and, when first idle, has noted the workspace's trust. */
  private async commandsAreOffered(): Promise<void> {
    const marks = ['code/didLoadExtensions', 'code/didCreateWorkbenchContributions/3'];
    await this.page.waitForFunction((names) => names.every((name) => performance.getEntriesByName(name)[0]), marks);
  }

  async close(): Promise<void> {
    if (this.page) await closeBrowserOf(this.page);
    this.server?.stop();
  }

  get quickInput(): QuickInput {
    return new QuickInput(this.page);
  }

  /** By its whole title, such as `Hookwright: Install Hooks`. */
  runCommand(title: string): Promise<void> {
    return this.quickInput.search(`>${title}`, title);
  }

  /** Shows the Hookwright container, and returns one of its views. */
  async view(title: string): Promise<View> {
    const tab = this.page.locator('.activitybar').getByRole('tab', { name: 'Hookwright' });
    if ((await tab.getAttribute('aria-expanded')) !== 'true') await tab.click();
    const view = new View(this.page, title);
    await view.pane.waitFor();
    return view;
  }

  /** Shows the Problems panel. Its rows are files and, under each, `message source(code) [Ln 1, Col 1]`. */
  async problems(): Promise<string[]> {
    if (!(await this.problemsPanel.isVisible())) await this.runCommand('Problems: Focus on Problems View');
    await this.problemsPanel.waitFor();
    return textsOf(this.problemsPanel.locator('.monaco-list-row').filter({ visible: true }));
  }

  problem(text: string | RegExp): Locator {
    return this.problemsPanel.locator('.monaco-list-row').filter({ hasText: text }).first();
  }

  get problemsPanel(): Locator {
    return this.page.locator('.markers-panel');
  }

  toast(text: string | RegExp): Locator {
    return this.page.locator('.notification-list-item').filter({ hasText: text }).first();
  }

  toasts(): Promise<string[]> {
    return textsOf(this.page.locator('.notification-list-item-message'));
  }

  get panel(): Locator {
    return this.page.locator('.part.panel');
  }

  get dialog(): Locator {
    return this.page.locator('.monaco-dialog-box');
  }

  get statusBar(): Locator {
    return this.page.locator('.part.statusbar');
  }

  /** The content of the webview that is showing, in the editor area or in the side bar. */
  webview(place: 'editor' | 'sidebar' = 'editor'): FrameLocator {
    const inSidebar = '[src*="purpose=webviewView"]';
    const frames = this.page.locator(`iframe.webview${place === 'sidebar' ? inSidebar : `:not(${inSidebar})`}`);
    return frames.filter({ visible: true }).last().contentFrame().frameLocator('#active-frame');
  }

  tab(label: Label): Locator {
    return this.page.locator('.tabs-container').getByRole('tab', { name: label }).first();
  }

  tabs(): Promise<string[]> {
    return textsOf(this.page.locator('.tabs-container').getByRole('tab'));
  }

  /** The text editor in the active group. */
  get textEditor(): Locator {
    return this.page.locator('.editor-group-container.active .editor-instance .monaco-editor').last();
  }

  async openFile(file: string, line?: number, column = 1): Promise<void> {
    await this.quickInput.search(
      this.scratch.path(file) + (line ? `:${line}:${column}` : ''),
      new RegExp(basename(file)),
    );
    await this.page.locator(`.editor-group-container.active .monaco-editor.focused[data-uri]`).waitFor();
    await eventually(async () => {
      const at = await this.cursor();
      return at.file === this.scratch.path(file) && (!line || (at.line === line && at.column === column));
    });
  }

  /** Where the cursor is in the active text editor. */
  async cursor(): Promise<{ file: string; line: number; column: number }> {
    const uri = await this.textEditor.getAttribute('data-uri');
    const [, line, column] = /Ln (\d+), Col (\d+)/.exec(await this.statusBar.innerText()) ?? [];
    return { file: decodeURIComponent(new URL(uri!).pathname), line: Number(line), column: Number(column) };
  }

  /** The lines on screen in the active text editor. */
  visibleLines(): Promise<string[]> {
    return textsOf(this.textEditor.locator('.view-line'));
  }

  /** Replaces all of the active editor's text. Pasted, so that nothing indents it or closes its brackets. */
  async replaceText(text: string): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      document.activeElement!.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
    await this.page.locator('.editor-group-container.active .tab.active.dirty').waitFor();
  }

  async save(): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+S');
    await this.page.locator('.editor-group-container.active .tab.active:not(.dirty)').waitFor();
  }

  /** Leaves Restricted Mode. */
  async grantTrust(): Promise<void> {
    await this.runCommand('Workspaces: Manage Workspace Trust');
    await this.page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await this.page
      .locator('.workspace-trust-editor')
      .getByText(/^You trust this/)
      .waitFor();
    await this.page
      .locator('.monaco-modal-editor-block')
      .getByRole('button', { name: /^Close/ })
      .first()
      .click();
  }

  /** What the editor measured for loading and activating an extension in this window. Ask once it has started. */
  async activationMs(extension: string): Promise<number> {
    const row = this.page.locator('.runtime-extensions-editor .extension').filter({ hasText: extension });
    await this.runCommand('Developer: Show Running Extensions');
    const ms = /(\d+)ms/.exec(await row.locator('.activation-time').innerText())![1];
    await this.runCommand('View: Close All Editors');
    return Number(ms);
  }

  async setTheme(theme: Theme): Promise<void> {
    await this.runCommand('Preferences: Color Theme');
    await this.quickInput.waitFor(/Color Theme/);
    await this.quickInput.type(THEMES[theme].name);
    await this.quickInput.pick(THEMES[theme].name);
    await this.page.locator(`.monaco-workbench${THEMES[theme].marker}`).waitFor();
  }

  resize(size = WIDE): Promise<void> {
    return this.page.setViewportSize(size);
  }

  /** Drags the side bar's edge. */
  async resizeSidebar(width: number): Promise<void> {
    const box = (await this.page.locator('.part.sidebar').boundingBox())!;
    await this.drag([box.x + box.width, box.y + 20], [box.x + width, box.y + 20]);
  }

  /** Drags the top edge of the panel or of a view. */
  async resizeFromTop(part: Locator, height: number): Promise<void> {
    const box = (await part.boundingBox())!;
    await this.drag([box.x + 40, box.y], [box.x + 40, box.y + box.height - height]);
  }

  async drag(from: [number, number], to: [number, number]): Promise<void> {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 2 });
    await this.page.mouse.up();
  }

  async screenshot(path: string): Promise<void> {
    await this.page.screenshot({ path });
  }

  /** Writes `PREFIX-light.png`, `PREFIX-contrast.png` and `PREFIX-dark.png`. */
  async screenshotThemes(prefix: string): Promise<void> {
    for (const theme of ['light', 'contrast', 'dark'] as const) {
      await this.setTheme(theme);
      // Webviews hear of a new theme a moment after the workbench.
      await this.page.waitForTimeout(700);
      await this.screenshot(`${prefix}-${theme}.png`);
    }
  }
}

/** One editor for the enclosing `describe`. A failed test leaves a screenshot, and says where. */
export function editorForSuite(scratch: Scratch, options?: EditorOptions): Editor {
  const editor = new Editor(scratch, options);
  before('open the editor', async function () {
    this.timeout(240_000);
    await editor.open();
  });
  afterEach('photograph a failure', async function () {
    if (!this.currentTest?.isFailed()) return;
    const path = join(CACHE, 'failures', `${this.currentTest.title.replace(/\W+/g, '-').slice(0, 80)}.png`);
    await editor.screenshot(path);
    console.log(`The editor looked like this: ${path}`);
  });
  after('close the editor', () => editor.close());
  return editor;
}
