import type { ShellCommand, ShellWord } from '../../../base/shell/shell.bundle';
import { fileBehind } from '../reading/targets';
import { assigns } from '../reading/variables';
import { onCommands, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

/** The option that introduces the code, and the code. Windows PowerShell needs no option. */
function codeOf({ name, args }: ShellCommand): { option?: ShellWord; code: ShellWord[] } {
  const index = args.findIndex(({ approximate }) => /^-c(o|om|omm|ommand)?$/i.test(approximate));
  if (index >= 0) return { option: args[index], code: args.slice(index + 1) };
  const isImplied = name === 'powershell' && !args.some(({ approximate }) => /^-f(ile)?$/i.test(approximate));
  const code = isImplied ? args.filter(({ approximate }) => /\.ps1|\$/.test(approximate)) : [];
  return { option: code[0], code };
}

function blocksByExitCode(code: string, command: ShellCommand, { hook, context }: Subject): boolean {
  const path = /'([^']+\.ps1)'|"([^"]+\.ps1)"|([^\s&]+\.ps1)/i.exec(code)?.slice(1).find(Boolean);
  const file = fileBehind(path, command.cwd, hook, context.places).file;
  return /^[^#\n]*\bexit[ (]+2\b/im.test((file && context.disk.script(file)) ?? '');
}

export const powershellCommand: Rule = {
  id: 'powershell-command',
  category: 'Commands',
  severity: 'warning',
  summary: 'PowerShell is started so that its variables or its exit code are lost',
  description:
    "The command passes through another shell first, which replaces each `$name` in double quotes before PowerShell sees it. And under `-Command`, PowerShell turns a script's exit code 2 into 1, which blocks nothing. Start a script with `-File`.",
  checkHook: onCommands(function* (subject) {
    const { hook, event } = subject;
    for (const command of subject.command.commands.filter(({ name }) => name === 'pwsh' || name === 'powershell')) {
      const { option, code } = codeOf(command);
      const eaten = code
        .flatMap(({ parts }) => parts)
        .find(
          ({ kind, name = '', value }) =>
            kind === 'variable' &&
            value === undefined &&
            /[a-z]|^(_|LASTEXITCODE)$/.test(name) &&
            !assigns((hook.command ?? '').slice(0, command.start), name),
        );
      const text = code.map(({ approximate }) => approximate).join(' ');
      if (eaten) {
        yield {
          range: subject.rangeOf(eaten),
          message: `The shell that starts PowerShell replaces ${eaten.text} with nothing, so the code arrives broken. Put the code in single quotes, or move it to a script and start that with -File.`,
        };
      } else if (
        option &&
        event?.exit2.stderrTo.length &&
        !/LASTEXITCODE/i.test(text) &&
        blocksByExitCode(text, command, subject)
      ) {
        yield {
          range: subject.rangeOf(option),
          message:
            "With -Command, PowerShell turns the script's exit code 2 into 1, which blocks nothing. Use -File, or end with exit $LASTEXITCODE.",
        };
      }
    }
  }),
};
