import { readAudits } from '../../../contract/audits';
import type { Inspector, StateItem } from '../../feature';
import { formatClock } from '../../../contract/turns';
import type { AuditorsOptions } from './feature';

const ENDINGS = {
  cancelled: 'cancelled',
  dropped: 'cancelled',
  pass: 'passed',
  fail: 'failed',
  incomplete: 'incomplete',
  finished: 'finished',
};
const SHOWN = 5;

export const inspect: Inspector<AuditorsOptions> = {
  session: ({ session, places }) =>
    readAudits(session)
      .slice(0, SHOWN)
      .map(({ agentId, type, status, deadline }): StateItem => {
        const label = `Subagent ${type}`;
        if (status !== 'running')
          return {
            label,
            description: ENDINGS[status],
            icon: 'law',
            tone: status === 'pass' ? 'ok' : status === 'fail' ? 'error' : undefined,
          };
        const argument = { project: places.project, session: session.name, agentId };
        const actions = [
          { title: 'Wait', command: 'hookwright.waitForAudit', argument },
          { title: 'Cancel', command: 'hookwright.cancelAudit', argument },
          { title: 'Override', command: 'hookwright.overrideGates', argument },
        ];
        return {
          label,
          description: `running, until ${formatClock(deadline)}`,
          icon: 'law',
          tone: 'warning',
          actions,
        };
      }),
};
