import { extname } from 'node:path';
import { hasScriptExtension } from '../../scripts/interpreters';
import { onCommands, type Subject } from '../reading/subject';
import type { Target } from '../reading/targets';
import type { Report, Rule } from '../rule';

function faultOf({ name }: Target, text: string, { hook, context }: Subject): Omit<Report, 'range'> | undefined {
  const [, interpreter, argument = ''] = /^#![ \t]*(\S+)[ \t]*(\S*)/.exec(text) ?? [];
  if (interpreter === undefined) {
    // A shell runs a file without a #! line as a shell script.
    if (!hasScriptExtension(name) || (extname(name) === '.sh' && !hook.args)) return undefined;
    const cause = /^\s+#!/.test(text) ? 'has a byte order mark or a blank before its #! line' : 'has no #! line';
    return {
      message: `${name} ${cause}, so the system cannot tell what runs it. Start the file with #!, or name its interpreter in the command.`,
    };
  }
  if (process.platform === 'win32') return undefined;
  if (interpreter.startsWith('/') && context.disk.stat(interpreter) === null) {
    return {
      severity: 'warning',
      message: `The #! line of ${name} names ${interpreter}, which does not exist here, so the hook fails. Write #!/usr/bin/env and the program's name.`,
    };
  }
  const { PATH } = context.env;
  if (!interpreter.endsWith('/env') || !/^\w/.test(argument) || !PATH || context.disk.findProgram(argument, PATH))
    return undefined;
  return {
    severity: 'warning',
    message: `The #! line of ${name} asks for ${argument}, which is not on PATH here, so the hook fails with exit code 127. Install it, or correct the line.`,
  };
}

export const badShebang: Rule = {
  id: 'bad-shebang',
  category: 'Commands',
  severity: 'error',
  summary: "A script's #! line is missing, or names no interpreter",
  description:
    'A script that is started by its path needs `#!` as its first two bytes, followed by a program that exists. Without it the shell reads Python or JavaScript as shell commands.',
  checkHook: onCommands(function* (subject) {
    for (const target of subject.targets) {
      const text = target.kind === 'executable' && target.file ? subject.context.disk.script(target.file) : undefined;
      const fault = text?.trim() ? faultOf(target, text, subject) : undefined;
      if (fault) yield { range: subject.rangeOf(target.word), ...fault };
    }
  }),
};
