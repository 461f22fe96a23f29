import { textAt } from '../../scripts/source';
import { effectsOf } from '../../scripts/summary';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const fatalNoMatch: Rule = {
  id: 'fatal-no-match',
  category: 'Commands',
  severity: 'warning',
  summary: 'Under set -e, a grep that finds nothing ends the hook',
  description:
    'grep exits 1 when it finds nothing. Under `set -e`, and in a pipeline with `pipefail`, that ends the script with a hook error that has no text. It is reported when the script goes on to test the result, and so expects that there may be none.',
  checkHook: onCommands(function* (subject) {
    for (const { at, isFatal, isTested } of effectsOf(subject.behaviour, 'search')) {
      if (!isFatal || !isTested) continue;
      const isSubstituted = /\$\([^\n]*$/.test(at.source.text.slice(Math.max(0, at.start - 400), at.start));
      yield {
        ...subject.mark(at),
        message:
          'grep exits 1 when it finds nothing, and under set -e that ends the hook before the result is tested. Add "|| true".',
        fixes: isSubstituted ? subject.offer('Go on when nothing is found', at, `{ ${textAt(at)} || true; }`) : [],
      };
    }
  }),
};
