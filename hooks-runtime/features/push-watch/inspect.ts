import type { Inspector, StateItem } from '../../feature';
import type { PushWatchOptions } from './feature';
import { readWatches } from './watches';

const TONES = { pending: undefined, passed: 'ok', failed: 'error', 'gave up': 'warning' } as const;

export const inspect: Inspector<PushWatchOptions> = {
  project: ({ state }) =>
    readWatches(state).map(({ branch, head, status, until, output }): StateItem => {
      const lost = status === 'pending' && Date.now() > until;
      return {
        label: `CI for ${branch}`,
        description: `${lost ? 'no result' : status} · ${head.slice(0, 7)}`,
        tooltip: output,
        icon: 'cloud-upload',
        tone: lost ? 'stale' : TONES[status],
      };
    }),
};
