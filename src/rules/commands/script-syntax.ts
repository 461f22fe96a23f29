import { textAt } from '../../scripts/source';
import { effectsOf } from '../../scripts/summary';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const scriptSyntax: Rule = {
  id: 'script-syntax',
  category: 'Commands',
  severity: 'error',
  summary: 'A script cannot be parsed',
  description:
    'A script with a syntax error fails on every call, so a guard guards nothing. Shell, Python, JavaScript and TypeScript are parsed, with the files of the project that they load. Syntax that is only too new for the parser is not reported.',
  checkHook: onCommands(function* (subject) {
    for (const { language, problem, insert, at } of effectsOf(subject.behaviour, 'syntax-error')) {
      yield {
        ...subject.mark(at),
        message: `${language} cannot parse this code, so the hook fails each time: ${problem}.`,
        fixes: insert ? subject.offer(`Add the missing "${insert}"`, at, textAt(at) + insert) : [],
      };
    }
  }),
};
