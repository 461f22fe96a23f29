import type { Span } from '../../../base/shell/shell.bundle';
import { mayServeOtherEvents, placeIn, scriptsOf, type Code } from '../reading/code';
import { interpreted } from '../reading/interpreters';
import { isSetInSettings } from '../reading/settings-env';
import { inShellCode, spanOf } from '../reading/shell-code';
import { onCommands, type Subject } from '../reading/subject';
import { assigns, inheritedVariables, payloadFieldFor } from '../reading/variables';
import type { Rule } from '../rule';

function remedy(field: string, { hook }: Subject): string {
  const start = 'The event arrives as JSON on standard input';
  if (field === 'tool_input.file_path' && hook.source.host === 'codex')
    return `${start}; the files are named in the patch, tool_input.command.`;
  return field ? `${start}: read it with jq -r .${field}.` : `${start}: read it with $(cat).`;
}

const INPUT_FROM_ARGUMENT =
  /(?:file|path|command|cmd|input|prompt|tool|data)\w{0,20} ?= ?(?:"?\$\{?1|[\w.(]{0,20}(?:sys\.argv\[1\]|process\.argv\[2\](?! ?[?|=!])))/i;

const firstArguments = inShellCode(/\$\{?1/, ({ commands }): Span[] => {
  if (commands.some(({ name, args }) => name === 'set' && args.some(({ value }) => value === '--'))) return [];
  const use = commands
    .filter(({ parent, name }) => !parent && name !== '[' && name !== 'test' && name !== 'echo')
    .flatMap(({ words, assignments }) => [...assignments.map(({ value }) => value), ...words])
    .flatMap(({ parts }) => parts)
    .find(({ kind, text }) => kind === 'variable' && /^\$(1|\{1\})$/.test(text));
  return use ? [spanOf(use)] : [];
});

/** Where a script takes its input from an argument that nobody passes. */
function missingArgumentIn(code: Code, subject: Subject): Span | undefined {
  const { target, facts } = code;
  if (!target || facts.readsInput || facts.loadsOtherCode) return undefined;
  const { words, wrappers } = target.command;
  if (words.at(-1) !== target.word || wrappers.some(({ name }) => name === 'xargs')) return undefined;
  const use = /\$\{?1|argv/.test(facts.text) && INPUT_FROM_ARGUMENT.exec(facts.text);
  if (!use || mayServeOtherEvents(code, subject)) return undefined;
  // One that counts its arguments can do without.
  if (/\$#|len\(sys\.argv|argv\.length|\$\{1:?-/.test(facts.text)) return undefined;
  // Within a shell function, $1 is the function's own.
  if (use[0].includes('$')) return firstArguments(subject).find(([piece]) => piece === code)?.[1];
  return { start: use.index, end: use.index + use[0].length };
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

Scripts that the command names are read too, and reported when they use such a variable, or an argument that is not passed, and never read standard input.`,
  checkHook: onCommands(function* (subject) {
    const { hook, context, hostName, command } = subject;
    const text = hook.command ?? '';
    const isUnset = (name: string): boolean => !assigns(text, name) && !isSetInSettings(name, context);
    const takesArguments = command.commands.some(({ parent, name }) => parent ?? name === 'set');
    const loadsOthers = command.commands.some(({ name = '' }) => ['.', 'source', 'eval'].includes(name));
    const seen = new Set<string>();
    for (const use of inheritedVariables(subject)) {
      const { name } = use;
      const dotted = /^\$\{(tool_input\.\w+)\}$/.exec(subject.textOf(use))?.[1];
      const field = name === '1' && !takesArguments ? '' : (dotted ?? payloadFieldFor(name));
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
    for (const code of seen.size > 0 ? [] : scriptsOf(subject)) {
      const { name: script, span, facts } = code;
      const name = facts.readsInput
        ? undefined
        : facts.environment.find(
            (read) => /^(CLAUDE|CODEX|TOOL)_/.test(read) && payloadFieldFor(read) !== undefined && isUnset(read),
          );
      const argument = missingArgumentIn(code, subject);
      if (name && !name.endsWith('SESSION_ID')) {
        yield {
          range: subject.rangeOf(span),
          message: `${script} reads ${name}, which ${hostName} does not set. ${remedy(payloadFieldFor(name) ?? '', subject)}`,
        };
      } else if (argument) {
        yield {
          range: subject.rangeOf(span),
          message: `${placeIn(code, argument)} reads its first argument, and ${hostName} passes none. The event arrives as JSON on standard input.`,
        };
      }
    }
  }),
};
