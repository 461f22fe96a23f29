import type { Inspector } from '../../feature';
import { historyRows } from '../history';
import type { FormatOptions } from './feature';

export const inspect: Inspector<FormatOptions> = {
  session: ({ session }) => historyRows(session, 'format', { label: 'Formatting', icon: 'wand' }),
};
