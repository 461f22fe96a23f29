import * as z from 'zod/mini';
import { defineFeature, option, type OptionsOf } from '../../feature';

const options = {
  kinds: option(() => z.array(z.string()), ['server_error', 'overloaded'], 'The kinds of API error to resume after'),
  max: option(() => z.int().check(z.positive(), z.lte(20)), 3, 'The most resumptions in one window'),
  window: option(() => z.number().check(z.gte(60)), 600, 'The window, in seconds'),
};

export type ResumeOptions = OptionsOf<typeof options>;

export const resume = defineFeature<ResumeOptions>({
  id: 'resume',
  summary: 'Resume a turn that a passing API failure ended',
  needs: 'turn-failure',
  options,
  subscriptions: () => [{ moment: 'turn-failure', mode: 'wake' }],
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
