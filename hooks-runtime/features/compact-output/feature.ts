import * as z from 'zod/mini';
import { defineFeature, option, type OptionsOf } from '../../feature';

const options = {
  minLines: option(() => z.int().check(z.minimum(1)), 30, 'Output with fewer lines is left as it is'),
  logLines: option(() => z.int().check(z.minimum(1)), 50, "How many of a container log's last lines are kept"),
};

export type CompactOutputOptions = OptionsOf<typeof options>;

export const compactOutput = defineFeature<CompactOutputOptions>({
  id: 'compact-output',
  summary: 'Shorten the long output of git, test runners and container logs, and keep the full text in a file',
  needs: 'replace-output',
  options,
  subscriptions: () => [{ moment: 'after-tool', tools: ['shell'] }],
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
