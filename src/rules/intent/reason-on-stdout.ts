import { hosts } from '../../../hosts/hosts';
import { ownPrints } from '../../scripts/answers';
import { denialIn, ordinaryAnswers } from '../reading/intentions';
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
    const { hook, event } = subject;
    if (hosts[hook.source.host].answers.takesEitherStream) return;
    if (!event?.exit2.stderrTo.length || (hook.async && hook.fields.asyncRewake !== true)) return;
    for (const answer of ordinaryAnswers(subject.behaviour)) {
      const { ending, stdout, stderr, effects } = answer;
      const prints = ownPrints(ending.stdout);
      const [first] = prints;
      if (ending.code !== 2 || !first || stderr || ending.isOpaque || denialIn(answer) || /usage/i.test(stdout))
        continue;
      const cost =
        event.exit2.blocks && !effects.includes('block')
          ? 'it counts the hook as failed and the action goes ahead'
          : 'nobody is told why';
      const { at } = prints.findLast((print) => print.at.source === ending.at?.source) ?? first;
      yield {
        ...subject.mark(at),
        message: `After exit 2, ${subject.hostName} reads the reason from standard error, so ${cost}. Print it there.`,
        fixes: subject.offerStandardError(at).map((fix) => ({ ...fix, safe: !at.source.file && prints.length === 1 })),
      };
    }
  }),
};
