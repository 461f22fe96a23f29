import type { ShellWord } from '../../../base/shell/shell.bundle';
import { hosts } from '../../../hosts/hosts';
import { hasScriptExtension } from '../../scripts/interpreters';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

function losesSeparators({ parts, text }: ShellWord): boolean {
  if (!parts.some((part) => part.kind === 'literal' && part.quote === 'none' && /(?<!\\)\\[\w.]/.test(part.text)))
    return false;
  const isFile = /\\\w[\w-]*\.\w+$/.test(text) && (hasScriptExtension(text) || /\.(exe|cmd|bat)$/i.test(text));
  return isFile || /^[A-Za-z]:\\/.test(text);
}

export const windowsBackslashes: Rule = {
  id: 'windows-backslashes',
  category: 'Commands',
  severity: 'error',
  summary: 'The shell eats the backslashes of a Windows path',
  description:
    'On Windows, Claude Code runs commands in Git Bash, which reads an unquoted backslash as an escape: `C:\\Tools\\hook.exe` becomes `C:Toolshook.exe`. Forward slashes work on every system.',
  explains: ['missing-script', 'missing-program', 'relative-path'],
  checkHook: onCommands(function* (subject) {
    // Other hosts use PowerShell on Windows.
    if (!hosts[subject.hook.source.host].running.usesSh) return;
    for (const word of subject.words.filter(losesSeparators)) {
      const written = subject.textOf(word);
      const edits = subject.rewrite([[word, written.replace(/\\+(?=[\w.])/g, '/')]]);
      yield {
        range: subject.rangeOf(word),
        message: `The shell reads unquoted backslashes as escapes, so this becomes ${written.replace(/\\(.)/g, '$1')}, which is not found. Use forward slashes, or quote the path.`,
        fixes: subject.isOutermost(word) ? [{ title: 'Use forward slashes', edits, safe: true }] : [],
      };
    }
  }),
};
