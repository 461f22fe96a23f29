import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const unexpandedPath: Rule = {
  id: 'unexpanded-path',
  category: 'Commands',
  severity: 'error',
  summary: 'Quotes keep a variable or ~ from being expanded',
  description:
    'The shell expands nothing inside single quotes, and no `~` inside any quotes, so it looks for a folder that is really named `$CLAUDE_PROJECT_DIR` or `~`. Use double quotes, and `$HOME` for `~`.',
  explains: ['missing-script', 'relative-path'],
  checkHook: onCommands(function* (subject) {
    if (subject.command.form === 'exec') return;
    const folders = subject.command.commands.flatMap(({ name, args }) => (name === 'cd' ? args : []));
    for (const word of [...folders, ...subject.targets.map((target) => target.word)]) {
      const [start, name] = /^(?:~(?=\/)|\$\{?([A-Z_]+)\}?(?=\/|$))/.exec(word.value ?? '') ?? [];
      // Codex puts a plugin's folder into the text itself, before the shell sees the quotes.
      if (!start || !word.value || (subject.hook.source.host === 'codex' && /^\$\{\w*PLUGIN_/.test(start))) continue;
      const path = `"${name ? start : '$HOME'}${word.value.slice(start.length).replace(/["$`\\]/g, '\\$&')}"`;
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
