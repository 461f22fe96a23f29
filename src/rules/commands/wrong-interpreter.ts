import { languageOfFile, languageOfProgram } from '../../scripts/interpreters';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const PROGRAMS = { shell: 'bash', Python: 'python3', JavaScript: 'node' };

export const wrongInterpreter: Rule = {
  id: 'wrong-interpreter',
  category: 'Commands',
  severity: 'error',
  summary: "A script is handed to another language's interpreter",
  description:
    'An interpreter that is named in the command ignores the `#!` line, so `bash guard.py` ends in a syntax error. Name the right one, or start the script by its path.',
  explains: ['bash-syntax', 'crlf-script'],
  checkHook: onCommands(function* (subject) {
    for (const { target, text } of subject.scripts) {
      const { name, word: span } = target;
      const [given, written] = [languageOfProgram(target.interpreter ?? ''), languageOfFile(name, text)];
      const program = target.command.program;
      if (!program || !given || !written || given === written) continue;
      const right = PROGRAMS[written];
      const canFix = subject.isOutermost(program) && target.command.args[0] === target.word;
      yield {
        range: subject.rangeOf(span),
        message: `${name} is a ${written} script, which ${target.interpreter} cannot read, so the hook fails. Run it with ${right}.`,
        fixes: canFix
          ? [{ title: `Run it with ${right}`, edits: subject.rewrite([[program, right]]), safe: false }]
          : [],
      };
    }
  }),
};
