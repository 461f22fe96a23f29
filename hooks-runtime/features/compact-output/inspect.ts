import type { Inspector } from '../../feature';
import { historyRows } from '../history';
import type { CompactOutputOptions } from './feature';

export const inspect: Inspector<CompactOutputOptions> = {
  session: ({ session }) => historyRows(session, 'compact-output', { label: 'Shortened output', icon: 'fold' }),
};
