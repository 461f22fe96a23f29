import { scriptsOf } from '../reading/code';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const SWALLOWER = /^\s*(\|\|\s*(?:true|:|exit 0)(?=\s*$)|;\s*(?:true|exit 0)(?=\s*$)|\|(?![|&])|&(?=\s*$))/d;

export const lostExitCode: Rule = {
  id: 'lost-exit-code',
  category: 'Intent',
  severity: 'warning',
  summary: "A guard's exit code 2 never reaches the host",
  description:
    'The host sees the exit code of the last command only. `guard.sh || true`, `guard.sh; exit 0` and `guard.sh | tee log` all turn a refusal into a success, and `xargs` turns it into 123.',
  checkHook: onCommands(function* (subject) {
    const { hook, event, command } = subject;
    const text = hook.command ?? '';
    if (!event?.exit2.blocks || hook.async || hook.args || /pipefail|set -e/.test(text)) return;
    for (const { name, facts, target } of scriptsOf(subject)) {
      if (!target || target.command.parent || target.command.substituted) continue;
      const { end } = target.command;
      const [from, to] = SWALLOWER.exec(text.slice(end))?.indices?.[1] ?? [];
      if (from === undefined || to === undefined || !facts.exits.some(({ code, isUsage }) => code === 2 && !isUsage))
        continue;
      if (/\bexit (2|\$)/.test(text.slice(end)) || facts.deny.length + facts.block.length > 0) continue;
      const span = { start: end + from, end: end + to };
      yield {
        range: subject.rangeOf(span),
        message: `${name} blocks by exiting 2, but "${subject.textOf(span)}" hides its exit code, so the action goes ahead. Let the script be the last command.`,
      };
    }
    for (const { name, args, parent } of command.commands) {
      const xargs =
        name === 'exit' && args[0]?.value === '2'
          ? parent?.wrappers.find((wrapper) => wrapper.name === 'xargs')
          : undefined;
      if (!xargs?.words[0] || !parent || parent.status !== 'same') continue;
      yield {
        range: subject.rangeOf(xargs.words[0]),
        message:
          'xargs turns exit code 2 into 123, which blocks nothing. Read the value into a variable instead, or end with "|| exit 2".',
      };
    }
  }),
};
