import * as z from 'zod/mini';
import { defineFeature, option, type OptionsOf } from '../../feature';
import { regexText } from '../option-schemas';

const options = {
  when: option(
    () => z.enum(['claim', 'always']),
    'claim',
    'After a turn that changed files: only when the reply claims passing tests, or `always`',
  ),
  claimPatterns: option(
    () => z.array(regexText()),
    [],
    'More regular expressions that mark a claim, without regard to case',
    'ignore',
  ),
  auditor: option(() => z.optional(z.string()), undefined, 'A subagent type whose passing verdict is needed as well'),
};

export type StopGateOptions = OptionsOf<typeof options>;

export const stopGate = defineFeature<StopGateOptions>({
  id: 'stop-gate',
  summary: 'Send the agent back once when it claims passing tests without a receipt',
  protective: true,
  options,
  subscriptions: () => [{ moment: 'prompt' }, { moment: 'stop' }],
  handler: async () => (await import('../gates.bundle')).stopGate,
  inspector: () => import('./inspect'),
});
