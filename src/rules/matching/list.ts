import type { Rule } from '../rule';
import { conditionMissesTool } from './condition-misses-tool';
import { conditionOffToolEvent } from './condition-off-tool-event';
import { deadCondition } from './dead-condition';
import { deadMatcher } from './dead-matcher';
import { emptyAlternative } from './empty-alternative';
import { ignoredMatcher } from './ignored-matcher';
import { invalidRegex } from './invalid-regex';
import { ruleAsMatcher } from './rule-as-matcher';
import { uncheckedCondition, uncheckedMatcher } from './unchecked';
import { unknownMatcherName } from './unknown-matcher-name';

export const matchingRules: readonly Rule[] = [
  invalidRegex,
  ruleAsMatcher,
  deadMatcher,
  emptyAlternative,
  ignoredMatcher,
  unknownMatcherName,
  conditionOffToolEvent,
  deadCondition,
  conditionMissesTool,
  uncheckedMatcher,
  uncheckedCondition,
];
