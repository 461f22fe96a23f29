import type { Span } from '../../../base/shell/shell.bundle';
import { mayServeOtherEvents, placeIn, scriptsOf } from '../reading/code';
import { inShellCode, shellRangeIn, spanOf } from '../reading/shell-code';
import { onCommands } from '../reading/subject';
import { holds, nodesIn } from '../reading/syntax-nodes';
import type { Rule } from '../rule';

const SWALLOWER = /^\s*(\|\|\s*(?:true|:|exit 0)(?=\s*$)|;\s*(?:true|exit 0)(?=\s*$)|\|(?![|&])|&(?=\s*$))/d;

/** An `exit 2` in `( … )` or in a pipeline ends only that part, and what follows makes a success of it. */
const subshellExits = inShellCode(/exit 2/, (shell): Span[] => {
  const exits = shell.commands.filter(({ name, args, parent }) => name === 'exit' && args[0]?.value === '2' && !parent);
  const stopsOnFailure =
    /^#!.* -\w*e/.test(shell.textOf({ start: 0, end: 80 })) ||
    shell.commands.some(
      ({ name, args }) => name === 'set' && args.some(({ approximate }) => /^-\w*e|errexit/.test(approximate)),
    );
  if (exits.length === 0 || !shell.tree) return [];
  const { end } = shell.tree;
  const subshells = nodesIn(shell.tree).filter(
    (node) => node.type === 'Subshell' || (node.type === 'Pipeline' && node.commands.length > 1),
  );
  const isLost = (exit: Span): boolean => {
    const subshell = subshells.find((node) => holds(node, exit));
    const after = subshell ? shell.textOf({ start: subshell.end, end }).trimEnd() : '';
    return /^ *\|\| *(true|:|exit 0)$/.test(after) || (!stopsOnFailure && /^[\s;]+(true|exit 0)$/.test(after));
  };
  return exits.filter(isLost).slice(0, 1).map(spanOf);
});

export const lostExitCode: Rule = {
  id: 'lost-exit-code',
  category: 'Intent',
  severity: 'warning',
  summary: "A guard's exit code 2 never reaches the host",
  description:
    'The host sees the exit code of the last command only. `guard.sh || true`, `guard.sh; exit 0` and `guard.sh | tee log` all turn a refusal into a success, and `xargs` turns it into 123. An `exit 2` within `( … )` or a pipeline ends only that part, so `(exit 2) || true` succeeds too.',
  checkHook: onCommands(function* (subject) {
    const { hook, event, command } = subject;
    const text = hook.command ?? '';
    if (!event?.exit2.blocks || hook.async) return;
    for (const [code, exit] of subshellExits(subject)) {
      if (code.facts.deny.length + code.facts.block.length > 0 || mayServeOtherEvents(code, subject)) continue;
      yield {
        range: shellRangeIn(subject, code, exit),
        message: `${placeIn(code, exit)} exits 2 in a subshell and then succeeds, so the action goes ahead. Exit outside any ( … ) or pipeline, as in: if …; then exit 2; fi.`,
      };
    }
    if (hook.args || /pipefail|set -e/.test(text)) return;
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
