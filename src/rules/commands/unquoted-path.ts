import type { ShellWord, Span, WordPart } from '../../../base/shell/shell.bundle';
import { standIn, type Anchor } from '../reading/anchors';
import { quotedByHost } from '../reading/folder-expression';
import { onCommands, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

const FOLDER_NAMES: Partial<Record<Anchor, string>> = {
  project: "the project's",
  repository: "the repository's",
  plugin: "the plugin's",
  'plugin-data': "the plugin's data",
};

function exposedFolder({ kind, quote, value, text }: WordPart, { hook }: Subject): string | undefined {
  if (quote !== 'none' || kind !== 'variable' || quotedByHost(hook, text)) return undefined;
  return Object.entries(FOLDER_NAMES).find(([anchor]) => value?.startsWith(standIn(anchor as Anchor)))?.[1];
}

/** Quotes the whole word where that changes nothing else, and otherwise only its variables. */
function quoting(word: ShellWord, subject: Subject): [Span, string][] {
  const isPlain = word.parts.every(
    ({ kind, quote, text }) =>
      quote === 'none' &&
      ((kind === 'variable' && !quotedByHost(subject.hook, text)) || (kind === 'literal' && !text.includes('\\'))),
  );
  const spans: Span[] = isPlain ? [word] : word.parts.filter((part) => exposedFolder(part, subject));
  return spans.map((span) => [span, `"${subject.textOf(span)}"`]);
}

export const unquotedPath: Rule = {
  id: 'unquoted-path',
  category: 'Commands',
  severity: 'warning',
  summary: "A folder variable is not quoted, so a space in the folder's name breaks the hook",
  description: `The host hands \`CLAUDE_PROJECT_DIR\` and \`CLAUDE_PLUGIN_ROOT\` to a shell, which splits them at spaces. The hook works for its author and fails for whoever has a space in their user or folder name.

\`\`\`json
"command": "node \\"\${CLAUDE_PLUGIN_ROOT}/scripts/check.js\\""
\`\`\``,
  checkHook: onCommands(function* (subject) {
    // Splitting does no harm to what is only printed, and does not happen in an assignment.
    const exposed = subject.command.commands
      .filter(({ name = '' }) => !['echo', 'export', 'local', 'declare', 'readonly'].includes(name))
      .flatMap(({ words }) => words.filter(({ parts }) => parts.some((part) => exposedFolder(part, subject))));
    const [word] = exposed;
    if (!word) return;
    const folder = word.parts.map((part) => exposedFolder(part, subject)).find(Boolean);
    const edits = subject.rewrite(exposed.flatMap((each) => quoting(each, subject)));
    yield {
      range: subject.rangeOf(word),
      message: `The shell splits this path wherever ${folder} folder has a space in it, and the hook then fails. Put the path in double quotes.`,
      fixes: exposed.every((each) => subject.isOutermost(each)) ? [{ title: 'Quote the path', edits, safe: true }] : [],
    };
  }),
};
