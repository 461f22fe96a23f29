import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const reasonOnStdout: Rule = {
  id: 'reason-on-stdout',
  category: 'Intent',
  severity: 'warning',
  summary: 'A guard exits 2 with its reason on standard output',
  description:
    'With exit code 2, hosts read the reason from standard error. Claude Code blocks without telling the agent why, so it tries again. Codex counts the hook as failed, and lets the action go ahead. Add `>&2` to the `echo`.',
  checkHook: onCommands(function* (subject) {
    const { hook, event, command } = subject;
    if (!event?.exit2.stderrTo.length || /&2|stderr/.test(hook.command ?? '')) return;
    for (const [index, { name, args }] of command.commands.entries()) {
      const echo = command.commands[index - 1];
      if (name !== 'exit' || args[0]?.value !== '2' || (echo?.name !== 'echo' && echo?.name !== 'printf')) continue;
      const last = echo.words.at(-1);
      if (
        !last ||
        echo.redirects.length > 0 ||
        echo.substituted ||
        echo.pipeline.length > 1 ||
        /^\s*\{/.test(last.approximate)
      )
        continue;
      const cost =
        hook.source.host === 'codex' ? 'it counts the hook as failed and the action goes ahead' : 'nobody is told why';
      const edits = subject.rewrite([[echo, `${subject.textOf(echo)} >&2`]]);
      yield {
        range: subject.rangeOf(echo),
        message: `After exit 2, ${subject.hostName} reads the reason from standard error, so ${cost}. Add >&2.`,
        fixes: subject.isOutermost(last) ? [{ title: 'Print to standard error', edits, safe: true }] : [],
      };
    }
  }),
};
