import type { Inspector } from '../../feature';
import { historyRows } from '../history';
import type { ConfigAuditOptions } from './feature';

export const inspect: Inspector<ConfigAuditOptions> = {
  session: ({ session }) => historyRows(session, 'config-audit', { label: 'Config changes', icon: 'settings' }),
};
