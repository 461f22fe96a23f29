import { nearMiss } from '../../../base/near-miss';
import { membersOf, nodeAt } from '../../../base/syntax/tree';
import type { Rule } from '../rule';
import { keyRange, problemsOfKind } from './config-problems';

export const unknownConfigKey: Rule = {
  id: 'unknown-config-key',
  category: 'Hookwright',
  severity: 'warning',
  summary: 'hookwright.json names a feature, option or rule that does not exist',
  description: 'The key is ignored, so the feature stays as it was. It is a slip, or belongs to a newer Hookwright.',
  *checkConfig(context) {
    const unknownRules = membersOf(nodeAt(context.root, ['rules']))
      .filter(({ key }) => !context.ruleIds.includes(key) && problemsOfKind(context, 'syntax').length === 0)
      .map(({ key }) => ({
        path: ['rules', key],
        known: context.ruleIds,
        message: `There is no rule "${key}", so this switches nothing. Use the id that a finding shows.`,
      }));
    for (const { path, known = [], message } of [...problemsOfKind(context, 'unknown'), ...unknownRules]) {
      const range = keyRange(context, path);
      const meant = nearMiss(String(path.at(-1)), known);
      yield {
        range,
        message: meant ? `${message} Did you mean "${meant}"?` : message,
        // Not safe: it may turn on a feature.
        fixes: meant ? [{ title: `Change to "${meant}"`, edits: [{ range, text: `"${meant}"` }], safe: false }] : [],
      };
    }
  },
};
