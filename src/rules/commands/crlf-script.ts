import { SHELLS } from '../../../base/shell/shell.bundle';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const crlfScript: Rule = {
  id: 'crlf-script',
  category: 'Commands',
  severity: 'error',
  summary: 'A script has Windows line endings',
  description:
    'On Linux and macOS the carriage return becomes part of the `#!` line, so the system looks for `bash\\r` and reports a missing file. A shell reads it as part of each command too. Save the script with LF, and keep it so with `*.sh text eol=lf` in `.gitattributes`.',
  checkHook: onCommands(function* (subject) {
    for (const { kind, file, name, word, interpreter = '' } of subject.targets) {
      const text = (file && subject.context.disk.script(file)) || '';
      const breaksShebang = kind === 'executable' && /^#!.*\r\n/.test(text);
      const isShell =
        SHELLS.has(interpreter) || ['.', 'source'].includes(interpreter) || (!interpreter && name.endsWith('.sh'));
      if (!file || !(breaksShebang || (isShell && text.includes('\r\n')))) continue;
      const cost = breaksShebang
        ? 'its #! line names an interpreter that does not exist'
        : 'the shell takes a carriage return for part of each command';
      yield {
        range: subject.rangeOf(word),
        severity: breaksShebang && process.platform !== 'win32' ? 'error' : 'warning',
        message: `${name} has CRLF line endings, so on Linux and macOS ${cost}. Convert it to LF.`,
        fixes: [{ title: `Convert ${name} to LF`, edits: [], script: { file, change: 'use-lf' }, safe: true }],
      };
    }
  }),
};
