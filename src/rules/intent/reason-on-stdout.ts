import { mayServeOtherEvents, placeIn, scriptsOf, type Code } from '../reading/code';
import type { Exit } from '../reading/facts';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

/** Any sign that a script knows of standard error, or of another way to give its reason. */
const HAS_OTHER_OUTLET = /&2|stderr|console\.(error|warn)|logg(ing|er)|\bwarn\b|\bexec |decision|\/dev\/fd\/2/i;
const PRINTS_LAST =
  /(?:^|[\s;{&])(?:echo|printf|print|puts|console\.log)[ (][^\n>|]{0,300}[\s;&]{1,80}(?:sys\.|process\.)?$/;

function exitAfterPrinting({ facts: { text, exits, loadsOtherCode } }: Code): Exit | undefined {
  const printing = exits
    .slice(0, 50)
    .find(
      ({ code, isUsage, start }) =>
        code === 2 && !isUsage && PRINTS_LAST.test(text.slice(Math.max(0, start - 400), start)),
    );
  return printing && !loadsOtherCode && !HAS_OTHER_OUTLET.test(text) ? printing : undefined;
}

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
    if (hook.async && hook.fields.asyncRewake !== true) return;
    const cost =
      hook.source.host === 'codex' ? 'it counts the hook as failed and the action goes ahead' : 'nobody is told why';
    for (const code of scriptsOf(subject)) {
      const exit = exitAfterPrinting(code);
      if (!exit || mayServeOtherEvents(code, subject)) continue;
      yield {
        range: subject.rangeOf(code.span),
        message: `${placeIn(code, exit)} exits 2 with its reason on standard output. ${subject.hostName} reads it from standard error, so ${cost}. Print it there.`,
      };
    }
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
      const edits = subject.rewrite([[echo, `${subject.textOf(echo)} >&2`]]);
      yield {
        range: subject.rangeOf(echo),
        message: `After exit 2, ${subject.hostName} reads the reason from standard error, so ${cost}. Add >&2.`,
        fixes: subject.isOutermost(last) ? [{ title: 'Print to standard error', edits, safe: true }] : [],
      };
    }
  }),
};
