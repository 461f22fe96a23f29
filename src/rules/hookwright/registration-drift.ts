import type { Rule } from '../rule';
import { registrationReports } from './registration';

export const registrationDrift: Rule = {
  id: 'registration-drift',
  category: 'Hookwright',
  severity: 'warning',
  summary: "Hookwright's registered hooks are not those that its config needs",
  description:
    'The registration is computed from the enabled features, so a feature that was turned on by editing `hookwright.json` may never be started. Install again to bring the two together. A runtime that is older than this Hookwright is a hint.',
  *checkAll(surroundings) {
    for (const { kind, ...report } of registrationReports(surroundings, ['drift', 'unserved', 'outdated'])) {
      yield { ...report, severity: kind === 'outdated' ? 'hint' : 'warning' };
    }
  },
};
