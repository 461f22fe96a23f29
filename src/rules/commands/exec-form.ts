import { SHELLS } from '../../../base/shell/shell.bundle';
import { handlerFieldOf } from '../../../hosts/hosts';
import { hostVariablesOf } from '../reading/hook-command';
import { interpreted } from '../../scripts/interpreters';
import { onCommands, type Subject } from '../reading/subject';
import type { Report, Rule } from '../rule';

const NO_SHELL = 'With "args" there is no shell';
const OPERATORS = /^(\|\|?|&&|2?>>?|2>&1|2?>>?\/dev\/null)$/;
const FOLDER_VARIABLE = /\$(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA))\b/;

function faultIn(
  text: string,
  isProgram: boolean,
  subject: Subject,
): (Omit<Report, 'range'> & { corrected?: string }) | undefined {
  const [bare, name = ''] = FOLDER_VARIABLE.exec(text) ?? [];
  if (bare && hostVariablesOf(subject.hook).includes(name)) {
    return {
      message: `${NO_SHELL}, so ${bare} stays as it is. Only \${${name}}, with braces, is replaced.`,
      corrected: text.replace(bare, () => `\${${name}}`),
    };
  }
  const [unexpanded] = /^~(?=\/|$)|^\$\{?(?!CLAUDE_P|user_config)[A-Z_]{2,}\}?(?=\/|$)|^\$\(/.exec(text) ?? [];
  if (unexpanded)
    return {
      message: `${NO_SHELL}, so ${unexpanded} is not expanded, and the program gets it as it stands. Write the value out, or drop "args" and write one command line.`,
    };
  if (/^(["']).*\/.*\1$/.test(text) && !/["']/.test(text.slice(1, -1))) {
    return {
      message: `${NO_SHELL}, so these quotes become part of the path. Remove them: a space needs none here.`,
      corrected: text.slice(1, -1),
    };
  }
  if (!isProgram) {
    return OPERATORS.test(text)
      ? { message: `${NO_SHELL}, so ${text} is passed on as an argument. Drop "args", and write one command line.` }
      : undefined;
  }
  const file = subject.targets[0]?.file;
  const hasArguments = /^[^\s/\\]+\s+\S|\s-|\.\w+\s+\S/.test(text) && !(file && subject.context.disk.stat(file));
  if (hasArguments)
    return {
      message: `With "args", "command" is the program's name alone, so no program of this name is found. Move its arguments to "args".`,
    };
  return process.platform === 'win32' && /^(npx|npm|pnpm|yarn)$|\.(cmd|bat)$/i.test(text)
    ? { message: `${NO_SHELL}, and Windows needs one to start ${text}. Drop "args", or run the script with node.` }
    : undefined;
}

export const execForm: Rule = {
  id: 'exec-form',
  category: 'Commands',
  severity: 'error',
  summary: 'Shell syntax is used where there is no shell, or the reverse',
  description: `A handler with \`args\`, even an empty list, starts its program directly. \`command\` is then the program alone, and of all variables only \`\${CLAUDE_PROJECT_DIR}\`, \`\${CLAUDE_PLUGIN_ROOT}\` and \`\${CLAUDE_PLUGIN_DATA}\` are replaced: no \`~\`, \`$HOME\`, quotes or pipes.

\`\`\`json
{ "type": "command", "command": "node", "args": ["\${CLAUDE_PROJECT_DIR}/hooks/check.js"] }
\`\`\`

A plugin's \`\${user_config.KEY}\` works in this form only.`,
  explains: ['missing-script', 'missing-program', 'relative-path'],
  checkHook: onCommands(function* (subject) {
    const { hook, command } = subject;
    if (command.form === 'shell') {
      const option = handlerFieldOf(hook.source.host, 'args')
        ? /\$\{user_config\.(\w+)\}/.exec(hook.command ?? '')
        : null;
      if (!option) return;
      yield {
        range: subject.rangeOf({ start: option.index, end: option.index + option[0].length }),
        message: `Claude Code refuses to run a shell command that holds ${option[0]}. Pass it in "args", or read $CLAUDE_PLUGIN_OPTION_${option[1]?.toUpperCase()}.`,
      };
      return;
    }
    const outermost = command.commands.find(({ parent }) => !parent);
    // Code for an interpreter may hold anything.
    const isShellCode = outermost?.expanded && SHELLS.has(outermost.name ?? '');
    const code = outermost && interpreted(outermost).code;
    for (const [index, word] of (outermost?.words ?? []).entries()) {
      if (word === code || (isShellCode && index > 0)) continue;
      const fault = faultIn(subject.textOf(word), index === 0, subject);
      if (!fault) continue;
      const { corrected, message } = fault;
      const fixes = corrected
        ? [{ title: `Change to ${corrected}`, edits: subject.rewrite([[word, corrected]]), safe: true }]
        : [];
      yield { range: subject.rangeOf(word), message, fixes };
    }
  }),
};
