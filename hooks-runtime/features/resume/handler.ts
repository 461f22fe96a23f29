import type { Handler } from '../../feature';
import { postNotice } from '../../../contract/notices';
import { FAILURES_FILE, readFailures } from './failures';
import type { ResumeOptions } from './feature';

export const handle: Handler<ResumeOptions> = ({ cause: error = 'unknown', agent }, { session, state, options }) => {
  if (agent) return undefined;
  const at = Date.now();
  const earlier = readFailures(session);
  // With the count lost, resuming could loop, so the window counts as used up.
  const counted =
    !earlier && session.has(FAILURES_FILE) ? Array<number>(options.max).fill(at) : (earlier?.resumedAt ?? []);
  const recent = counted.filter((time) => at - time < options.window * 1000);
  const resumes = options.kinds.includes(error) && recent.length < options.max;
  // Saved first: if this fails, nothing resumes.
  session.write(FAILURES_FILE, { error, at, resumedAt: resumes ? [...recent, at] : recent });

  const what = resumes ? `Resuming (${recent.length + 1} of ${options.max}).` : 'The agent is waiting for you.';
  postNotice(state, {
    severity: resumes ? 'info' : 'warning',
    text: `An API error (${error}) ended the turn. ${what}`,
  });
  if (!resumes) return { log: { decision: 'not resumed', rule: error } };
  return {
    wake: `An API error (${error}) ended your last turn. Check what was done, then continue where you stopped.`,
    log: { rule: error },
  };
};
