import * as z from 'zod/mini';
import { SHELL_TOOLS } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';

const options = {
  command: option(
    () => z.optional(z.string().check(z.minLength(1))),
    undefined,
    'The status command: exit 0 is a pass, 8 pending, any other a failure. Without one, `gh pr checks`',
    'ignore',
  ),
  interval: option(() => z.number().check(z.gte(0.1)), 30, 'Seconds between polls', 'ignore'),
  maxMinutes: option(
    () => z.number().check(z.positive(), z.lte(7 * 24 * 60)),
    120,
    'Minutes after which it gives up',
    'ignore',
  ),
};

export type PushWatchOptions = OptionsOf<typeof options>;

export const pushWatch = defineFeature<PushWatchOptions>({
  id: 'push-watch',
  summary: 'After a push, follow CI and report its result once',
  options,
  subscriptions: () => [
    { moment: 'session-start' },
    { moment: 'prompt' },
    ...(['before-tool', 'after-tool', 'tool-failure'] as const).map((moment) => ({
      moment,
      tools: SHELL_TOOLS,
    })),
  ],
  handler: async () => (await import('../gates.bundle')).pushWatch,
  inspector: () => import('./inspect'),
});
