import { escapedForDoubleQuotes } from '../../../base/shell/quoting';
import { hosts } from '../../../hosts/hosts';
import { hasProjectVariable, quotedByHost } from '../reading/folder-expression';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

/** A host's folder variable, written in a way that no shell expands. */
const MISWRITTEN =
  /(?<![\w${])(?:\$\(|\$?\{\{ ?|\{|<)?((?:CLAUDE|GEMINI)_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)(?: ?\}\}|[)}>])?(?="?\/)/;

export const unexpandedPath: Rule = {
  id: 'unexpanded-path',
  category: 'Commands',
  severity: 'error',
  summary: 'A variable or ~ is written so that it is not expanded',
  description:
    'The shell expands nothing inside single quotes, and no `~` inside any quotes, so it looks for a folder that is really named `$CLAUDE_PROJECT_DIR` or `~`. Use double quotes, and `$HOME` for `~`. `{CLAUDE_PROJECT_DIR}` and `$(CLAUDE_PROJECT_DIR)` are no variables at all.',
  explains: ['missing-script', 'missing-program', 'relative-path'],
  checkHook: onCommands(function* (subject) {
    if (subject.command.form === 'exec') return;
    for (const { word } of hasProjectVariable(subject.hook) ? subject.targets : []) {
      const found = MISWRITTEN.exec(word.text);
      if (!found) continue;
      const { 0: written, 1: name, index } = found;
      const edits = subject.rewrite([
        [{ start: word.start + index, end: word.start + index + written.length }, `\${${name}}`],
      ]);
      yield {
        range: subject.rangeOf(word),
        message: `${written} is not a variable to the shell, so the path is never found. Write \${${name}}.`,
        fixes: subject.isOutermost(word) ? [{ title: `Change to \${${name}}`, edits, safe: true }] : [],
      };
    }
    const folders = subject.command.commands.flatMap(({ name, args }) => (name === 'cd' ? args : []));
    for (const word of [...folders, ...subject.targets.map((target) => target.word)]) {
      const [start, name] = /^(?:~(?=\/)|\$\{?([A-Z_]+)\}?(?=\/|$))/.exec(word.value ?? '') ?? [];
      // Codex puts a plugin's folder into the text itself, before the shell sees the quotes.
      if (!start || !word.value || (!hosts[subject.hook.source.host].running.usesSh && /^\$\{\w*PLUGIN_/.test(start)))
        continue;
      if (quotedByHost(subject.hook, start)) continue;
      const path = `"${name ? start : '$HOME'}${escapedForDoubleQuotes(word.value.slice(start.length))}"`;
      yield {
        range: subject.rangeOf(word),
        message: `The shell does not expand ${start} inside these quotes, so the path is never found. Write ${path}.`,
        fixes: subject.isOutermost(word)
          ? [{ title: `Change to ${path}`, edits: subject.rewrite([[word, path]]), safe: true }]
          : [],
      };
    }
  }),
};
