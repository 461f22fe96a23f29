// The editor's own figure for loading and activating the packaged extension, in a project with 100 hooks.
import { Editor } from '../../test/support/editor/editor';
import { runCli } from '../../test/support/run';
import { Scratch } from '../../test/support/scratch';
import { median, type Bench } from '../support/measure';

const WINDOWS_OPENED = 5;

export const bench: Bench = async () => {
  const groups = Array.from({ length: 100 }, (_, index) => ({
    matcher: 'Bash',
    hooks: [{ type: 'command', command: `echo ${index}` }],
  }));
  const scratch = new Scratch({ files: { '.claude/settings.json': { hooks: { PreToolUse: groups } } } });
  await runCli(scratch, ['install']);
  const editor = await new Editor(scratch).open();
  const times: number[] = [];
  try {
    while (times.length < WINDOWS_OPENED) {
      if (times.length > 0) await editor.openFolders(['.']);
      times.push(await editor.activationMs('Hookwright'));
    }
  } finally {
    await editor.close();
  }
  return [
    { name: 'activation', value: median(times), unit: 'ms', atMost: 100, detail: `median of ${times.join(', ')}` },
  ];
};
