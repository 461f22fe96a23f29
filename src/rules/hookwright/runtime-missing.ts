import type { Rule } from '../rule';
import { registrationReports } from './registration';

export const runtimeMissing: Rule = {
  id: 'runtime-missing',
  category: 'Hookwright',
  severity: 'error',
  summary: "Hookwright's hooks are registered, but its runtime or interpreter is gone",
  description:
    'Each of these hooks fails, so no feature runs. In project scope the usual cause is that `.claude/hooks/hookwright/` was not committed. Install again to put it back.',
  checkAll: (surroundings) => registrationReports(surroundings, ['runtime-missing', 'interpreter-missing']),
};
