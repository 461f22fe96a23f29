import * as z from 'zod/mini';
import { defineFeature, option, type OptionsOf } from '../../feature';

const options = {
  needsInput: option(() => z.boolean(), true, 'Notify when the agent waits for a permission or an answer'),
  finished: option(() => z.boolean(), true, 'Notify when a long turn ends'),
  minSeconds: option(() => z.number().check(z.minimum(0)), 30, 'How long a turn must take to count as long'),
  command: option(
    () => z.array(z.string()),
    [],
    "A program and arguments to use in place of the desktop's notifier; the title and the text are appended",
    'ignore',
  ),
};

export type NotifyOptions = OptionsOf<typeof options>;

export const notify = defineFeature<NotifyOptions>({
  id: 'notify',
  summary: 'Tell you when the agent needs input or has finished a long turn',
  options,
  subscriptions: ({ needsInput, finished }) => [
    ...(needsInput ? ([{ moment: 'notification' }, { moment: 'permission-request', mode: 'observe' }] as const) : []),
    ...(finished ? ([{ moment: 'prompt' }, { moment: 'stop' }] as const) : []),
  ],
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
