import type { Inspector } from '../../feature';
import { formatClock, formatDuration, readDurations, readTurn } from '../../../contract/turns';

const precise = (seconds: number): string => (seconds < 10 ? `${seconds.toFixed(1)}s` : formatDuration(seconds));

export const inspect: Inspector<object> = {
  session: ({ session }) => {
    const turn = readTurn(session);
    if (!turn) return [];
    const label = `Turn ${turn.number}`;
    if (turn.endedAt === undefined) {
      return [{ label, icon: 'play-circle', description: `started at ${formatClock(turn.startedAt)}` }];
    }
    return [{ label, icon: 'pass', description: `took ${precise(Math.max(0, turn.endedAt - turn.startedAt) / 1000)}` }];
  },
  project: ({ state }) => {
    const durations = readDurations(state);
    const last = durations.at(-1);
    if (last === undefined) return [];
    const children = durations.toReversed().map((seconds, age) => ({
      label: precise(seconds),
      description: age === 0 ? 'latest' : `${age} earlier`,
    }));
    return [
      { label: 'Turn durations', icon: 'watch', sparkline: durations, description: `last ${precise(last)}`, children },
    ];
  },
};
