import { hosts } from '../../../hosts/hosts';
import { subjectOf } from '../reading/subject';
import type { Rule } from '../rule';
import { POWERSHELL_MARKS } from '../reading/powershell-lines';

export const shellSyntax: Rule = {
  id: 'shell-syntax',
  category: 'Commands',
  severity: 'error',
  summary: 'The shell cannot parse the command',
  description: `An unclosed quote, \`if\` or \`$(\` makes the shell exit 2 before it runs anything, and hosts read exit 2 as "block". On \`PreToolUse\` that refuses every matching tool call.

Long commands are easier to get right in a script, where no JSON escaping is needed.`,
  *checkHook(hook, context) {
    const subject = subjectOf(hook, context);
    const text = hook.command ?? '';
    if (
      !subject ||
      subject.command.truncated ||
      (!hosts[hook.source.host].running.usesSh && POWERSHELL_MARKS.test(text))
    )
      return;
    // Code that is put together at run time may be whole by then.
    const isAssembled = (offset: number): boolean =>
      subject.command.commands.some(
        ({ expanded, start, end, args }) =>
          expanded && start <= offset && offset <= end && args.some(({ value }) => value === undefined),
      );
    const error = subject.command.errors.find(({ offset }) => !isAssembled(offset));
    if (!error) return;
    const start = hook.args ? error.offset : Math.min(error.offset, text.trimEnd().length - 1);
    const length = /^\S{1,40}/.exec(text.slice(start))?.[0].length ?? 1;
    const blocks = subject.event?.exit2.blocks && !hook.async;
    yield {
      range: subject.rangeOf({ start, end: start + length }),
      message: `The shell cannot parse this command (${error.message}), so none of it runs${blocks ? ', and its exit code 2 blocks the action each time' : ''}. Look for an unclosed quote, bracket or block.`,
    };
  },
};
