// The editor's own figure for loading and activating the packaged extension, in a project with 100 hooks.
import { renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor } from '../../test/support/editor/editor';
import { runCli } from '../../test/support/run';
import { Scratch } from '../../test/support/scratch';
import { median, type Bench } from '../support/measure';

const WINDOWS_OPENED = 3;
const SETTLE_MS = 4000;

export const bench: Bench = async () => {
  const groups = Array.from({ length: 100 }, (_, index) => ({
    matcher: 'Bash',
    hooks: [{ type: 'command', command: `echo ${index}` }],
  }));
  const scratch = new Scratch({ files: { '.claude/settings.json': { hooks: { PreToolUse: groups } } } });
  await runCli(scratch, ['install']);
  const editor = await new Editor(scratch).open();
  const [atStart, settled]: number[][] = [[], []];
  try {
    while (atStart.length < WINDOWS_OPENED) {
      if (atStart.length > 0) await editor.openFolders(['.']);
      atStart.push(await editor.activationMs('Hookwright'));
    }
    // The same project, but its hooks appear only once the window has stopped competing for the cores.
    while (settled.length < WINDOWS_OPENED) {
      renameSync(scratch.path('.claude'), scratch.path('../set-aside'));
      await editor.openFolders(['.']);
      await sleep(SETTLE_MS);
      renameSync(scratch.path('../set-aside'), scratch.path('.claude'));
      await editor.runCommand('Hookwright: Show Validation Rules');
      await sleep(SETTLE_MS / 4);
      settled.push(await editor.activationMs('Hookwright'));
    }
  } finally {
    await editor.close();
  }
  const figure = (name: string, times: number[]) => ({
    name,
    value: median(times),
    unit: 'ms',
    atMost: 100,
    detail: `median of ${times.join(', ')}`,
  });
  return [figure('activation while the window starts', atStart), figure('activation in a settled window', settled)];
};
