import { effectsOf } from '../../scripts/summary';
import { denialIn, wordsOf } from '../reading/intentions';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const SWALLOWER = /^\s*(\|\|\s*(?:true|:|exit 0)(?=\s*$)|;\s*(?:true|exit 0)(?=\s*$)|\|(?![|&])|&(?=\s*$))/d;

export const lostExitCode: Rule = {
  id: 'lost-exit-code',
  category: 'Intent',
  severity: 'warning',
  summary: "A guard's exit code 2 never reaches the host",
  description:
    'The host sees the exit code of the last command only. `guard.sh || true`, `guard.sh; exit 0` and `guard.sh | tee log` all turn a refusal into a success, and `xargs` turns it into 123. An `exit 2` within `( … )` or a pipeline ends only that part, so `(exit 2) || true` succeeds too.',
  checkHook: onCommands(function* (subject) {
    const { hook, event, command, behaviour } = subject;
    if (!event?.exit2.blocks || hook.async) return;
    for (const exit of effectsOf(behaviour, 'exit').filter(({ code }) => code === 2)) {
      const answers = behaviour.answers.filter(({ ending }) => ending.effects.includes(exit));
      const isLost = answers.every(
        (answer) => answer.ending.code === 0 && !denialIn(answer) && !/usage/i.test(wordsOf(answer)),
      );
      if (answers.length === 0 || !isLost) continue;
      const { source, end } = exit.at;
      const [from, to] = SWALLOWER.exec(source.text.slice(end, end + 200))?.indices?.[1] ?? [];
      if (exit.ends === 'subshell') {
        yield {
          ...subject.mark(exit.at),
          message:
            'This exits 2 in a subshell, and the hook then succeeds, so the action goes ahead. Exit outside any ( … ) or pipeline, as in: if …; then exit 2; fi.',
        };
      } else if (from !== undefined && to !== undefined) {
        const at = { source, start: end + from, end: end + to };
        yield {
          ...subject.mark(at),
          message: `The script blocks by exiting 2, but "${source.text.slice(at.start, at.end)}" hides its exit code, so the action goes ahead. Let the script be the last command.`,
        };
      }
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
