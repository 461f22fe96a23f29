import { scriptsOf } from '../reading/code';
import { interpreted } from '../reading/interpreters';
import { isSetInSettings } from '../reading/settings-env';
import { onCommands, type Subject } from '../reading/subject';
import { assigns, inheritedVariables, payloadFieldFor } from '../reading/variables';
import type { Rule } from '../rule';

function remedy(field: string, { hook }: Subject): string {
  const start = 'The event arrives as JSON on standard input';
  if (field === 'tool_input.file_path' && hook.source.host === 'codex')
    return `${start}; the files are named in the patch, tool_input.command.`;
  return field ? `${start}: read it with jq -r .${field}.` : `${start}: read it with $(cat).`;
}

export const payloadVariable: Rule = {
  id: 'payload-variable',
  category: 'Commands',
  severity: 'warning',
  summary: 'The hook reads its input from a variable that no host sets',
  description: `\`$CLAUDE_FILE_PATHS\`, \`$TOOL_INPUT\`, \`$1\` and their like appear in many tutorials, and are always empty. The event arrives as JSON on standard input:

\`\`\`sh
jq -r .tool_input.file_path | xargs -r prettier --write
\`\`\`

Scripts that the command names are read too, and reported when they use such a variable and never read standard input.`,
  checkHook: onCommands(function* (subject) {
    const { hook, context, hostName, command } = subject;
    const text = hook.command ?? '';
    const isUnset = (name: string): boolean => !assigns(text, name) && !isSetInSettings(name, context);
    const takesArguments = command.commands.some(({ parent, name }) => parent ?? name === 'set');
    const loadsOthers = command.commands.some(({ name = '' }) => ['.', 'source', 'eval'].includes(name));
    const seen = new Set<string>();
    for (const use of inheritedVariables(subject)) {
      const { name } = use;
      const field = name === '1' && !takesArguments ? '' : payloadFieldFor(name);
      if (field === undefined || seen.has(name) || !isUnset(name) || (loadsOthers && !name.startsWith('CLAUDE_')))
        continue;
      seen.add(name);
      const reader = command.commands.find((each) =>
        interpreted(each).code?.parts.some(({ start }) => start === use.start),
      );
      if (name === '1' && reader) {
        const message = `The shell replaces $1 with nothing before ${reader.name} sees this code. Write \\$1, or use single quotes.`;
        yield { range: subject.rangeOf(use), message };
        continue;
      }
      yield {
        range: subject.rangeOf(use),
        message: `${hostName} does not set $${name}, so it is always empty. ${remedy(field, subject)}`,
      };
    }
    for (const word of subject.words) {
      const [template, name = ''] = /^\{\{ ?([\w.]+) ?\}\}$/.exec(word.approximate) ?? [];
      const field = template && payloadFieldFor(name.replaceAll('.', '_'));
      if (field === undefined) continue;
      yield {
        range: subject.rangeOf(word),
        message: `${hostName} does not fill in ${template}. ${remedy(field, subject)}`,
      };
    }
    for (const { name: script, span, facts } of scriptsOf(subject)) {
      const name = facts.readsInput
        ? undefined
        : facts.environment.find(
            (read) => /^(CLAUDE|CODEX|TOOL)_/.test(read) && payloadFieldFor(read) !== undefined && isUnset(read),
          );
      if (!name || name.endsWith('SESSION_ID') || seen.size > 0) continue;
      yield {
        range: subject.rangeOf(span),
        message: `${script} reads ${name}, which ${hostName} does not set. ${remedy(payloadFieldFor(name) ?? '', subject)}`,
      };
    }
  }),
};
