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
    'grep exits 1 when it finds nothing. Under `set -e`, and in a pipeline with `pipefail`, that ends the script with a hook error that has no text. It is reported when the search is of the call or of a report such as `git diff`, or when the script goes on to test the result.',
  checkHook: onCommands(function* (subject) {
    for (const { at, isFatal, isTested, mayMiss } of effectsOf(subject.behaviour, 'search')) {
      if (!isFatal || !(isTested || mayMiss)) continue;
      // With -q, its exit code is all that it gives.
      const isForOutput = !/ -\w*q/.test(textAt(at));
      yield {
        ...subject.mark(at),
        message:
          'grep exits 1 when it finds nothing, and under set -e that ends the hook with an error. Add "|| true".',
        fixes: isForOutput ? subject.offer('Go on when nothing is found', at, `{ ${textAt(at)} || true; }`) : [],
      };
    }
  }),
};
