// The editor's own figure for loading and activating the packaged extension, in a project with 100 hooks.
import { renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor } from '../../test/support/editor/editor';
import { eventually } from '../../test/support/eventually';
import { runCli } from '../../test/support/run';
import { Scratch } from '../../test/support/scratch';
import { median, type Bench, type Figure } from '../support/measure';

const WINDOWS_OPENED = 5;
const SETTLE_MS = 4000;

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
    await sleep(SETTLE_MS / 4);
  };
  const figure = async (name: string, activate: () => Promise<void>, isFirst = false): Promise<Figure> => {
    const times: number[] = [];
    while (times.length < WINDOWS_OPENED) {
      await eventually(() => editor.profile.keptCode().length > 0);
      if (isFirst) for (const file of editor.profile.keptCode()) rmSync(file);
      await activate();
      times.push(await editor.activationMs('Hookwright'));
    }
    return { name, value: median(times), unit: 'ms', atMost: 100, detail: `median of ${times.join(', ')}` };
  };
  try {
    return [
      await figure('activation while the window starts', whileStarting),
      await figure('the first after an install, in a settled window', onceSettled, true),
      await figure('the first after an install, while the window starts', whileStarting, true),
    ];
  } finally {
    await editor.close();
  }
};
