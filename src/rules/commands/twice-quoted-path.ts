import { quotedByHost } from '../reading/folder-expression';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const twiceQuotedPath: Rule = {
  id: 'twice-quoted-path',
  category: 'Commands',
  severity: 'warning',
  summary: 'A folder variable stands in quotes, and the host adds its own',
  description:
    'Gemini CLI replaces `$GEMINI_PROJECT_DIR` and `$CLAUDE_PROJECT_DIR` itself, and puts quotes around a path that has a space in it. Inside your own quotes those become part of the path. With braces the variable is left to the shell: write `"${GEMINI_PROJECT_DIR}/check.sh"`.',
  explains: ['missing-script', 'missing-program'],
  checkHook: onCommands(function* (subject) {
    for (const word of subject.words.filter((each) => subject.isOutermost(each))) {
      for (const part of word.parts) {
        const written = part.quote === 'none' ? undefined : /\$\w+_(?:DIR|CWD)\b/.exec(subject.textOf(part));
        const name = written && quotedByHost(subject.hook, written[0]);
        if (!name) continue;
        const isVariable = part.kind === 'variable' && written.index === 0;
        const edits = subject.rewrite([[part, `\${${name}}`]]);
        yield {
          range: subject.rangeOf(word),
          message: `${subject.hostName} puts its own quotes around $${name}, so inside these the path breaks wherever it has a space. Write \${${name}}, in double quotes.`,
          fixes: isVariable ? [{ title: `Change to \${${name}}`, edits, safe: true }] : [],
        };
      }
    }
  }),
};
