// Redraws media/icon.png from its SVG, and the manual's pictures from the demo in a real editor.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import UPNG from 'upng-js';
import { LifecyclePage, TimelinePage } from '../test/support/editor/activity-pages';
import { blankPage, closeBrowserOf } from '../test/support/editor/browser';
import { Editor } from '../test/support/editor/editor';
import { eventually } from '../test/support/eventually';
import { ROOT } from '../test/support/paths';
import type { Scratch } from '../test/support/scratch';
import { demoProject } from './demo/project';
import { playSession } from './demo/session';
import { runScript } from './support/script';
import { setUp } from './support/set-up';

/** A bare Linux falls back to DejaVu Sans, which is much wider than what desktops use. Needs fonts-liberation. */
const NARROWER_FONT = `<fontconfig><match>
  <test name="family" qual="first" compare="contains"><string>sans</string></test>
  <edit name="family" mode="prepend" binding="strong"><string>Liberation Sans</string></edit>
</match></fontconfig>`;

const SETTINGS = {
  'window.commandCenter': false,
  'breadcrumbs.enabled': false,
  'editor.fontFamily': 'Liberation Mono, monospace',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'editor.occurrencesHighlight': 'off',
};

const CODEX_HOOKS = {
  hooks: {
    PreToolUse: [
      { matcher: 'Bash', hooks: [{ type: 'command', command: '.claude/hooks/no-force-push.sh', timeout: 5 }] },
    ],
    Stop: [{ hooks: [{ type: 'command', command: 'uv run pytest -q' }] }],
  },
};

/** The pictures go into the .vsix, and a palette makes them a third of the size. */
const COLOURS = 256;
const ACTIVITY_BAR = 48;
const SIDE_BAR = 400;
/** The height of the title bar and the status bar together. */
const BARS = 57;

type Box = Record<'x' | 'y' | 'width' | 'height', number>;

async function drawIcon(scratch: Scratch): Promise<void> {
  const page = await blankPage(scratch);
  await page.setContent(readFileSync(join(ROOT, 'media/icon.svg'), 'utf8'));
  await page.locator('svg').screenshot({ path: join(ROOT, 'media/icon.png'), omitBackground: true });
  await closeBrowserOf(page);
}

const boxOf = async (part: Locator): Promise<Box> => (await part.boundingBox())!;

/** Saves a part of the window, from its top down to `height`. */
async function photograph(editor: Editor, name: string, part: Locator | Box, height?: number): Promise<void> {
  await editor.page.mouse.move(0, 0);
  // Lets a webview lay itself out, and a highlight fade.
  await editor.page.waitForTimeout(1500);
  const box = 'x' in part ? part : await boxOf(part);
  const shot = await editor.page.screenshot({ clip: { ...box, height: height ?? box.height } });
  const image = UPNG.decode(new Uint8Array(shot).buffer);
  const png = UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, COLOURS);
  writeFileSync(join(ROOT, 'docs/pictures', `${name}.png`), new Uint8Array(png));
}

/** Empties the editor area, and gives it this size. */
async function emptyArea(editor: Editor, width: number, height: number): Promise<Locator> {
  await editor.runCommand('View: Close All Editors');
  await editor.resize({ width: width + ACTIVITY_BAR, height: height + BARS });
  return editor.page.locator('.part.editor');
}

async function sideBar(editor: Editor, scratch: Scratch): Promise<void> {
  const hooks = await editor.view('Hooks');
  await editor.resizeSidebar(SIDE_BAR);
  await hooks.expand('Hookwright');
  await hooks.collapse('Features');
  await photograph(editor, 'hooks', hooks.pane, 272);

  const state = await editor.view('State');
  await state.expand('Open findings');
  await photograph(editor, 'state', state.pane, 160);

  scratch.write({ '.codex/hooks.json': CODEX_HOOKS });
  const parity = await editor.view('Parity');
  await parity.row('no-force-push.sh').waitFor();
  await photograph(editor, 'parity', parity.pane, 118);
  rmSync(scratch.path('.codex'), { recursive: true });
  await parity.pane.waitFor({ state: 'hidden' });
  await editor.runCommand('View: Close Primary Side Bar');
}

async function activity(editor: Editor): Promise<void> {
  const area = await emptyArea(editor, 1040, 760);
  await new LifecyclePage(editor).open();
  await photograph(editor, 'lifecycle', area);

  await emptyArea(editor, 1040, 640);
  const timeline = new TimelinePage(editor);
  await timeline.open();
  await photograph(editor, 'timeline', area);
  const details = await timeline.unfold('added context');
  const event = timeline.timeline.locator('.event').filter({ hasText: 'added context' }).first();
  await event.evaluate((row) => row.scrollIntoView({ block: 'center' }));
  const [frame, top, told] = await Promise.all([area, event, details.locator('pre').first()].map(boxOf));
  await photograph(editor, 'told', { ...frame!, y: top!.y - 4 }, told!.y + told!.height - top!.y + 12);
}

async function reports(editor: Editor): Promise<void> {
  const area = await emptyArea(editor, 860, 640);
  await editor.runCommand("Hookwright: Review This Repository's Hooks");
  await editor
    .webview()
    .getByRole('heading', { name: 'PreToolUse' })
    .evaluate((heading) => heading.scrollIntoView());
  await photograph(editor, 'review', area, 342);

  await emptyArea(editor, 960, 640);
  await editor.runCommand('Hookwright: Test Hook');
  await editor.quickInput.pick(/no-force-push/);
  await editor.quickInput.pick(/git push --force/);
  await editor
    .webview()
    .getByText(/Blocked by exit 2/)
    .waitFor();
  await photograph(editor, 'test', area, 340);
}

async function finding(editor: Editor): Promise<void> {
  const area = await emptyArea(editor, 1040, 616);
  await eventually(async () => (await editor.problems()).some((row) => row.includes('rule-as-matcher')));
  await editor.openFile('.claude/settings.json', 19, 39);
  await editor.textEditor
    .locator('.lightBulbWidget, [class*=gutter-lightbulb]')
    .filter({ visible: true })
    .first()
    .waitFor();
  await editor.page.keyboard.press('ControlOrMeta+.');
  await editor.page.locator('.action-widget').first().waitFor();
  const [frame, line, problem] = await Promise.all(
    [area, editor.textEditor.getByText('uv publish').first(), editor.problem('rule-as-matcher')].map(boxOf),
  );
  const y = line!.y - line!.height - 4;
  await photograph(editor, 'finding', { ...frame!, y }, problem!.y + problem!.height - y);
  await editor.page.keyboard.press('Escape');
  await editor.page.keyboard.press('ControlOrMeta+J');
  await editor.panel.waitFor({ state: 'hidden' });
}

runScript(async () => {
  setUp(['hosts', 'ruff', 'code-server', 'chromium']);
  const scratch = await demoProject();
  await drawIcon(scratch);
  scratch.write({ '~/.config/fontconfig/fonts.conf': NARROWER_FONT });
  await playSession(scratch);
  const editor = await new Editor(scratch, { settings: SETTINGS }).open();
  try {
    for (const scene of [sideBar, finding, activity, reports]) await scene(editor, scratch);
  } finally {
    await editor.close();
  }
});
