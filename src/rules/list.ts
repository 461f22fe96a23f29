import { commandRules } from './commands/list';
import { hookwrightRules } from './hookwright/list';
import { hostParity } from './intent/host-parity';
import { intentRules } from './intent/list';
import { loadingRules } from './loading/list';
import { matchingRules } from './matching/list';
import type { Rule } from './rule';

/** Every rule, in the order of the reference. */
export const rules: readonly Rule[] = [
  ...loadingRules,
  ...matchingRules,
  ...commandRules,
  ...intentRules,
  hostParity,
  ...hookwrightRules,
];
