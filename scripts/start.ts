// Usage: npm start [-- --once]
// Opens the extension on a demo project in a scratch home, and plays a Claude Code session in it.
import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { packaged } from '../test/support/built';
import { startCodeServer } from '../test/support/editor/code-server';
import { Editor } from '../test/support/editor/editor';
import { eventually } from '../test/support/eventually';
import type { Scratch } from '../test/support/scratch';
import { openDesktop } from './demo/desktop';
import { demoProject } from './demo/project';
import { playSession } from './demo/session';
import { stagedProfile } from './demo/stage';
import { runScript } from './support/script';
import { setUp } from './support/set-up';

const VIEWING_PACE_MS = 800;

async function printWhenFilled(title: string, read: () => Promise<string[]>, expected: RegExp): Promise<void> {
  const rows = await eventually(async () => {
    const shown = await read();
    assert.match(shown.join('\n'), expected, `${title} does not show ${expected}:\n${shown.join('\n')}`);
    return shown;
  });
  console.log(`\n${title}:\n${rows.map((row) => `  ${row}`).join('\n')}`);
}

/** With nobody to look, a headless browser does, and the run fails if a view stays empty. */
async function playOnce(scratch: Scratch): Promise<void> {
  setUp(['code-server', 'chromium']);
  stagedProfile(scratch);
  const editor = await new Editor(scratch).open();
  try {
    console.log(`\nThe editor is at ${editor.page.url()}, in a headless browser.`);
    await editor.tab(/Lifecycle/).waitFor();
    assert.match(await playSession(scratch), /cart\.py:\d+:\d+ S301/);
    await printWhenFilled('Problems', () => editor.problems(), /^(?=.*S301)(?=.*reportReturnType)/s);
    await printWhenFilled('Hooks', async () => (await editor.view('Hooks')).rows(), /PreToolUse/);
    await printWhenFilled('State', async () => (await editor.view('State')).rows(), /turn/i);
  } finally {
    await editor.close();
  }
}

async function openForAPerson(scratch: Scratch): Promise<{ directions: string; closed?: Promise<unknown> }> {
  const profile = stagedProfile(scratch);
  const desktop = openDesktop(scratch, profile, packaged());
  if (desktop) return { directions: `VS Code is open on ${scratch.project}`, ...desktop };
  setUp(['code-server']);
  const server = await startCodeServer(scratch, profile, { vsix: packaged() });
  return { directions: `Open:      ${server.urlOf(scratch.project).href}\nPassword:  ${server.password}` };
}

async function playUntilStopped(scratch: Scratch): Promise<void> {
  const { directions, closed = new Promise(() => {}) } = await openForAPerson(scratch);
  console.log(`\n${directions}`);
  const play = async () => {
    await playSession(scratch, VIEWING_PACE_MS);
    console.log(`\n${directions}\nPress Enter to play the session again while you watch, or Ctrl+C to end the demo.`);
  };
  const replayOnEnter = async () => {
    for await (const _line of createInterface({ input: process.stdin })) await play();
    // With no terminal, input ends at once. The editor stays up all the same.
    await closed;
  };
  await play();
  await Promise.race([closed, replayOnEnter()]);
}

runScript(async () => {
  const { values } = parseArgs({ options: { once: { type: 'boolean' } } });
  setUp(['hosts', 'ruff']);
  console.log('Building Hookwright and installing it in a demo project. Your own agent settings are not touched.');
  const scratch = await demoProject();
  await (values.once ? playOnce(scratch) : playUntilStopped(scratch));
});
