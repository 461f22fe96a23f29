// Activating the packaged extension in a project with 100 hooks. The editor's own figure ends where `activate` first
// yields, so the time until every view and command is ready comes from the extension's log.
import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor } from '../../test/support/editor/editor';
import { eventually } from '../../test/support/eventually';
import { runCli } from '../../test/support/run';
import { Scratch } from '../../test/support/scratch';
import { median, type Bench, type Figure } from '../support/measure';

const WINDOWS_OPENED = 5;
const SETTLE_MS = 4000;

function figure(name: string, times: number[], atMost?: number): Figure {
  return { name, value: median(times), unit: 'ms', atMost, detail: `median of ${times.join(', ')}` };
}

export const bench: Bench = async () => {
  const groups = Array.from({ length: 100 }, (_, index) => ({
    matcher: 'Bash',
    hooks: [{ type: 'command', command: `echo ${index}` }],
  }));
  const scratch = new Scratch({ files: { '.claude/settings.json': { hooks: { PreToolUse: groups } } } });
  await runCli(scratch, ['install']);
  const editor = await new Editor(scratch).open();
  const whileStarting = () => editor.openFolders(['.']);
  // The same project, but its hooks appear only once the window has stopped competing for the cores.
  const onceSettled = async () => {
    renameSync(scratch.path('.claude'), scratch.path('../set-aside'));
    await editor.openFolders(['.']);
    await sleep(SETTLE_MS);
    renameSync(scratch.path('../set-aside'), scratch.path('.claude'));
    await editor.runCommand('Hookwright: Show Validation Rules');
    await editor.webview().locator('h1').first().waitFor();
  };
  const starts = () => editor.profile.logs().filter((log) => log.includes('Started in'));
  const measure = async (activate: () => Promise<void>, isFirst: boolean) => {
    const [ready, shown]: number[][] = [[], []];
    while (ready.length < WINDOWS_OPENED) {
      await eventually(() => editor.profile.keptCode().length > 0);
      if (isFirst) for (const file of editor.profile.keptCode()) rmSync(file);
      const earlier = await eventually(() => starts().length > 0 && starts());
      await activate();
      const log = await eventually(() => starts().find((text) => !earlier.includes(text)) ?? false);
      shown.push(await editor.activationMs('Hookwright'));
      assert.equal(log.includes('from kept code'), !isFirst);
      ready.push(Number(/Started in (\d+) ms/.exec(log)![1]));
    }
    return { ready, shown };
  };
  try {
    const [settled, first, starting] = [
      await measure(onceSettled, false),
      await measure(onceSettled, true),
      await measure(whileStarting, false),
    ];
    const whole = ({ ready, shown }: typeof settled) => ready.map((ms, index) => ms + shown[index]);
    return [
      figure('until ready, in a settled window', whole(settled), 100),
      figure('the same, once after an install, with no kept code', whole(first)),
      figure("the editor's own figure, while the window starts", starting.shown, 100),
      figure('until ready, while the window starts and other extensions take their turns', whole(starting)),
    ];
  } finally {
    await editor.close();
  }
};
