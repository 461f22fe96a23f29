import { MAX_COMMAND_LENGTH, MAX_COMMANDS } from '../reading/hook-command';
import { subjectOf } from '../reading/subject';
import type { Rule } from '../rule';

const LIMITS = `${MAX_COMMAND_LENGTH} characters or ${MAX_COMMANDS} simple commands`;

export const commandTooLong: Rule = {
  id: 'command-too-long',
  category: 'Commands',
  severity: 'hint',
  summary: 'A command is too long to be checked',
  description: `A command of more than ${LIMITS}, or with thousands of words or very deep nesting, is not read, so no other command rule looks at it.`,
  *checkHook(hook, context) {
    const subject = subjectOf(hook, context);
    if (!subject?.command.truncated) return;
    yield {
      range: subject.rangeOf({ start: 0, end: hook.command?.length ?? 0 }),
      message: `Hookwright did not check this command: it is too large (over ${LIMITS}, for one). Move it to a script.`,
    };
  },
};
