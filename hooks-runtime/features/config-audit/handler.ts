import type { Handler } from '../../feature';
import { remember } from '../history';
import type { ConfigAuditOptions } from './feature';

export const handle: Handler<ConfigAuditOptions> = (
  { cause: source = 'unknown', changedFile: file },
  { options, session },
) => {
  const blocked = options.block.some((chosen) => chosen === source);
  const decision = blocked ? 'block' : 'recorded';
  remember(session, 'config-audit', {
    label: `${blocked ? 'Blocked' : 'Changed'}: ${source.replace('_', ' ')}`,
    detail: file,
    file,
    tone: blocked ? 'warning' : undefined,
  });
  const reason = `Hookwright's config-audit kept the change to ${file ?? source} out of this session. The file itself has changed, and the next session will load it: review it first.`;
  return { ...(blocked && { block: reason, message: reason }), log: { decision, rule: source, detail: file } };
};
