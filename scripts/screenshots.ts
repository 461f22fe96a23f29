// Redraws media/icon.png from its SVG, and media/screenshot.png from the demo in a real editor.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { blankPage, closeBrowserOf } from '../test/support/editor/browser';
import { Editor } from '../test/support/editor/editor';
import { eventually } from '../test/support/eventually';
import { ROOT } from '../test/support/paths';
import type { Scratch } from '../test/support/scratch';
import { demoProject } from './demo/project';
import { playSession } from './demo/session';
import { stagedProfile } from './demo/stage';
import { runScript } from './support/script';
import { setUp } from './support/set-up';

const media = (file: string) => join(ROOT, 'media', file);

/** A bare Linux falls back to DejaVu Sans, which is much wider than what desktops use. */
const NARROWER_FONT = `<fontconfig><match>
  <test name="family" qual="first" compare="contains"><string>sans</string></test>
  <edit name="family" mode="prepend" binding="strong"><string>Liberation Sans</string></edit>
</match></fontconfig>`;

async function drawIcon(scratch: Scratch): Promise<void> {
  const page = await blankPage(scratch);
  await page.setContent(readFileSync(media('icon.svg'), 'utf8'));
  await page.locator('svg').screenshot({ path: media('icon.png'), omitBackground: true });
  await closeBrowserOf(page);
}

async function photographDemo(scratch: Scratch): Promise<void> {
  scratch.write({ '~/.config/fontconfig/fonts.conf': NARROWER_FONT });
  stagedProfile(scratch);
  const editor = await new Editor(scratch, { settings: { 'window.commandCenter': false } }).open();
  try {
    await editor.resize({ width: 1500, height: 1000 });
    await editor.tab(/Lifecycle/).waitFor();
    await editor.resizeSidebar(400);
    await playSession(scratch);
    await eventually(async () => (await editor.problems()).some((row) => row.includes('reportReturnType')));
    const state = await editor.view('State');
    await state.expand('Open findings');
    await editor.resizeFromTop(state.pane, 200);
    await editor.resizeFromTop(editor.panel, 200);
    await editor.page.mouse.move(0, 0);
    // Lets the diagram's last event fade.
    await editor.page.waitForTimeout(3000);
    await editor.screenshot(media('screenshot.png'));
  } finally {
    await editor.close();
  }
}

runScript(async () => {
  setUp(['hosts', 'ruff', 'code-server', 'chromium']);
  const scratch = await demoProject();
  await drawIcon(scratch);
  await photographDemo(scratch);
});
