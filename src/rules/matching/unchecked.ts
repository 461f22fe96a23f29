import { MAX_PATTERN_LENGTH } from '../../../hosts/matchers/matcher';
import { conditionRule, matcherRule } from './present';

export const uncheckedMatcher = matcherRule({
  id: 'unchecked-matcher',
  severity: 'warning',
  summary: 'A matcher is too long or too slow to be checked',
  description: `A matcher of more than ${MAX_PATTERN_LENGTH} characters is only compiled, and a regex that takes too long is given up on. Either may never match.`,
});

export const uncheckedCondition = conditionRule({
  id: 'unchecked-condition',
  severity: 'warning',
  summary: 'An `if` is too long to be checked',
  description: `An \`if\` of more than ${MAX_PATTERN_LENGTH} characters is not read, and may never be true.`,
});
