import { interpreted } from '../reading/interpreters';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const unseenMessage: Rule = {
  id: 'unseen-message',
  category: 'Intent',
  severity: 'hint',
  summary: 'A message goes to standard error, and the hook exits 0',
  description:
    'After exit code 0, Claude Code shows standard error to nobody. Print `{"systemMessage": "…"}` for the user, or `additionalContext` for the agent.',
  checkHook: onCommands(function* (subject) {
    const { hook, command } = subject;
    const last = command.commands.at(-1);
    if (hook.source.host !== 'claude' || !last || /exit|throw|raise/.test(hook.command ?? '')) return;
    const echoes =
      last.name === 'echo' && last.redirects.some(({ kind, target }) => kind === 'descriptor' && target.value === '2');
    const { code } = interpreted(last);
    const logs =
      /console\.error\(|file=sys\.stderr/.test(code?.approximate ?? '') && !code?.approximate.includes('catch');
    if (!echoes && !logs) return;
    yield {
      range: subject.rangeOf(last),
      message:
        'This writes to standard error and exits 0, so neither you nor the agent sees it. Print {"systemMessage": "…"} instead.',
    };
  }),
};
