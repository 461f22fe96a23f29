import type { Inspector } from '../../feature';
import { formatClock } from '../../../contract/turns';
import { readFailures } from './failures';
import type { ResumeOptions } from './feature';

export const inspect: Inspector<ResumeOptions> = {
  session: ({ session }) => {
    const failures = readFailures(session);
    if (!failures) return [];
    const description = `${failures.error} at ${formatClock(failures.at)}, ${failures.resumedAt.includes(failures.at) ? 'resumed' : 'not resumed'}`;
    return [{ label: 'API failure', description, icon: 'debug-disconnect', tone: 'warning' }];
  },
};
