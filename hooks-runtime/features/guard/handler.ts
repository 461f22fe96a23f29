import type { Handler } from '../../feature';
import { maskSecrets } from '../../../base/secrets';
import { remember } from '../history';
import type { GuardOptions } from './feature';

export const handle: Handler<GuardOptions> = async (event, run) => {
  const { judge } = await import('./guard.bundle');
  const verdict = judge(event, run);
  if (!verdict) return undefined;
  const { decision, rule, problem, instead } = verdict;
  const refused = decision === 'deny';
  remember(run.session, 'guard', {
    label: `${refused ? 'Refused' : 'Asked'}: ${rule}`,
    detail: maskSecrets(problem, run.env),
    tone: refused ? 'error' : 'warning',
  });
  const reason = `Hookwright guard, rule "${rule}": ${problem} ${instead}`;
  return { [decision]: reason, log: { rule, detail: problem } };
};
