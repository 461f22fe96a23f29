import * as z from 'zod/mini';
import { defineFeature, option, type OptionsOf } from '../../feature';

export const DEFAULT_CONTEXT_FILE = '.claude/context.md';

const options = {
  file: option(
    () => z.string().check(z.minLength(1)),
    DEFAULT_CONTEXT_FILE,
    'The file to give the agent: relative to the project, absolute, or starting with `~/`',
    'ignore',
  ),
  every: option(() => z.int().check(z.minimum(0)), 10, 'Prompts between reminders; 0 for none'),
  maxBytes: option(() => z.int().check(z.minimum(1), z.maximum(9000)), 4000, 'How much of the file is given'),
};

export type ContextOptions = OptionsOf<typeof options>;

export const context = defineFeature<ContextOptions>({
  id: 'context',
  summary: 'Give the agent a file of yours at the start, after compaction and every few prompts',
  options,
  subscriptions: ({ every }) => [{ moment: 'session-start' }, ...(every > 0 ? [{ moment: 'prompt' } as const] : [])],
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
