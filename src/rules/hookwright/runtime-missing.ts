import type { Rule } from '../rule';
import { registrationReports } from './registration';

export const runtimeMissing: Rule = {
  id: 'runtime-missing',
  category: 'Hookwright',
  severity: 'error',
  summary: "Hookwright's hooks are registered, but its runtime or interpreter is gone or damaged",
  description:
    'Each of these hooks fails, so no feature runs; with one bundle missing or changed, the features in it fail. In project scope the usual cause is that `.claude/hooks/hookwright/` was not committed. Install again to put it back. The same goes for a feature that was turned on by hand, since a project commits only the bundles that it needed when it was installed. A shared launcher without a runtime is no finding.',
  checkAll: (surroundings) =>
    registrationReports(surroundings, [
      'runtime-missing',
      'runtime-damaged',
      'runtime-incomplete',
      'interpreter-missing',
    ]),
};
