import { SHELLS, type ShellCommand } from '../../../base/shell/shell.bundle';
import { interpreted } from '../reading/interpreters';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const isDownload = ({ name }: ShellCommand): boolean => name === 'curl' || name === 'wget';

function downloadBehind(command: ShellCommand): ShellCommand | undefined {
  return (
    command.pipedFrom.find(isDownload) ??
    command.pipedFrom
      .filter(({ name }) => name === 'tee' || name === 'cat')
      .map(downloadBehind)
      .find(Boolean)
  );
}

/** The download whose output a command runs as code. */
function downloadRunBy(command: ShellCommand): ShellCommand | undefined {
  const { name = '', args } = command;
  const isShell = SHELLS.has(name) || ['eval', 'source', '.'].includes(name);
  if (!isShell && !/^(python[\d.]*|node|ruby|perl)$/.test(name)) return undefined;
  const { script, code } = interpreted(command);
  const takesCode = name === 'eval' || args.some(({ value }) => /^-\w*c$/.test(value ?? ''));
  const sources = takesCode && isShell ? args : [script, code];
  const inline = sources
    .filter((word) => word?.parts.length === 1)
    .flatMap((word) => word?.substitutions ?? [])
    .find(isDownload);
  const readsStdin = !script && !code && !takesCode && !args.some(({ value }) => value === '-m');
  return inline ?? (readsStdin ? downloadBehind(command) : undefined);
}

export const pipedDownload: Rule = {
  id: 'piped-download',
  category: 'Commands',
  severity: 'warning',
  summary: 'A download is run as code',
  description:
    "`curl … | sh` in a hook runs whatever the server sends, each time the hook fires, with the user's rights and the agent's API key in its environment. Commit the script, or install the tool once and pin its version.",
  checkHook: onCommands(function* (subject) {
    for (const command of subject.command.commands) {
      const download = downloadRunBy(command);
      if (!download) continue;
      yield {
        range: subject.rangeOf({ start: Math.min(download.start, command.start), end: command.end }),
        message: `This runs whatever the server sends, unseen, on every ${subject.hook.event}. Keep a reviewed copy of the script, and run that.`,
      };
    }
  }),
};
