import type { Inspector } from '../../feature';
import { historyRows } from '../history';
import type { NotifyOptions } from './feature';

export const inspect: Inspector<NotifyOptions> = {
  session: ({ session }) => historyRows(session, 'notify', { label: 'Notifications', icon: 'bell' }),
};
